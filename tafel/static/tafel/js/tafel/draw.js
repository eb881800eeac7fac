// The one function that puts the state on the page.
import { all, one, write } from "../browser/dom.js";
import { fillWith, html } from "../browser/markup.js";
import { drawEntry } from "../entry/draw.js";
import { aheadNote } from "../skat/bock.js";
import { figure, say } from "../skat/book.js";
import { seatsOf } from "../skat/numbers.js";
import { columns, heading, isSeriesFull, newBierlachsNote, rows } from "./board.js";
import { unsavedCount } from "./exchange.js";
import { nextTurn, numbersTold, shownLines, standingLines } from "./list.js";
import { boardRow, columnHead, finalPlaces, questionRow } from "./markup.js";
import { isOfAnotherTable, lastStep, toBringBack } from "./undo.js";

/** @param {State} state @param {State} [before] as it was last drawn */
export function draw(state, before) {
  const turn = nextTurn(state);
  keepingScroll(() => {
    // A tap in the entry must not have to wait for a list of 2,000 games.
    if (state.tafel !== before?.tafel || state.outbox !== before?.outbox) drawList(state, turn);
    drawBar(state, turn);
    drawNotes(state, turn);
    drawDesk(state, turn);
  });
}

/** Shows or hides a part, where this page has it. @param {string} selector @param {unknown} shows */
function show(selector, shows) {
  for (const part of all(selector)) part.hidden = !shows;
}

/** A note is there for as long as it has a text. @param {string} id @param {string} text */
function note(id, text) {
  show(`#${id}`, text);
  for (const part of all(`p#${id}, #${id} > p`)) write(part, text);
}

/** @param {State} state @param {Turn} turn */
function drawList(state, turn) {
  const { tafel, writer, url } = state;
  const lines = shownLines(state);
  const page = { enters: writer && !tafel.closed, showsRoles: !writer && !tafel.closed };
  one("main").className = `seats-${tafel.table.lineup.length}`;
  one(".board").classList.toggle("wide-columns", tafel.table.wideColumns);
  fillWith(one("#heads"), [
    html`<td></td>`,
    ...columns(tafel.table, turn).map((column) => columnHead(column, page)),
  ]);
  fillWith(
    one("#lines"),
    rows(lines, tafel.table, turn).map((row) => boardRow(row, url)),
  );
  const { game, series, round } = heading(lines, tafel, turn);
  fillWith(one("h1"), html`${game} <small>${series}</small>`);
  write(one("#round"), round);
  for (const part of all("[data-rules]")) write(part, tafel.rulesSentence);
  note("bierlachs", newBierlachsNote(lines, tafel));
  show("#first-hint", !lines.length && !tafel.closed);
}

/** @param {State} state @param {Turn} turn */
function drawBar({ tafel, writer, outbox, online, awake }, turn) {
  let status = online ? (writer ? say("saved") : "") : say("offline");
  if (outbox.length) status = say("waiting", { n: unsavedCount({ tafel, outbox }) });
  write(one("#status"), status);
  one("#status").classList.toggle("unsaved", outbox.length > 0 || !online);
  show("[data-if-open]", !tafel.closed);
  show("[data-if-closed]", tafel.closed);
  show("#awake", awake !== null);
  /** @type {HTMLInputElement} */ (one("#awake input")).checked = Boolean(awake);
  if (!writer) return;

  const mend = lastStep({ tafel, outbox })?.arrow;
  one("#undo button").toggleAttribute("disabled", turn.no === 1 && !mend);
  one("#undo button").setAttribute("aria-label", mend || say("undo", { no: turn.no - 1 }));
  const called = tafel.bockCalled;
  show("#bock", tafel.table.rules.with_bock && !tafel.closed);
  show("#bock-call", called >= 0);
  show("#bock-resume", called < 0);
  show("#bock-uncall", called > 0);
  show("#bock-end", called <= 0 && turn.rounds.length);
  one("#bock-call").setAttribute("value", String(called + 1));
  one("#bock-uncall").setAttribute("value", String(called - 1));
}

/** @param {State} state @param {Turn} turn */
function drawNotes(state, turn) {
  const { tafel, outbox, stored, link } = state;
  const { lineup, names } = tafel.table;
  const left = seatsOf(turn.totals).filter((seat) => !lineup.includes(seat));
  const totals = left.map((seat) => `${names[seat]} ${figure(turn.totals[seat])}`).join(", ");
  note("gone", totals && !tafel.closed ? say("gone", { totals }) : "");
  note("ahead", tafel.closed ? "" : aheadNote(turn.rounds, tafel.table));
  note("beaten", tafel.beaten);
  note("paper", tafel.paper);
  drawNotice(state, turn);
  note("trouble", state.trouble || (outbox.length && !stored ? say("not_stored") : ""));
  drawStep(state);
  show("#full", isSeriesFull(tafel, turn));
  show("#replaced", link === "replaced");
  show("#deleted", link === "deleted");
  show("#discard", state.stuck.length);
}

/** @param {State} state @param {Turn} turn */
function drawNotice(state, turn) {
  const taken = toBringBack(state);
  const offer = taken ? say("undone", taken.facts) : "";
  const text = state.notice || (state.draft.open ? alreadyEntered(state, turn) : offer);
  note("notice", text);
  show("#put-back", text === offer);
}

/** @param {State} state */
function drawStep(state) {
  const step = state.writer && lastStep(state);
  note("step", step ? step.text : "");
  if (!step) return;
  one("#step").setAttribute("action", state.url + step.route);
  one("#step [name=version]").setAttribute("value", String(state.tafel.version));
  write(one("#step button"), step.key);
}

/**
 * Whoever is tapped and sits out has often just played, and another phone was quicker.
 * @param {State} state @param {Turn} turn @returns {string}
 */
function alreadyEntered(state, { no, deal }) {
  const [seat] = state.draft.seats;
  if (!state.draft.open || !deal.out.includes(seat)) return "";
  const last = standingLines(state).at(-1);
  if (!last?.theirs || !last.declarers.includes(seat)) return "";
  return say("theirs", { no: no - 1, numbers: numbersTold(last, state.tafel.table) });
}

/** @param {State} state @param {Turn} turn */
function drawDesk(state, turn) {
  const { tafel, question, answer } = state;
  fillWith(one("#final"), finalPlaces(tafel));
  show("#to-result", !tafel.paper);
  show("#to-revanche", tafel.revanche);
  for (const link of all("#to-revanche")) link.setAttribute("href", `/t/${tafel.revanche}/`);
  if (!state.writer) return;

  drawEntry(one(".entry"), state.draft, tafel.table, turn.deal);
  const isUndoing = drawUndoQuestion(state);
  show(".entry", !tafel.closed && !question && !isUndoing && state.link !== "deleted");
  show("#question", question);
  if (!question || !answer) return;
  write(one("#question h2"), question.reason);
  fillWith(
    one("#question table"),
    question.rows.map((row) => questionRow(row, answer.slots)),
  );
  write(one("#question output"), question.result);
  one("#question [value=save]").className = question.strikes ? "key lose" : "key go";
  show("#recount", question.recount !== null);
  /** @type {HTMLInputElement} */ (one(`#recount [value=${answer.recount}]`)).checked = true;
}

/** @param {State} state @returns {boolean} whether it shows */
function drawUndoQuestion(state) {
  const standing = state.undoing ? standingLines(state) : [];
  const line = standing.find((each) => each.uid === state.undoing);
  if (!line) {
    note("undoing", "");
    return false;
  }
  const facts = { no: standing.indexOf(line) + 1, numbers: numbersTold(line, state.tafel.table) };
  note("undoing", say(isOfAnotherTable(line, state) ? "undo_old_table" : "theirs", facts));
  write(one("#undoing [value=strike]"), say("undo", facts));
  one("#undoing a").setAttribute("href", `${state.url}games/${line.uid}`);
  return true;
}

/** Whoever is reading further up stays where they are. In this list, 0 is the bottom. @param {() => void} change */
function keepingScroll(change) {
  const scroller = one(".scroller");
  const { scrollTop, scrollHeight, clientHeight } = scroller;
  change();
  if (scrollTop > -4) return;
  scroller.scrollTop =
    scrollTop - (scroller.scrollHeight - scroller.clientHeight - (scrollHeight - clientHeight));
}
