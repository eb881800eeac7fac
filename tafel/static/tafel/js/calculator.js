// The calculator on its own, with its game in the address, and the helper for learners.
import { all, book, data, one, say, signed, write } from "./dom.js";
import { Entry } from "./entry.js";
import { listen } from "./keyboard.js";
import { attempt, preview, valueOf } from "./preview.js";

const form = one(".entry");
const cards = one("#cards");
const table = data("table");
const turn = data("state");
const asked = new URLSearchParams(location.search);
let outcome = asked.get("outcome") ?? "";

const entry = new Entry(form, table, {
  turn: () => turn,
  onInput() {
    outcome = "";
    show();
    writeAddress();
  },
  onLine(_, fields) {
    outcome = fields.get("outcome") ?? "";
    show();
    writeAddress();
  },
});

function show() {
  const { fields } = entry;
  fields.set("outcome", outcome);
  const points = attempt(() => preview(fields, table, turn))[0]?.points[1];
  write(one(".worth"), points ? `${say(points > 0 ? "won" : "lost_double")} ${signed(points)}` : "");
  one(".worth").classList.toggle("minus", points < 0);
}

// In the public field names, so that the address says what was played.
function writeAddress() {
  const { fields } = entry;
  const [game, ...rest] = (fields.get("cell") ?? "").split("-");
  const said = game in book.bases ? [["spitzen", fields.get("spitzen") || rest[0]]] : rest.map((stage) => [stage, 1]);
  const others = [...fields].filter(([name]) => !["cell", "spitzen", "declarer"].includes(name));
  const sent = [["game", game], ...said, ...others, ["outcome", outcome], ...new FormData(cards)];
  history.replaceState(null, "", `?${new URLSearchParams(sent.filter(([, value]) => value))}`);
}

// With no connection the page is a kept copy, which knows nothing of this address.
function readAddress() {
  const game = asked.get("game");
  const fields = new URLSearchParams([...asked].filter(([, value]) => value !== "0" && value));
  for (const [name, value] of [...fields]) if (value === "on") fields.set(name, "1");
  if (asked.has("augen")) fields.set("augen", asked.get("augen"));
  const spitzen = Number(asked.get("spitzen"));
  if (game) fields.set("cell", game in book.bases ? `${game}-${Math.min(spitzen, 4)}` : game);
  if (spitzen <= 4) fields.delete("spitzen");
  entry.restore(fields);
  entry.tidy(form);
  for (const card of all("[name=card]")) card.checked = asked.getAll("card").includes(card.value);
}

function countSpitzen() {
  const held = new FormData(cards).getAll("card");
  for (const card of all("[name=card]")) card.disabled = !card.checked && held.length >= 12; // ten and the Skat
  for (const row of all("[data-trumps]")) {
    const trumps = row.dataset.trumps.split(" ").map((card) => held.includes(card));
    const n = [...trumps, !trumps[0]].indexOf(!trumps[0]);
    const [side, bid, hand] = all("td", row);
    write(side, say(trumps[0] ? "mit" : "ohne", { n }));
    write(one("b", bid), valueOf(row.dataset.game, n, []));
    write(hand, valueOf(row.dataset.game, n, ["hand"]));
  }
}

cards.addEventListener("input", () => {
  countSpitzen();
  writeAddress();
});
one("[data-deck]").addEventListener("click", ({ currentTarget: link }) => {
  const query = new URLSearchParams(location.search);
  query.set("deck", link.dataset.deck);
  link.search = query;
});

if (form.dataset.query !== location.search.slice(1)) {
  entry.refused = "";
  readAddress();
  countSpitzen();
}
// A Ramsch in the address has no keys here: the server's answer stands until one is tapped.
if (asked.get("game") !== "ramsch") {
  entry.draw();
  if (!entry.refused) show();
}
listen(form, () => entry);
