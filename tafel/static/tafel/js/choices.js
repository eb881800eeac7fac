// A waiting line that cannot simply be saved, and what the table can do about it.
import { all, one, say, signed, write } from "./dom.js";
import { rechained } from "./outbox.js";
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

export const repeatsLastSaved = (line, state, table) => savedFrom(state.no - 1, table)[0] === told(line.points, table);

function withFields(line, changes) {
  const fields = new URLSearchParams(line.fields);
  for (const [name, value] of Object.entries(changes)) fields.set(name, value);
  return { ...line, fields: String(fields) };
}

// With the line-up, dealer and Bock that the table saw. Where the rules have changed too, its
// details would give other numbers, so it goes as a typed line.
function asPlayed(line, table) {
  const dealt = { dealer: line.dealer, lineup: line.lineup ?? table.lineup };
  if (line.passed || !line.rules || line.rules === JSON.stringify(table.rules)) {
    return withFields({ ...line, asPlayed: true }, { ...dealt, bock: line.bock });
  }
  const typed = Object.entries(line.points).map(([seat, number]) => [`points_${seat}`, number]);
  return withFields({ ...line, asPlayed: true, fields: String(new URLSearchParams(typed)) }, dealt);
}

// The ways in which it could still be entered, by the button that offers each.
function offers(line, state, table) {
  const [moved] = rechained([{ ...line, asPlayed: false }], state, table);
  const seated = [...line.declarers, moved.dealer].every((seat) => seat in table.deals);
  const [fresh] = seated ? attempt(() => preview(new URLSearchParams(moved.fields), table, state)) : [];
  const alike = fresh && told(fresh.points, table) === told(line.points, table) && String(line.lineup ?? table.lineup) === String(table.lineup);
  return { next: fresh && { ...moved, ...fresh }, counted: !alike && asPlayed(line, table) };
}

export function drawQuestion(line, reason, open, state, table) {
  const box = one("#refused");
  if (box) box.hidden = !line;
  if (!line) return;
  const [there] = line.doubtful ? [] : savedFrom(line.no, table);
  const compared = [there && say("stands_there", { points: there }), say("your_entry", { points: told(line.points, table) })];
  write(one("p", box), [reason, ...compared].filter(Boolean).join(" "));
  for (const [choice, offer] of Object.entries(offers(line, state, table))) {
    one(`[value=${choice}]`, box).hidden = !(offer && open);
    if (offer) write(one(`[value=${choice}]`, box), say(`as_${choice}`, { no: state.no, points: told(offer.points, table) }));
  }
}

// The outbox after the table has chosen.
export function chosen(choice, [line, ...rest], state, table) {
  // Another phone was writing too, so a line behind this one may be a double as well.
  const theirs = line.doubtful ? [] : savedFrom(line.no, table);
  rest = rest.map((each) => {
    const doubtful = each.doubtful || (theirs.length > 0 && (each.no < state.no || theirs.includes(told(each.points, table))));
    return { ...(choice === "counted" ? asPlayed(each, table) : each), doubtful };
  });
  const kept = choice === "drop" ? [] : [{ ...offers(line, state, table)[choice], doubtful: false }];
  return rechained([...kept, ...rest], state, table);
}
