// Fetches the file behind a download link, so that the page stays whatever happens: a home-screen
// app has no Back key to return from a file or from the browser's error page.
//
// `data-share-file` on a link prefers the share sheet. `data-ready` is its label when the sheet needs
// another tap, because the file took so long that the browser no longer counts the first one.
import { on, one } from "../browser/dom.js";
import { showTrouble } from "./forms.js";

const WAIT_FOR_FILE = 30_000;
const DOUBLE_TAP = 600;
const KEPT = 60_000; // Safari reads a file only once its own question is answered

/** @type {WeakMap<HTMLAnchorElement, {file: File, label: string}>} */
const awaitingTap = new WeakMap();

/** @param {string} url @returns {Promise<File | null>} null once the page has said why not */
async function fetchFile(url) {
  try {
    // Asked as htmx asks, the Tafel gives the reason for a failure as plain text.
    const headers = { "HX-Request": "true" };
    const response = await fetch(url, { headers, signal: AbortSignal.timeout(WAIT_FOR_FILE) });
    const name = response.headers.get("Content-Disposition")?.match(/filename="(.+)"/)?.[1];
    const content = await response.blob();
    if (name) return new File([content], name, { type: content.type });
    showTrouble(content.type.startsWith("text/plain") ? await content.text() : "");
  } catch {
    showTrouble();
  }
  return null;
}

/** @param {HTMLAnchorElement} link @param {File} file @returns {boolean} */
function wantsSheet(link, file) {
  // In an iPhone's home-screen app the sheet is the only way to a file that leads back again.
  const isIphoneApp = "standalone" in navigator && navigator.standalone === true;
  return ("shareFile" in link.dataset || isIphoneApp) && Boolean(navigator.canShare?.({ files: [file] }));
}

/** @param {File} file @returns {Promise<boolean>} whether the sheet opened */
async function share(file) {
  try {
    await navigator.share({ files: [file] });
    return true;
  } catch (error) {
    return error instanceof DOMException && error.name === "AbortError"; // opened, and closed again
  }
}

/** @param {File} file */
function save(file) {
  const href = URL.createObjectURL(file);
  // A browser that shows the file instead of saving it does so in a window of its own.
  Object.assign(document.createElement("a"), { href, download: file.name, target: "_blank" }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEPT);
}

/** @param {HTMLAnchorElement} link */
async function handOverFile(link) {
  const kept = awaitingTap.get(link);
  if (kept) {
    awaitingTap.delete(link);
    link.textContent = kept.label;
    if (!(await share(kept.file))) save(kept.file);
    return;
  }
  const file = await fetchFile(link.href);
  if (!file) return;
  if (wantsSheet(link, file)) {
    if (await share(file)) return;
    if (link.dataset.ready && link.isConnected) {
      awaitingTap.set(link, { file, label: link.textContent ?? "" });
      link.textContent = link.dataset.ready;
      return;
    }
  }
  save(file);
}

export function handOverFiles() {
  on("click", "a[download]", async (link, event) => {
    event.preventDefault();
    if (link.hasAttribute("aria-busy")) return;
    link.setAttribute("aria-busy", "true");
    one("#trouble").hidden = true;
    const pause = new Promise((done) => setTimeout(done, DOUBLE_TAP));
    await Promise.allSettled([handOverFile(/** @type {HTMLAnchorElement} */ (link)), pause]);
    link.removeAttribute("aria-busy");
  });
}
