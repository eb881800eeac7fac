// The calculator on its own, with its game and its cards in the address.
import { all, on, one, write } from "../browser/dom.js";
import { blankDraft } from "../entry/draft.js";
import { drawEntry } from "../entry/draw.js";
import { dealOf, draftOf, fieldsOf } from "../entry/fields.js";
import { listenToEntry } from "../entry/input.js";
import { say, signed } from "../skat/book.js";
import { lineOf } from "../skat/line.js";
import { gameValue } from "../skat/play.js";
import { attempt } from "../skat/refusal.js";
import { spitzenOf } from "../skat/spitzen.js";
import { tableOf } from "../skat/table.js";

const SIXTY = "60"; // the Augen of 60:60

/**
 * @typedef {{table: Table, deal: Deal, trumps: Record<string, string[]>, mostCards: number}} Sent
 * @typedef {object} Calculation
 * @property {Draft} draft
 * @property {string} ending "won", "lost" or `SIXTY`: the key that ended this game. It holds for no other
 * @property {string[]} cards
 */

/** @param {Omit<Sent, "table"> & {seating: Seating}} given */
export function startCalculator(given) {
  const sent = { ...given, table: tableOf(given.seating) };
  const { table, deal } = sent;
  // With no connection the page is a kept copy, so it is the address that counts and not the markup.
  const asked = new URLSearchParams(location.search);
  const isSixty = asked.get("augen") === SIXTY && asked.get("outcome") !== "won";
  if (isSixty) asked.delete("augen");
  const seated = { open: true, seats: [1], dealer: "" };
  /** @type {Calculation} */
  let state = {
    draft: { ...draftOf(asked, "calculator", table, deal), ...seated },
    ending: isSixty ? SIXTY : (asked.get("outcome") ?? ""),
    cards: [...new Set(asked.getAll("card"))],
  };

  /** @param {Partial<Calculation>} changes */
  function change(changes) {
    state = { ...state, ...changes };
    history.replaceState(null, "", address(state, sent));
    drawCalculator(state, sent);
  }

  listenToEntry({
    now: () => ({ draft: state.draft, table, deal }),
    setDraft: (draft) => change({ draft, ending: "" }),
    clear: () => change({ draft: { ...blankDraft("calculator"), ...seated }, ending: "" }),
    onLine({ fields }, event) {
      event.preventDefault();
      const draft = { ...state.draft, refused: "" };
      if (event.submitter?.matches("[data-sixty]")) change({ draft: { ...draft, augen: "" }, ending: SIXTY });
      else change({ draft, ending: fields.get("outcome") ?? "" });
    },
  });
  on("click", "[name=card]", (key) => {
    const { value } = /** @type {HTMLInputElement} */ (key);
    const others = state.cards.filter((card) => card !== value);
    change({ cards: state.cards.includes(value) ? others : [...others, value] });
  });
  addEventListener("pageshow", () => setTimeout(() => drawCalculator(state, sent)));
  // The next step drops the fragment, before the browser has followed it.
  if (location.hash === "#cards") one("#cards").scrollIntoView();
  // The address is put in its own form at once: another language then replaces this step in the history.
  change({});
}

/** @param {Calculation} state @param {Sent} sent @returns {URLSearchParams} */
function calculatorFields({ draft, ending }, { table, deal }) {
  const fields = fieldsOf(draft, table, deal);
  if (ending) fields.set(ending === SIXTY ? "augen" : "outcome", ending);
  return fields;
}

/** In the public field names, so that the address says what was played. @param {Calculation} state @param {Sent} sent */
function address(state, sent) {
  const fields = calculatorFields(state, sent);
  fields.delete("declarer");
  for (const card of state.cards) fields.append("card", card);
  return `${location.pathname}${String(fields) && "?"}${fields}`;
}

/** @param {Calculation} state @param {Sent} sent */
function drawCalculator(state, sent) {
  const { table, deal, trumps, mostCards } = sent;
  drawEntry(one(".entry"), state.draft, table, deal);
  one("[data-sixty]").classList.toggle("on", state.ending === SIXTY);
  const [line] = attempt(() =>
    lineOf(calculatorFields(state, sent), table, dealOf(state.draft, table, deal)),
  );
  const number = line?.points[1] ?? 0;
  let worth = number ? signed(number) : "";
  if (line?.play) worth = say(`worth_${line.result}`, { n: worth });
  write(one(".worth"), worth);
  one(".worth").classList.toggle("minus", number < 0);

  for (const key of /** @type {HTMLInputElement[]} */ (all("[name=card]"))) {
    key.checked = state.cards.includes(key.value);
    key.disabled = !key.checked && state.cards.length >= mostCards;
  }
  for (const [game, cards] of Object.entries(trumps)) {
    const { side, count } = spitzenOf(cards, state.cards);
    const figures = [say(side, { n: count }), gameValue(game, count, []), gameValue(game, count, ["hand"])];
    for (const [index, cell] of all(`[data-game=${game}] td`).entries()) write(cell, figures[index]);
  }

  const here = address(state, sent);
  /** @type {HTMLInputElement} */ (one("#address")).value = location.origin + here;
  for (const field of /** @type {HTMLInputElement[]} */ (all("[name=next]"))) field.value = here;
  for (const link of all("[data-deck]"))
    link.setAttribute("href", `${here}${here.includes("?") ? "&" : "?"}deck=${link.dataset.deck}`);
}
