// A waiting line that cannot simply be saved, and what the table can do about it.
import { all, book, one, say, signed, write } from "./dom.js";
import { advance, dealtAsPlayed, placed, rechained, withDeal } from "./outbox.js";
import { attempt, preview } from "./preview.js";

function told(points, table) {
  return Object.entries(points).map(([seat, number]) => `${table.names[seat]} ${signed(number)}`).join(", ") || say("passed");
}

// The saved lines from game `no` on, in the same words.
function savedFrom(no, table) {
  return all("tr[id]:not(.struck)").slice(no - 1).map((row) => {
    const numbers = all("td", row).map((cell, index) => [index + 1, Number(one("b", cell)?.textContent.replace("−", "-"))]);
    return told(Object.fromEntries(numbers.filter(([, number]) => number)), table);
  });
}

// The number of a saved game, from `no` on, with the same points; else 0.
export function twinOf(line, no, table) {
  const index = savedFrom(no, table).indexOf(told(line.points, table));
  return index < 0 ? 0 : no + index;
}

const same = (a, b) => JSON.stringify(a) === JSON.stringify(b);
const asPlayed = (line) => ({ ...dealtAsPlayed(line), asPlayed: true });

// Whether it needs a house rule that has been switched off since.
function ruledOut(fields, turn, { rules }) {
  const said = [...fields].flat();
  const ramsch = rules.with_ramsch || turn.ahead[0]?.ramsch_round;
  const allowed = { kontra: rules.with_kontra, re: rules.with_kontra, revolution: rules.with_revolution, ramsch };
  return said.some((word) => word in allowed && !allowed[word]);
}

// Counted anew as the game of this turn, if it can be that.
function asNext(line, turn, table) {
  const [moved] = rechained([{ ...line, asPlayed: false }], turn, table);
  if (![...line.declarers, moved.dealer].every((seat) => seat in table.deals)) return null;
  const fields = new URLSearchParams(moved.fields);
  if (ruledOut(fields, turn, table)) return null;
  const [fresh] = attempt(() => preview(fields, table, turn));
  return fresh && placed(withDeal({ ...moved, ...fresh }, turn, table), turn);
}

// The ways in which it could still be entered, by the button that offers each.
function offers(line, state, table) {
  const { lineup, rules } = line.played;
  const next = asNext(line, state, table);
  const alike = next && same([next.points, table.lineup, table.rules], [line.points, lineup, rules]);
  return { next, counted: !alike && rules.scoring === table.rules.scoring && asPlayed(line) };
}

export function drawQuestion(line, reason, open, state, table) {
  const box = one("#refused");
  if (box) box.hidden = !line;
  if (!line) return;
  const [there] = savedFrom(line.doubtful || line.no, table);
  const own = told(line.points, table);
  write(one("p", box), [reason, there && say("stands_there", { points: there }), say("your_entry", { points: own })].filter(Boolean).join(" "));
  one("[value=drop]", box).classList.toggle("go", there === own);
  const { next, counted } = offers(line, state, table);
  const labels = {
    next: next && `${say("as_next", { no: state.no, points: told(next.points, table) })} ${next.bock === line.bock ? "" : book.bockTags[next.bock]}`,
    counted: counted && say(same(line.played.lineup, table.lineup) ? "as_counted" : "as_seated", { points: own }),
  };
  for (const [choice, label] of Object.entries(labels)) {
    one(`[value=${choice}]`, box).hidden = !(label && open);
    write(one(`[value=${choice}]`, box), label || "");
  }
}

// The outbox after the table has chosen. The choice holds for the lines behind this one, too.
export function chosen(choice, [line, ...rest], state, table) {
  // Another phone was writing as well, so any of them may be a double.
  if (!line.doubtful && line.no < state.no) {
    const unmatched = line.no + (choice === "drop" && twinOf(line, line.no, table) === line.no);
    rest = rest.map((each) => ({ ...each, doubtful: each.doubtful || twinOf(each, unmatched, table) || (each.no < state.no ? each.no : 0) }));
  }
  if (choice === "drop") return rechained(rest, state, table);
  const kept = { ...offers(line, state, table)[choice], doubtful: 0 };
  if (choice === "counted") rest = rest.map(asPlayed);
  // It could not take the next dealer, so it is the other phone that missed a game.
  else if (kept.dealer !== state.dealer) rest = rest.map(dealtAsPlayed);
  if (choice === "next" && (kept.bock !== line.bock || !same(kept.points, line.points))) {
    let turn = advance(state, kept, table);
    rest = rest.map((each) => {
      const counted = asNext(each, turn, table) ?? each;
      turn = advance(turn, counted, table);
      return counted;
    });
  }
  return rechained([kept, ...rest], state, table);
}
