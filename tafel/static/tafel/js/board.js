// Draws what the server cannot know: the waiting lines, and where the table stands after them.
import { all, book, figure, one, say, signed, write } from "./dom.js";
import { advance } from "./outbox.js";

function add(parent, tag, text = "", className = "") {
  return parent.appendChild(Object.assign(document.createElement(tag), { textContent: text, className }));
}

function show(name, visible, text) {
  const element = one(`[data-show=${name}]`);
  if (element) element.hidden = !visible;
  if (text !== undefined) write(element, text);
}

export function drawBoard(state, table, waiting, refusedUid) {
  const body = one("#waiting");
  const heads = all("thead [data-seat]");
  body.replaceChildren();
  let turn = state;
  for (const line of waiting) {
    const before = turn;
    turn = advance(turn, line, table);
    const row = add(body, "tr", "", line.uid === refusedUid ? "refused" : "");
    row.classList.toggle("ends-round", turn.round > before.round);
    add(add(row, "th", before.no), "small", say("unsaved"));
    if (line.passed) add(row, "td", say("passed"), "passed").colSpan = heads.length;
    for (const seat of line.passed ? [] : heads.map((head) => Number(head.dataset.seat))) {
      const cell = add(row, "td", "", table.deals[line.dealer]?.out.includes(seat) ? "out" : "");
      const number = line.points[seat];
      if (number) add(cell, "b", signed(number), number < 0 ? "minus" : "");
      if (number) add(cell, "i", figure(turn.totals[seat]), number < 0 ? "minus" : "");
      if (line.label && line.declarers.includes(seat)) add(cell, "small", `${line.label} ${book.bockTags[line.bock]}`);
    }
  }

  for (const head of heads) {
    const total = turn.totals[head.dataset.seat] ?? 0;
    const role = table.deals[turn.dealer].roles[head.dataset.seat];
    write(one("[data-total]", head), figure(total));
    one("[data-total]", head).className = total < 0 ? "minus" : "";
    if (role !== undefined) write(one("[data-role]", head), role);
  }
  const played = turn.no - 1;
  const series = Math.floor(played / state.length) + 1;
  show("no", true, turn.no);
  show("round", true, turn.round);
  show("series", true, series);
  show("of", series === 1);
  show("later", series > 1);
  show("full", !state.closed && played && played % state.length === 0);
  show("ahead", !state.closed && turn.ahead.length, turn.ahead[0]?.note ?? "");
  show("end", turn.ahead.length);
  show("beaten", state.beaten, state.beaten);
}

// Whoever is reading further up stays where they are. In this list, 0 is the bottom.
export function keepingScroll(change) {
  const scroller = one(".scroller");
  const { scrollTop, scrollHeight, clientHeight } = scroller;
  change();
  const grown = scroller.scrollHeight - scroller.clientHeight - (scrollHeight - clientHeight);
  scroller.scrollTop = scrollTop < -4 ? scrollTop - grown : 0;
}
