// Turns taps and keys on the entry form into changes of the draft.
import { on, one } from "../browser/dom.js";
import { holdStill } from "../browser/scroll.js";
import { shield } from "../browser/shield.js";
import { changed, withCell, withFace, withFlag, withSeat, withSide, withSpitzen } from "./draft.js";
import { dealOf } from "./fields.js";
import { keyed } from "./keyboard.js";
import { nameTapped, ownBonusesTapped, pressed, withNumber } from "./pad.js";
import { finish } from "./view.js";

/**
 * The page that holds the draft.
 * @typedef {object} Host
 * @property {() => {draft: Draft, table: Table, deal: Deal}} now
 * @property {(draft: Draft) => void} setDraft
 * @property {() => void} clear
 * @property {(finished: {line: Line, fields: URLSearchParams, deal: Deal}, event: SubmitEvent) => void} onLine
 * @property {(face: Face) => void} [onFace]
 * @property {string} [outcome] what Enter means in the grid, if not "won"
 */

/** @param {Host} host */
export function listenToEntry(host) {
  /**
   * @param {"click" | "input"} type
   * @param {string} selector
   * @param {(draft: Draft, control: HTMLInputElement, event: Event) => Draft} change
   */
  function changeOn(type, selector, change) {
    on(type, `.entry ${selector}`, (control, event) => {
      host.setDraft(change(host.now().draft, /** @type {HTMLInputElement} */ (control), event));
    });
  }
  /** @param {Element} control */
  const seatOf = (control) => Number(/** @type {HTMLElement} */ (control.closest(".seat")).dataset.seat);

  // The name that opens the entry: it may move as the entry takes its room, and in a Ramsch a second
  // tap would drop it again. In the capture phase, while it still stands where it was tapped.
  document.addEventListener(
    "click",
    ({ target }) => {
      const name = /** @type {Element} */ (target).closest(".seat input, [data-declarer]");
      if (name && !host.now().draft.open) shield(name);
    },
    true,
  );
  changeOn("click", ".seat input", (draft, input) => nameTapped(draft, seatOf(input), host.now().table));
  changeOn("click", "[name=cell]", (draft, { value }) => withCell(draft, value));
  changeOn("click", "[name=side]", (draft, { value }) => withSide(draft, value));
  changeOn("click", "[data-flag]", (draft, { name }) =>
    name === "own_bonuses" ? ownBonusesTapped(draft, host.now().table) : withFlag(draft, name),
  );
  on("click", ".entry [data-more]", (key) => {
    const { draft } = host.now();
    // The tick has already unfolded it, so it is put back to see where the key was tapped.
    /** @type {HTMLInputElement} */ (key).checked = draft.more;
    holdStill(key, one(".entry"), () => host.setDraft({ ...draft, more: !draft.more }));
  });
  changeOn("click", "[data-meant]", (draft, key) => {
    shield(key);
    const [seat] = Object.entries(draft.typed).find(([, text]) => text) ?? [0];
    return withNumber(draft, Number(seat), key.value, true);
  });
  changeOn("click", ".pad button", (draft, { value }) => {
    const { table, deal } = host.now();
    return pressed(draft, value, table, dealOf(draft, table, deal));
  });
  changeOn("click", "[data-face]", (draft, key, event) => {
    const face = /** @type {Face} */ (key.dataset.face);
    event.preventDefault();
    shield(key);
    host.onFace?.(face);
    return withFace(draft, face);
  });
  changeOn("input", "[name^=points_]", (draft, input) =>
    withNumber(draft, seatOf(input), input.value, false),
  );
  changeOn("input", "[data-overbid]", (draft, { value }) => changed(draft, { bid: value }));
  changeOn("input", "[data-draft]", (draft, { dataset, value }) =>
    dataset.draft === "spitzen"
      ? withSpitzen(draft, value)
      : changed(draft, { [dataset.draft ?? ""]: value }),
  );
  // Tab passes through the fields on its way to the next key, so it takes no number along.
  on("focusin", ".entry [name^=points_]", (input) =>
    host.setDraft(withSeat(host.now().draft, seatOf(input))),
  );
  on("click", ".entry [data-clear]", (key, event) => {
    event.preventDefault();
    shield(key);
    host.clear();
  });

  // In the capture phase, so that a refused line never reaches htmx.
  document.addEventListener("submit", (event) => submit(event, host), true);
  document.addEventListener("keydown", (event) => {
    const isShortcut = event.ctrlKey || event.metaKey || event.altKey;
    if (!isShortcut && document.querySelector(".entry:not([hidden])") && press(event, host))
      event.preventDefault();
  });
}

/** @param {SubmitEvent} event @param {Host} host */
function submit(event, host) {
  if (!(/** @type {Element} */ (event.target).matches(".entry"))) return;
  const { draft, table, deal } = host.now();
  const key = /** @type {HTMLButtonElement | null} */ (event.submitter) ?? { name: "", value: "" };
  const finished = finish(draft, table, deal, key);
  if (finished.line) return host.onLine(finished, event);
  event.preventDefault();
  event.stopPropagation();
  host.setDraft(finished.draft);
}

/** @param {KeyboardEvent} event @param {Host} host @returns {boolean} whether the key was the entry's */
function press({ key, target, shiftKey, repeat }, host) {
  const focus = /** @type {HTMLElement} */ (target);
  const form = /** @type {HTMLFormElement} */ (one(".entry"));
  const { draft, table, deal } = host.now();
  if (!focus.matches("body, main, .entry, .entry *, [data-declarer]")) return false;
  if (key === "Escape") {
    host.clear();
    return draft.open;
  }
  if (focus.matches("[data-draft=augen]")) {
    // The phone's Enter only puts its keyboard away: a bid may still be to come.
    if (key === "Enter") focus.blur();
    return key === "Enter";
  }
  if (focus.matches("select")) return false;
  if (key === "?") {
    /** @type {HTMLElement | null} */ (document.querySelector("[data-help]"))?.click();
    return true;
  }
  if (key === "Enter") {
    if (focus.matches("a, button:not(.pad *, [data-declarer])")) return false;
    const outcome = shiftKey ? "lost" : (host.outcome ?? "won");
    const needsOutcome = draft.face === "calculator" && (shiftKey || !draft.augen);
    // Clicked, because htmx takes no notice of the key given to `requestSubmit`.
    const entering = one(needsOutcome ? `[name=outcome][value=${outcome}]` : "[type=submit]", form);
    if (draft.open && !repeat) entering.click();
    return true;
  }
  // Among the names, the browser's own arrows serve a screen reader better.
  if (focus.matches("[type=radio][name=declarer]") && /Left|Right/.test(key) && !draft.cell) return false;
  const next = keyed(draft, key, table, dealOf(draft, table, deal));
  const hasThatFace = next && form.querySelector(`[data-faces~=${next.face}]`);
  if (hasThatFace) host.setDraft(next);
  return Boolean(hasThatFace);
}
