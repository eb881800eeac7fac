// The browser's Back on the Tafel: it closes a sheet, and never leads to a page that cannot load.
import { opensOffline } from "../phone/blanks.js";
import { isReachable } from "../phone/courier.js";
import { say } from "../skat/book.js";

const [UNDER_SHEET, ON_SHEET] = ["under a sheet", "on a sheet"];

/** Gives Back an entry to leave. One entry serves all sheets, and stays when a key closes them. */
export function addSheetToHistory() {
  if (history.state === ON_SHEET) return;
  history.replaceState(UNDER_SHEET, "");
  history.pushState(ON_SHEET, "");
}

/** @param {import("./input.js").TafelPage} page */
export function listenToHistory({ now, change }) {
  addEventListener("popstate", async () => {
    const { url, sheet } = now();
    if (location.pathname !== url) {
      // The entry is another Partie's, such as the one before this Revanche.
      if (opensOffline() || (await isReachable())) return location.reload();
      history.pushState(null, "", url);
      change((state) => ({ ...state, notice: say("needs_connection") }));
    } else if (history.state === UNDER_SHEET) {
      if (sheet) change((state) => ({ ...state, sheet: "" }));
      else history.back();
    }
  });
}
