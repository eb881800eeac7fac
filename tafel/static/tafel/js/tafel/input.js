// Turns taps on the Tafel into actions.
import { all, on, one, remember } from "../browser/dom.js";
import { shield } from "../browser/shield.js";
import { listenToEntry } from "../entry/input.js";
import { nameTapped } from "../entry/pad.js";
import { say } from "../skat/book.js";
import { answered, cleared, discarded, entered, slotChosen } from "./actions.js";
import { isReachable, send } from "./courier.js";
import { nextTurn } from "./list.js";
import { newUid } from "./outbox.js";
import { broughtBack, lastStep, undone, undoTapped } from "./undo.js";

/**
 * @typedef {object} Page
 * @property {string} id
 * @property {() => State} now
 * @property {(action: (state: State) => State) => void} change
 * @property {() => void} sync
 */

/** @param {Page} page */
export function listenToTafel(page) {
  /** A key whose action changes the screen, and may give the server something to do. @param {string} selector @param {(state: State) => State} action */
  function key(selector, action) {
    on("click", selector, (element, event) => {
      event.preventDefault();
      shield(element);
      page.change(action);
      page.sync();
    });
  }
  on("click", "#undo button", (arrow, event) => {
    event.preventDefault();
    shield(arrow);
    if (lastStep(page.now())?.arrow) return one("#step button").click();
    page.change(undoTapped);
    page.sync();
  });
  key("#put-back", (state) => broughtBack(state, newUid()));
  key("#undoing [value=strike]", (state) => undone(state, state.undoing));
  key("#undoing [value=keep]", (state) => ({ ...state, undoing: "" }));
  key("#question [value=save]", (state) => answered(state, { final: true }));
  key("#discard", discarded);
  on("change", "#question :is(input, select)", (element) => {
    const { dataset, value } = /** @type {HTMLInputElement} */ (element);
    if (dataset.slot) page.change((state) => slotChosen(state, Number(dataset.slot), Number(value)));
    else page.change((state) => answered(state, { recount: value === "true" }));
    page.sync();
  });
  on("click", "[data-declarer]", ({ dataset }) => {
    page.change((state) => ({
      ...state,
      draft: nameTapped(state.draft, Number(dataset.declarer), state.tafel.table),
    }));
  });
  on("submit", "#replaced", (_, event) => {
    event.preventDefault();
    takeNewLink(page, /** @type {HTMLInputElement} */ (one("#replaced input")).value);
  });
  if (page.now().writer) listenToEntry(entryHost(page));
  listenToMenu();
  listenToLinks(page);
}

/** @param {Page} page @returns {import("../entry/input.js").Host} */
function entryHost({ now, change, sync }) {
  return {
    now: () => ({ draft: now().draft, table: now().tafel.table, deal: nextTurn(now()).deal }),
    setDraft: (draft) => change((state) => ({ ...state, draft, notice: "" })),
    clear: () => change(cleared),
    onFace(face) {
      if (face === "ramsch" || now().draft.face === "ramsch") return;
      remember("face", face);
      change((state) => ({ ...state, face }));
    },
    onLine(finished, event) {
      event.preventDefault();
      if (event.submitter) shield(event.submitter);
      for (const message of all(".message")) message.remove();
      one("main").focus({ preventScroll: true });
      one(".scroller").scrollTop = 0;
      change((state) => entered(state, finished, { uid: newUid(), at: Date.now() }));
      sync();
    },
  };
}

/** @returns {HTMLDetailsElement} */
function menu() {
  return /** @type {HTMLDetailsElement} */ (one(".menu"));
}

function listenToMenu() {
  menu().addEventListener("toggle", () => {
    for (const part of all("main > *")) part.inert = menu().open;
  });
  document.addEventListener("click", ({ target }) => {
    if (!menu().contains(/** @type {Node} */ (target))) menu().open = false;
  });
  document.addEventListener("keydown", ({ key }) => {
    if (key === "Escape") menu().open = false;
  });
  addEventListener("pagehide", () => {
    menu().open = false;
  });
}

/** Leaving the page with no connection would leave the table without its Tafel. @param {Page} page */
function listenToLinks({ now, change }) {
  /** @param {HTMLElement} key a link, or a form's button */
  async function leave(key) {
    let notice = "";
    document.body.classList.add("sending");
    if (now().outbox.length && key.closest("[data-saved-first]")) notice = say("save_first");
    else if (!(await isReachable()) && !(key.matches("[data-kept]") && navigator.serviceWorker?.controller)) {
      notice = say("needs_connection");
    }
    if (notice) {
      document.body.classList.remove("sending");
      menu().open = false;
      change((state) => ({ ...state, notice }));
    } else if (key instanceof HTMLButtonElement) key.form?.requestSubmit(key);
    else location.assign(/** @type {HTMLAnchorElement} */ (key).href);
  }

  on("click", "a[href], .menu button, .closed button, #step button, #lines tr", (element, event) => {
    const key = element.matches("tr") ? element.querySelector("a") : element;
    if (!key || event.defaultPrevented || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    leave(key);
  });
  addEventListener("pageshow", () => document.body.classList.remove("sending"));
}

/** The waiting lines are kept by the Partie's permanent id, so the new page finds them. @param {Page} page @param {string} pasted */
async function takeNewLink({ id, change }, pasted) {
  const [url] = pasted.match(/\/t\/[\w-]{22}/) ?? [];
  const reply = url ? await send(`${url}/`, 0, null) : { status: 404 };
  if (reply.id === id && reply.writer) location.replace(`${url}/`);
  else change((state) => ({ ...state, notice: say(reply.status ? "other_link" : "needs_connection") }));
}
