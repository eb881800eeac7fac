// Lines that the server has not confirmed yet. They are kept in localStorage, which plain http
// allows too, and read afresh each time because another tab may share them. See docs/formats.md.
const FORMAT = 1;
const PREFIX = "outbox:";

export class Outbox {
  /** @type {Outgoing[]} */
  #lines = [];
  /** @type {string | null} */
  #text = null;
  stored = true; // false while the phone refuses to store the lines

  /** @param {string} id the Partie's permanent id, so that a new link finds the lines too */
  constructor(id) {
    this.id = id;
  }

  /** @returns {Outgoing[]} the same array for as long as they stay the same */
  read() {
    try {
      const text = localStorage.getItem(PREFIX + this.id);
      if (this.stored && text !== this.#text) this.#lines = JSON.parse(text ?? "{}").lines ?? [];
      this.#text = text;
    } catch {}
    return this.#lines;
  }

  /** @param {Outgoing[]} lines */
  write(lines) {
    this.#lines = lines;
    this.#text = lines.length ? JSON.stringify({ format: FORMAT, lines }) : null;
    try {
      if (this.#text) localStorage.setItem(PREFIX + this.id, this.#text);
      else localStorage.removeItem(PREFIX + this.id);
      this.stored = true;
    } catch {
      this.stored = false;
    }
  }
}

/** `crypto.randomUUID` needs https. @returns {string} */
export function newUid() {
  const digit = () => (crypto.getRandomValues(new Uint8Array(1))[0] % 16).toString(16);
  return "xxxxxxxx-xxxx-4xxx-8xxx-xxxxxxxxxxxx".replace(/x/g, digit);
}

/** @returns {Outbox[]} of every Partie for which something waits on this phone */
export function allOutboxes() {
  try {
    const names = Object.keys(localStorage).filter((name) => name.startsWith(PREFIX));
    return names.map((name) => new Outbox(name.slice(PREFIX.length)));
  } catch {
    return [];
  }
}
