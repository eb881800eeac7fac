// What the Tafel can do without for its first seconds: the sheets, and all that prepares for the cellar.
import { all, on, show } from "./browser/dom.js";
import { shield } from "./browser/shield.js";
import { serveLinks } from "./pages/links.js";
import { rescued, waitingGames } from "./partie/rescue.js";
import { blankTafel, keepBlanks, keptAddress, opensOffline } from "./phone/blanks.js";
import { newIdentity } from "./phone/outbox.js";
import { keepAwake } from "./tafel/awake.js";
import { isStuckOnOneStep } from "./tafel/draw.js";
import { listenToSheets } from "./tafel/forms.js";
import { withHandedOver } from "./tafel/handover.js";
import { drawSheet } from "./tafel/sheets.js";

/** @param {import("./tafel/input.js").TafelPage} page @param {string} hash of the address that opened it */
export function completeTafel(page, hash) {
  page.alsoDraw(drawSheet);
  page.alsoDraw(drawRescue);
  listenToSheets(page);
  serveLinks();
  keepAwake((awake) => page.change((state) => ({ ...state, awake })));
  on("click", "#rescue, #question [value=rescue]", (key) => {
    shield(key);
    rescue(page);
  });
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

/** @param {State} state */
function drawRescue(state) {
  const { outbox, tafel, stuck } = state;
  const fitNowhere = stuck.length && (tafel.closed || !isStuckOnOneStep(state));
  if (state.writer) show("#rescue", fitNowhere && waitingGames(outbox, tafel).games.length);
}

/** @param {import("./tafel/input.js").TafelPage} page */
async function rescue({ now, goOnWith, sync }) {
  const { outbox, tafel } = now();
  goOnWith(rescued(outbox, tafel, newIdentity()));
  await sync();
  // A tournament table's page lacks parts that a Partie of one's own has.
  if (tafel.isTable) location.assign(blankTafel(now().url));
}

/** With no service worker, the browser's own cache has to hold the help and the calculator. */
function fetchHelp() {
  if (opensOffline()) return;
  for (const { dataset } of all("[data-kept^='/']")) fetch(keptAddress(dataset.kept ?? "")).catch(() => {});
  fetch(new URL("pages.js", import.meta.url)).catch(() => {});
}
