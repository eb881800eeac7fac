// Puts a draft on the entry form. The form then also holds what a plain submit would have to send.
import { all, one, write } from "../browser/dom.js";
import { fillWith, html } from "../browser/markup.js";
import { book, figure, say, signed } from "../skat/book.js";
import { allowsRamsch } from "../skat/line.js";
import { GRID_ROWS, usesMore } from "./draft.js";
import { numbersOf } from "./pad.js";
import { cellValue, entryView } from "./view.js";

/** @typedef {import("./view.js").EntryView} EntryView */

/** @param {HTMLElement} form @param {Draft} draft @param {Table} table @param {Deal} due */
export function drawEntry(form, draft, table, due) {
  const view = entryView(draft, table, due);
  form.classList.toggle("open", draft.open);
  for (const part of all("[data-faces]", form)) showPart(part, part.matches(`[data-faces~=${draft.face}]`));
  const offered = {
    kontra: table.rules.with_kontra,
    revolution: table.rules.with_revolution,
    ramsch: allowsRamsch(table, view.deal),
    bonuses: table.bonus > 0,
  };
  for (const [rule, isOn] of Object.entries(offered)) {
    for (const part of all(`[data-rule=${rule}]`, form)) part.hidden = !isOn;
  }
  if (form.querySelector(".seats")) drawSeats(form, draft, table, view);
  drawControls(form, draft, view);
  drawGrid(form, draft, view);
  drawOutcomes(form, view);
  drawOverbid(form, draft, view);
  drawWords(form, draft, view);
}

/** A part that does not show sends nothing. @param {HTMLElement} part @param {boolean} shows */
function showPart(part, shows) {
  part.hidden = !shows;
  part.toggleAttribute("disabled", !shows);
}

/** @param {HTMLElement} form @param {string} selector @returns {HTMLInputElement[]} */
function controls(form, selector) {
  return /** @type {HTMLInputElement[]} */ (all(selector, form));
}

/** @param {HTMLInputElement} control @param {string} value */
function setValue(control, value) {
  if (control.value !== value) control.value = value; // or the caret would jump
}

/** @param {HTMLElement} form @param {Draft} draft @param {Table} table @param {EntryView} view */
function drawSeats(form, draft, table, { deal, points }) {
  /** @param {number} seat */
  function key(seat) {
    const name = html`<span class="name">${table.shortNames[seat]}</span>`;
    const type = draft.face === "ramsch" ? "checkbox" : "radio";
    const inside =
      draft.face === "pad"
        ? html`${name}<input name="points_${seat}" inputmode="none" placeholder=" ">`
        : html`<input type="${type}" name="declarer" value="${seat}">${name}`;
    return html`<label class="key seat p${seat}" data-seat="${seat}">${inside}<small><span></span></small></label>`;
  }
  fillWith(one(".seats", form), table.lineup.map(key));
  const others = table.lineup.map((seat) => html`<option value="${seat}">${table.names[seat]}</option>`);
  fillWith(one("[name=dealer]", form), others);

  const numbers = numbersOf(draft, table, deal);
  for (const seat of table.lineup) {
    const label = one(`.seat[data-seat="${seat}"]`, form);
    const [input] = controls(label, "input");
    const isChosen = draft.seats.includes(seat);
    label.classList.toggle("out", deal.out.includes(seat));
    label.classList.toggle("chosen", isChosen);
    if (draft.face === "pad") setValue(input, numbers[seat]);
    else input.checked = isChosen;

    let role = table.deals[deal.dealer].roles[seat];
    one("small", label).dataset.role = role; // its room is kept, whatever stands there instead
    if (isChosen && draft.face === "calculator" && !deal.out.includes(seat)) role = say("plays");
    if (draft.face === "ramsch" && points[seat]) role = signed(points[seat]);
    write(one("small span", label), role);
  }
}

/** @param {HTMLElement} form @param {Draft} draft @param {EntryView} view */
function drawControls(form, draft, { deal, stages, play }) {
  for (const box of controls(form, "[data-flag]")) {
    box.checked = draft.flags.includes(box.name);
    box.parentElement?.classList.toggle("implied", (play?.stages ?? stages).includes(box.name));
  }
  for (const box of controls(form, "[name=side]")) box.checked = box.value === draft.side;
  for (const box of controls(form, "[data-more]")) box.checked = draft.more;
  one(".unfold", form).classList.toggle("implied", usesMore(draft));
  const values = { ...draft, dealer: deal.dealer, bock: deal.bock };
  for (const name of /** @type {const} */ ([
    "spitzen",
    "augen",
    "bid",
    "ramschAugen",
    "geschoben",
    "dealer",
    "bock",
  ])) {
    for (const control of controls(form, `[data-draft=${name}]`)) setValue(control, String(values[name]));
  }
  for (const field of controls(form, "[data-draft=ramschAugen]")) field.inputMode = "none";
}

/** @param {HTMLElement} form @param {Draft} draft @param {EntryView} view */
function drawGrid(form, draft, { stages, play }) {
  write(one(".spitzen > :last-child", form), draft.spitzen || GRID_ROWS);
  // With Hand tapped, the key for 23 is a Null Hand.
  const chosen = play?.game === "null" ? ["null", ...play.stages].join("-") : draft.cell;
  for (const radio of controls(form, "[name=cell]")) {
    radio.checked = radio.value === chosen;
    const number = radio.parentElement?.querySelector("b");
    if (number) write(number, cellValue(radio.value, draft, stages));
  }
}

/** @param {HTMLElement} form @param {EntryView} view */
function drawOutcomes(form, { outcomes, play }) {
  for (const outcome of ["won", "lost"]) {
    const key = one(`[name=outcome][value=${outcome}]`, form);
    key.dataset.look = outcomes[outcome]?.look ?? outcome;
    write(one("b", key), outcomes[outcome]?.number ?? "");
  }
  for (const key of controls(form, "[data-sixty]")) key.disabled = !(play && play.game in book.bases);
}

/** The key holds the bid, so that its own list can take it off again. @param {HTMLElement} form @param {Draft} draft @param {EntryView} view */
function drawOverbid(form, draft, { play }) {
  const [list] = controls(form, "[data-overbid]");
  const key = /** @type {HTMLElement} */ (list.parentElement);
  const worth = play && play.game in book.bases ? play.plainValue : Infinity;
  const bids = book.bids.filter((bid) => bid > worth || bid === Number(draft.bid));
  fillWith(list, [
    html`<option value="">${say("not_overbid")}</option>`,
    ...bids.map((n) => html`<option value="${n}">${say("bid_to", { n })}</option>`),
  ]);
  setValue(list, draft.bid);
  list.disabled = !bids.length;
  key.classList.toggle("on", Boolean(play?.overbid));
  write(one("b", key), play?.overbid ? draft.bid : "");
}

/** @param {HTMLElement} form @param {Draft} draft @param {EntryView} view */
function drawWords(form, draft, { said, reason, sitsOut, hint, meant }) {
  write(one("output", form), said);
  one(".reason", form).hidden = !reason;
  write(one(".reason p", form), reason);
  one(".reason .keys", form).hidden = !draft.asksBonuses;
  // Often it is the dealer who is wrong, not the game.
  for (const offer of all(".dealt", form)) offer.hidden = !(sitsOut || draft.dealer);
  const offer =
    meant &&
    html` <button type="button" class="key" data-meant value="${figure(meant)}">${signed(meant)}?</button>`;
  fillWith(one(".hint", form), hint && html`<span>${hint}</span>${offer}`);
}
