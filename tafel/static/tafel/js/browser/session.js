// What outlives a look at another page, but not the tab. A phone that stores nothing just forgets it.

/** @param {string} name @param {unknown} value */
export function keepForTab(name, value) {
  try {
    sessionStorage.setItem(name, JSON.stringify(value));
  } catch {}
}

/** @param {string} name @returns {any} */
export function keptForTab(name) {
  try {
    return JSON.parse(sessionStorage.getItem(name) ?? "null");
  } catch {
    return null;
  }
}
