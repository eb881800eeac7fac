// Small helpers, and the figures and words that the server put into the page.
export const one = (selector, root = document) => root.querySelector(selector);
export const all = (selector, root = document) => [...root.querySelectorAll(selector)];
export const data = (id) => JSON.parse(one(`#${id}`)?.textContent ?? "null");
export const book = data("book");

export const fill = (text, facts) => text.replace(/%\((\w+)\)s/g, (_, name) => facts[name]);
export const say = (word, facts) => fill(book.words[word], facts);
export const figure = (number) => String(number).replace("-", "−");
export const signed = (number) => (number > 0 ? `+${number}` : figure(number));

// Unchanged text is left alone, or a screen reader would read it out again.
export function write(element, text) {
  if (element && element.textContent !== String(text)) element.textContent = text;
}

export function remember(name, value) {
  document.cookie = `${name}=${value}; path=/; max-age=31536000; samesite=lax`;
}

navigator.serviceWorker?.register("/service-worker.js").catch(() => {});
