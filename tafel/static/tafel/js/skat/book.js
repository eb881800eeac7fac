// The figures and words that the server has sent. The scripts hold none of their own.

export const book = /** @type {Book} */ ({});

/** @param {Book} sent */
export function openBook(sent) {
  Object.assign(book, sent);
}

/** @typedef {Record<string, string | number>} Facts */

/** @param {string} text with places such as %(name)s @param {Facts} [facts] @returns {string} */
export function fill(text, facts = {}) {
  return text.replace(/%\((\w+)\)s/g, (_, name) => String(facts[name]));
}

/** @param {string} word @param {Facts} [facts] @returns {string} */
export function say(word, facts) {
  return fill(book.words[word], facts);
}

/** @param {number} number @returns {string} with a real minus sign */
export function figure(number) {
  return String(number).replace("-", "−");
}

/** @param {number} number @returns {string} */
export function signed(number) {
  return number > 0 ? `+${number}` : figure(number);
}

/** @param {number} factor @returns {string} */
export function bockName(factor) {
  return factor === 2 ? "Bock" : `Bock ×${factor}`;
}
