// Handing a link on (`parts/copy.html`), and the way back from a page that many others lead to.
import { field, on, one } from "../browser/dom.js";

const COPIED_FOR = 2500; // ms

/** @param {HTMLElement} key */
function copy(key) {
  const source = field(`#${key.dataset.copy}`);
  source.select();
  source.setSelectionRange(0, source.value.length); // on an iPhone `select` only places the caret
  // The clipboard API needs https, and this does not. If it fails, the text is at least selected.
  if (!document.execCommand("copy")) return;
  key.classList.add("copied");
  setTimeout(() => key.classList.remove("copied"), COPIED_FOR);
}

export function serveLinks() {
  // Said once for the whole page, so that it holds for keys that htmx brings later.
  document.documentElement.classList.toggle("can-send", "share" in navigator);
  on("click", "[data-copy]", copy);
  on("click", "[data-send]", (key) =>
    navigator.share({ text: field(`#${key.dataset.send}`).value }).catch(() => {}),
  );

  on("click", "a[data-back]", (_, event) => {
    if (window.opener && history.length < 2) window.close(); // it was opened beside the Tafel
    if (!document.referrer.startsWith(`${location.origin}/`) || history.length < 2) return;
    event.preventDefault();
    history.back();
  });
  // A jump within the page or another deck leaves no step in the history, or Back would only undo that.
  on("click", ".contents a, .page [data-deck]", (link, event) => {
    event.preventDefault();
    location.replace(/** @type {HTMLAnchorElement} */ (link).href);
  });
  // On the window it comes last, after an entry that clears itself with this key.
  addEventListener("keydown", ({ key, defaultPrevented }) => {
    if (key === "Escape" && !defaultPrevented) one("a[data-back]")?.click();
  });
}
