// Text as people type it. `tafel/web/fields.py` is the original.

// They come along with pasted text, and would reverse or hide what follows them.
const INVISIBLE = /[\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff]/g;
const DASHES = /[−–—‐‑‒－]/g;
const LONGEST_QUOTE = 40;

/** The text without invisible signs, and with single spaces between its words. @param {string} typed @returns {string} */
export function tidy(typed) {
  return typed
    .replace(INVISIBLE, "")
    .normalize()
    .replace(/\p{White_Space}+/gu, " ")
    .trim();
}

/** @param {string} text @returns {string} */
export function withPlainDashes(text) {
  return text.replace(DASHES, "-");
}

/** The text, cut short enough for a message. @param {string} text @returns {string} */
export function quoted(text) {
  const letters = [...text];
  return letters.length > LONGEST_QUOTE ? `${letters.slice(0, LONGEST_QUOTE - 1).join("")}…` : text;
}
