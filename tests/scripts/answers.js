// Answers the questions of `test_against_python.py` with the browser's own modules: JSON in, JSON out.
import { readFileSync } from "node:fs";
import { blankDraft } from "../../tafel/static/tafel/js/entry/draft.js";
import { draftOf } from "../../tafel/static/tafel/js/entry/fields.js";
import { finish } from "../../tafel/static/tafel/js/entry/view.js";
import { aheadNote, startsBock } from "../../tafel/static/tafel/js/skat/bock.js";
import { openBook, say } from "../../tafel/static/tafel/js/skat/book.js";
import { lineOf } from "../../tafel/static/tafel/js/skat/line.js";
import { attempt } from "../../tafel/static/tafel/js/skat/refusal.js";
import { spitzenOf } from "../../tafel/static/tafel/js/skat/spitzen.js";
import { entered } from "../../tafel/static/tafel/js/tafel/actions.js";
import { columns, heading, rows } from "../../tafel/static/tafel/js/tafel/board.js";
import { nextTurn, shownLines } from "../../tafel/static/tafel/js/tafel/list.js";
import { undone } from "../../tafel/static/tafel/js/tafel/undo.js";

function lines({ forms, table, deal }) {
  return forms.map((form) => {
    const [line, refusal] = attempt(() => lineOf(new URLSearchParams(form), table, deal));
    if (!line) return refusal.message;
    const { points, result, declarers, said, suit, title, notes } = line;
    return [points, result, declarers, said, [suit, title, notes], startsBock(line, points, table.rules)];
  });
}

/** Each line is opened, and entered again as it stands. */
function reopened({ forms, table, deal }) {
  return forms.map((form) => {
    const fields = new URLSearchParams(form);
    const key = fields.has("outcome")
      ? { name: "outcome", value: fields.get("outcome") }
      : { name: "bonuses", value: "none" };
    return String(finish(draftOf(fields, "calculator", table, deal), table, deal, key).fields);
  });
}

function spitzen({ hands }) {
  return hands.map(([trumps, cards]) => Object.values(spitzenOf(trumps, cards)));
}

/** The phone hears of the server only in the steps that bring a `tafel`. */
function evening({ steps }) {
  let state;
  return steps.map(({ tafel, undo, uid, form }) => {
    if (tafel)
      state = { tafel, outbox: [], takenBack: [], face: "calculator", draft: blankDraft("calculator") };
    if (undo) state = undone(state, undo);
    if (form) {
      const [fields, { deal }] = [new URLSearchParams(form), nextTurn(state)];
      state = entered(state, { line: lineOf(fields, state.tafel.table, deal), fields, deal }, { uid, at: 0 });
    }
    return shown(state);
  });
}

function shown(state) {
  const [turn, all, { table }] = [nextTurn(state), shownLines(state), state.tafel];
  return {
    deal: turn.deal,
    banner: aheadNote(turn.rounds, table),
    heading: Object.values(heading(all, state.tafel, turn)),
    columns: columns(table, turn).map(Object.values),
    rows: rows(all, table, turn).map(({ line, no, endsRound, begins, notes, cells }) => [
      line.title,
      no,
      endsRound,
      begins,
      notes.filter((note) => note !== say("unsaved")),
      cells.map(Object.values),
    ]),
  };
}

const { question, book, ...given } = JSON.parse(readFileSync(0, "utf8"));
openBook(book);
console.log(JSON.stringify({ lines, reopened, spitzen, evening }[question](given)));
