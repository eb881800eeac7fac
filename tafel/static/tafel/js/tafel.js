// The Tafel: the server's lines, the waiting ones after them, and the entry for the next.
import { drawBoard, keepingScroll } from "./board.js";
import { Courier } from "./courier.js";
import { all, data, one, remember, say, signed, write } from "./dom.js";
import { Entry } from "./entry.js";
import { listen } from "./keyboard.js";
import { advance, newUid, Outbox, placed, rechained } from "./outbox.js";
import { keepCopy, keepAwake } from "./phone.js";
import { attempt, preview } from "./preview.js";
import { follow } from "./stream.js";

const main = one("main");
const outbox = new Outbox(main.dataset.outbox);
let state = data("state");
let table = data("table");
let entry = null;
let draft = null; // what was typed when the entry last had to be replaced
let begun = null; // the turn in which the table began to fill the entry
let ramschRound = null;
let complaint = "";
let undoneAt = 0;

const courier = new Courier(main.dataset.url, outbox, { get version() { return state.version; }, news, draw });
const waiting = () => outbox.lines.filter((line) => !line.withdrawn && !one(`#g${line.uid}`));
const nextTurn = () => waiting().reduce((turn, line) => advance(turn, line, table), state);
// If another phone is quicker, this entry stays the game that it was begun as, and so meets a
// conflict instead of doubling the line.
const overtaken = () => begun && begun.after !== nextTurn().after && begun.no < nextTurn().no && begun.dealer in table.deals;
const turn = () => (overtaken() ? begun : nextTurn());
const usualFace = () => (ramschRound ? "ramsch" : document.cookie.includes("face=pad") ? "pad" : "calculator");

function mount() {
  if (entry && !entry.blank) draft = [entry.face, entry.fields];
  const form = one(".entry");
  entry = form && new Entry(form, table, { turn, onLine, onInput: () => (begun = entry.blank ? null : turn()) });
  if (!entry || !draft) return;
  entry.turnTo(draft[0] === "ramsch" && !one(".ramsch") ? "calculator" : draft[0]);
  entry.restore(draft[1]);
  draft = null;
}

function onLine({ said, ...line }, fields) {
  outbox.lines = [...outbox.lines, placed({ ...line, uid: newUid(), fields: String(fields) }, turn())];
  begun = null;
  complaint = "";
  all(".message").forEach((message) => message.remove());
  entry.entered(entry.face === "pad" && !ramschRound ? "pad" : usualFace());
  if (!document.activeElement.matches(".actions *")) main.focus({ preventScroll: true });
  one(".scroller").scrollTop = 0;
  draw();
  courier.sync();
}

function news({ rows, page, state: fresh }) {
  if (courier.gone && !outbox.lines.length) return location.reload();
  if (!rows && !page) return;
  keepingScroll(() => {
    if (page) redraw(new DOMParser().parseFromString(page, "text/html"));
    else one("#board tbody").insertAdjacentHTML("beforeend", rows);
    if (fresh) one("#state").textContent = JSON.stringify(fresh);
    state = data("state");
  });
  if (state.build === document.documentElement.dataset.build) keepCopy(main.dataset.url);
  else if (!entry || (entry.blank && !outbox.unstored)) location.reload(); // the server was upgraded
}

function redraw(page) {
  const fresh = JSON.parse(one("#state", page).textContent);
  const sameEntry = !state.closed && !fresh.closed && one("#table", page).textContent === one("#table").textContent;
  one(".menu", page).open = one(".menu").open;
  all("noscript", page).forEach((part) => part.remove());
  for (const id of ["bar", "board", "notes", "state", "table", ...(sameEntry ? [] : ["desk"])]) {
    one(`#${id}`).replaceWith(one(`#${id}`, page));
  }
  keepAwake();
  if (sameEntry) return;
  table = data("table");
  mount();
}

function draw() {
  const lines = waiting();
  const refused = lines.find((line) => line.uid === courier.refused?.uid);
  const unsaved = outbox.lines.length;
  keepingScroll(() => {
    drawBoard(state, table, lines, refused?.uid);
    drawRefused(refused);
    const trouble = courier.trouble || complaint || (unsaved && outbox.unstored ? say("not_stored") : "");
    one("#trouble").hidden = !trouble;
    write(one("#trouble"), trouble);
    if (entry) drawEntry();
  });
  const saved = main.dataset.outbox ? say("saved") : "";
  write(one("#status"), unsaved ? say("waiting", { n: unsaved }) : courier.online ? saved : say("offline"));
  one("#status").className = unsaved || !courier.online ? "unsaved" : "";
  if (one("#undo")) one("#undo button").disabled = nextTurn().no === 1;
}

function drawEntry() {
  const isRamsch = Boolean(turn().ahead[0]?.ramsch_round);
  if (isRamsch !== ramschRound && entry.blank) {
    ramschRound = isRamsch;
    entry.clear(usualFace());
  }
  entry.remark = overtaken() ? say("taken", { no: begun.no }) : "";
  entry.draw();
}

// The ways in which a refused line could still be entered, by the button that offers each.
function offers(line) {
  const again = (changes) => {
    const fields = new URLSearchParams(rechained([line], state, table)[0].fields);
    for (const [name, value] of Object.entries(changes)) fields.set(name, value);
    const seated = [...line.declarers, fields.get("dealer") || state.dealer].every((seat) => seat in table.deals);
    const [fresh] = seated && !state.closed && !courier.gone ? attempt(() => preview(fields, table, state)) : [];
    return fresh && { ...line, ...fresh, fields: String(fields) };
  };
  const [next, counted] = [again({}), again({ bock: line.bock })];
  return { next, counted: next && numbers(next) !== numbers(line) && numbers(counted) === numbers(line) && counted };
}

function numbers({ points }) {
  return Object.entries(points).map(([seat, number]) => `${table.names[seat]} ${signed(number)}`).join(", ") || say("passed");
}

function drawRefused(line) {
  const box = one("#refused");
  if (box) box.hidden = !line;
  if (!line) return;
  write(one("p", box), courier.refused.reason);
  for (const [choice, offer] of Object.entries(offers(line))) {
    one(`[value=${choice}]`, box).hidden = !offer;
    if (offer) write(one(`[value=${choice}]`, box), say(`as_${choice}`, { no: state.no, points: numbers(offer) }));
  }
}

function choose(choice) {
  const [line, ...rest] = waiting();
  if (line?.uid !== courier.refused?.uid) return;
  if (choice !== "drop") outbox.lines = rechained([offers(line)[choice], ...rest], state, table);
  // The next line may be a double too: then it keeps its number, and meets its own conflict.
  else outbox.lines = rest[0]?.no < state.no ? rest : rechained(rest, state, table);
  courier.refused = begun = null;
  draw();
  courier.sync();
}

function undo() {
  if (Date.now() - undoneAt < 500) return; // a double tap
  undoneAt = Date.now();
  begun = null;
  const last = waiting().pop();
  const { after, afterVersion: version } = state;
  // A line that was tried may have arrived without its answer, so the server has to be told.
  if (last?.tried && last.uid !== courier.refused?.uid) outbox.change(last.uid, { withdrawn: true });
  else if (last) outbox.remove(last.uid);
  else if (!courier.online) return complain(say("needs_connection"));
  else courier.queue(async () => complain((await courier.ask(`games/${after}/delete`, { version })).reason));
  draw();
  courier.sync(state.version);
}

function complain(text = "") {
  complaint = text;
  draw();
  if (text) setTimeout(() => complaint === text && complain(), 6000);
}

// Leaving the page with no connection would leave the table without its Tafel.
function mayLeave(target) {
  const cached = navigator.serviceWorker?.controller && target.matches("[href='/calculator']");
  if (outbox.lines.length && target.closest("[data-saved-first]")) complain(say("save_first"));
  else if (!courier.online && !cached) complain(say("needs_connection"));
  else return true;
  one(".menu").open = false;
  return false;
}

document.addEventListener("click", (event) => {
  const { target } = event;
  const link = target.closest("a, .menu button");
  if (!target.closest(".menu")) one(".menu").open = false;
  if (event.defaultPrevented) return;
  if (target.closest("#undo")) {
    event.preventDefault();
    undo();
  } else if (target.closest("[data-view]")) {
    event.preventDefault();
    const running = document.body.classList.toggle("running");
    document.body.classList.toggle("games", !running);
    remember("view", running ? "running" : "games");
    one(".menu").open = false;
  } else if (target.closest("#refused button")) choose(target.value);
  else if (link && !mayLeave(link)) event.preventDefault();
  else if (!link) target.closest("tr[id]")?.querySelector("a").click();
});
document.addEventListener("toggle", () => (main.inert = one(".menu").open), true);
document.addEventListener("keydown", ({ key }) => key === "Escape" && (one(".menu").open = false));
addEventListener("storage", () => {
  draw();
  courier.sync();
});
addEventListener("beforeunload", (event) => outbox.unstored?.length && event.preventDefault());

// A preference in the address has been noted, and must not override a later one on reloading.
if (location.search) history.replaceState(null, "", main.dataset.url);
keepCopy(main.dataset.url);
keepAwake();
main.inert = one(".menu").open = false; // a kept copy may have caught it open
mount();
draw();
listen(main, () => entry);
follow(main.dataset.url, (version) => courier.sync(version));
courier.sync(state.version);
