// Writing markup in which people's text stays text.

class Markup {
  /** @param {string} text */
  constructor(text) {
    this.text = text;
  }
}

/** @typedef {Markup | string | number | false | null | undefined} Piece */

/** @param {Piece | Piece[]} piece @returns {string} */
function escaped(piece) {
  if (piece instanceof Markup) return piece.text;
  if (Array.isArray(piece)) return piece.map(escaped).join("");
  if (!piece && piece !== 0) return "";
  return String(piece).replace(/[&<>"]/g, (sign) => `&#${sign.charCodeAt(0)};`);
}

/** A tag for templates. @param {TemplateStringsArray} parts @param {...(Piece | Piece[])} pieces @returns {Markup} */
export function html(parts, ...pieces) {
  return new Markup(parts.map((part, index) => part + escaped(pieces[index])).join(""));
}

/** @param {Record<string, unknown>} names @returns {string} those that apply */
export function classes(names) {
  return Object.keys(names)
    .filter((name) => names[name])
    .join(" ");
}

/** @type {WeakMap<Element, string>} */
const drawn = new WeakMap();

/** Unchanged markup is left alone, with the focus and the finger that may be on it. @param {Element} element @param {Piece | Piece[]} content */
export function fillWith(element, content) {
  const text = escaped(content);
  if (drawn.get(element) !== text) element.innerHTML = text;
  drawn.set(element, text);
}
