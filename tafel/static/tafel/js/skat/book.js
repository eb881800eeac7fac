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

/** A phrase that has a singular. @param {string} word @param {number} n @param {Facts} [facts] @returns {string} */
export function sayOf(word, n, facts) {
  return fill(book.plurals[word][n === 1 ? 0 : 1], { n, ...facts });
}

/** Such as "Anna, Bernd und Cem". @param {string[]} all @returns {string} */
export function listed(all) {
  return all.length > 1 ? `${all.slice(0, -1).join(", ")} ${say("and")} ${all.at(-1)}` : all.join("");
}

/** @param {number} cents @returns {string} */
export function euros(cents) {
  return `${(cents / 100).toFixed(2).replace(".", book.decimalMark).replace("-", "−")}\u00a0€`;
}
