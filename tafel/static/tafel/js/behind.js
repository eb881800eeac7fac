// What the Tafel can do without for its first seconds: the sheets, the questions, and all that prepares for the cellar.
import { all } from "./browser/dom.js";
import { serveLinks } from "./pages/links.js";
import { keepBlanks, keptAddress, opensOffline } from "./phone/blanks.js";
import { keepAwake } from "./tafel/awake.js";
import { listenToSheets } from "./tafel/forms.js";
import { withHandedOver } from "./tafel/handover.js";
import { askQuestions } from "./tafel/questions.js";
import { drawSheet } from "./tafel/sheets.js";

/** @param {import("./tafel/input.js").TafelPage} page @param {string} hash of the address that opened it */
export function completeTafel(page, hash) {
  page.alsoDraw(drawSheet);
  listenToSheets(page);
  if (page.now().writer) askQuestions(page);
  serveLinks();
  keepAwake((awake) => page.change((state) => ({ ...state, awake })));
  takeOver(page, hash);
  keepBlanks();
  setTimeout(fetchHelp, 3000);
}

/** @param {import("./tafel/input.js").TafelPage} page @param {string} hash */
function takeOver({ now, change, sync }, hash) {
  const { writer, outbox, tafel } = now();
  const both = writer ? withHandedOver(outbox, tafel, hash) : outbox;
  if (both === outbox) return;
  change((state) => ({ ...state, outbox: both }));
  sync();
}

/** With no service worker, the browser's own cache has to hold the help and the calculator. */
function fetchHelp() {
  if (opensOffline()) return;
  for (const { dataset } of all("[data-kept^='/']")) fetch(keptAddress(dataset.kept ?? "")).catch(() => {});
  fetch(new URL("pages.js", import.meta.url)).catch(() => {});
}
