// The Tafel: the server's lines, the waiting ones after them, and the entry for the next.
import { drawBoard, keepingScroll } from "./board.js";
import { chosen, drawQuestion, twinOf } from "./choices.js";
import { Courier } from "./courier.js";
import { all, data, one, remember, say, write } from "./dom.js";
import { Entry } from "./entry.js";
import { listen } from "./keyboard.js";
import { advance, newUid, Outbox, placed, rechained, withDeal } from "./outbox.js";
import { keepAwake, keepCopy, leaveDraft, takeDraft } from "./phone.js";
import { follow } from "./stream.js";

const main = one("main");
const outbox = new Outbox(main.dataset.outbox);
let state = data("state");
let table = data("table");
let entry = null;
let { draft = null, begun = null } = takeDraft(main.dataset.url); // what was typed, and in which turn
let ramschRound = null;
let complaint = "";
let undoneAt = 0;
let theirs = {}; // the last change that came from another phone

const courier = new Courier(main.dataset.url, outbox, { get version() { return state.version; }, news, undone, draw });
const waiting = () => outbox.lines.filter((line) => !line.withdrawn && !one(`#g${line.uid}`));
const nextTurn = () => waiting().reduce((turn, line) => advance(turn, line, table), state);
// If another phone is quicker, this entry stays the game that it was begun as, and so meets a
// conflict instead of doubling the line.
const overtaken = () => begun && begun.after !== nextTurn().after && begun.no < nextTurn().no && begun.dealer in table.deals;
const turn = () => (overtaken() ? begun : nextTurn());
const usualFace = () => (ramschRound ? "ramsch" : document.cookie.includes("face=pad") ? "pad" : "calculator");

function mount() {
  if (entry && !entry.blank) draft = [entry.face, String(entry.fields)];
  const form = one(".entry");
  entry = form && new Entry(form, table, { turn, onLine, onInput: () => (begun = entry.blank ? null : turn()) });
  if (!entry || !draft) return;
  entry.turnTo(draft[0] === "ramsch" && !one(".ramsch") ? "calculator" : draft[0]);
  entry.restore(new URLSearchParams(draft[1]));
  draft = null;
}

function onLine({ said, ...line }, fields) {
  // No two games end within seconds: the same line again is two people writing the same game.
  const justNow = !overtaken() && !theirs.redrawn && Date.now() - theirs.at < 20_000 && !outbox.lines.length;
  const doubtful = justNow ? twinOf(line, state.no - 1, table) : 0;
  outbox.lines = [...outbox.lines, placed({ ...withDeal(line, turn(), table), doubtful, uid: newUid(), fields: String(fields) }, turn())];
  begun = null;
  complaint = "";
  all(".message").forEach((message) => message.remove());
  entry.entered(entry.face === "pad" && !ramschRound ? "pad" : usualFace());
  if (!document.activeElement.matches(".actions *")) main.focus({ preventScroll: true });
  one(".scroller").scrollTop = 0;
  draw();
  courier.sync();
}

function news({ rows, page, state: fresh }, own) {
  if (courier.gone && !outbox.lines.length) return location.reload();
  if (!rows && !page) return;
  theirs = own || outbox.lines.length ? {} : { at: Date.now(), redrawn: Boolean(page) };
  keepingScroll(() => {
    if (page) redraw(new DOMParser().parseFromString(page, "text/html"));
    else one("#board tbody").insertAdjacentHTML("beforeend", rows);
    if (fresh) one("#state").textContent = JSON.stringify(fresh);
    state = data("state");
  });
  if (state.build === document.documentElement.dataset.build) keepCopy(main.dataset.url);
  else if (!outbox.unstored) location.reload(); // the server was upgraded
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
  const asksAnew = refused && one("#refused").hidden;
  keepingScroll(() => {
    drawBoard(state, table, lines, refused?.uid);
    drawQuestion(refused, courier.refused?.reason, !state.closed && !courier.gone, state, table);
    for (const { uid, withdrawn } of outbox.lines) one(`#g${uid}`)?.classList.toggle("withdrawn", Boolean(withdrawn));
    const trouble = courier.trouble || complaint || (unsaved && outbox.unstored ? say("not_stored") : "");
    one("#trouble").hidden = !trouble;
    write(one("#trouble"), trouble);
    if (one("#triggers")) one("#triggers").hidden = courier.online || !lines.length;
    if (entry) drawEntry();
  });
  if (asksAnew) one("#waiting .refused").scrollIntoView({ block: "end" });
  const saved = main.dataset.outbox ? say("saved") : "";
  write(one("#status"), unsaved ? say("waiting", { n: unsaved }) : courier.online ? saved : say("offline"));
  one("#status").className = unsaved || !courier.online ? "unsaved" : "";
  if (one("#undo")) one("#undo button").disabled = nextTurn().no === 1;
}

function drawEntry() {
  const isRamsch = Boolean(turn().ahead[0]?.ramsch_round);
  if (isRamsch !== ramschRound) {
    ramschRound = isRamsch;
    if (entry.blank) entry.clear(usualFace());
  }
  entry.remark = overtaken() ? say("taken", { no: begun.no }) : "";
  entry.draw();
}

function choose(choice) {
  const lines = waiting();
  if (lines[0]?.uid !== courier.refused?.uid) return;
  outbox.lines = chosen(choice, lines, state, table);
  courier.refused = begun = null;
  one(".scroller").scrollTop = 0;
  // The next question may appear right under a finger that taps twice.
  for (const key of all("#refused button")) key.disabled = setTimeout(() => (key.disabled = false), 700);
  draw();
  courier.sync();
}

async function undo() {
  if (Date.now() - undoneAt < 500) return; // a double tap
  undoneAt = Date.now();
  const last = waiting().pop();
  // A line that was tried may have arrived without its answer, so the server has to be told.
  if (last?.tried && last.uid !== courier.refused?.uid) outbox.change(last.uid, { withdrawn: true });
  else if (last) outbox.remove(last.uid);
  else if (theirs.redrawn && Date.now() - theirs.at < 1500) return complain(say("just_changed"));
  else {
    // Only the server knows where the table stands without a saved line.
    const saved = { uid: state.after, no: state.no - 1, version: state.afterVersion, withdrawn: true };
    if (!(await courier.reachable()) || outbox.lines.some((line) => line.version)) return complain(say("needs_connection"));
    outbox.lines = [...outbox.lines, saved];
  }
  begun = null;
  draw();
  courier.sync();
}

function undone(line, cause) {
  if (cause) complaint = say("not_undone", { cause });
  // Games entered meanwhile were meant to take its place.
  else if (state.no === line.no && outbox.lines[0]?.after === line.uid) outbox.lines = rechained(outbox.lines, state, table);
}

function complain(text = "") {
  complaint = text;
  one(".menu").open = false;
  draw();
  if (text) setTimeout(() => complaint === text && complain(), 6000);
}

// Leaving the page with no connection would leave the table without its Tafel.
async function leave(link) {
  if (outbox.lines.length && link.closest("[data-saved-first]")) return complain(say("save_first"));
  if (!(await courier.reachable())) return complain(say("needs_connection"));
  if (link.form) link.form.requestSubmit(link);
  else location.assign(link.href);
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
  else if (link && !event.ctrlKey && !event.metaKey) {
    event.preventDefault();
    leave(link);
  } else if (!link) target.closest("tr[id]")?.querySelector("a").click();
});
document.addEventListener("toggle", () => all("main > *").forEach((part) => (part.inert = one(".menu").open)), true);
document.addEventListener("keydown", ({ key }) => key === "Escape" && (one(".menu").open = false));
addEventListener("storage", () => {
  draw();
  courier.sync();
});
addEventListener("pagehide", () => leaveDraft(main.dataset.url, entry && !entry.blank && { draft: [entry.face, String(entry.fields)], begun }));
addEventListener("beforeunload", (event) => outbox.unstored?.length && event.preventDefault());

// A preference in the address has been noted, and must not override a later one on reloading.
if (location.search) history.replaceState(null, "", main.dataset.url);
keepCopy(main.dataset.url);
keepAwake();
one(".menu").open = false; // a kept copy may have caught it open
mount();
draw();
listen(main, () => entry);
follow(main.dataset.url, (version) => courier.sync(version));
courier.sync(state.version);
