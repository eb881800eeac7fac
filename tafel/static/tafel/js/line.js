// Correcting or inserting a line: the same entry, sent as a plain form.
import { data, one } from "./dom.js";
import { Entry } from "./entry.js";
import { listen } from "./keyboard.js";

const form = one(".entry");
if (form) {
  const turn = data("state");
  const entry = new Entry(form, data("table"), { turn: () => turn });
  entry.draw();
  listen(form, () => entry);
}
