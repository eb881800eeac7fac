// Correcting or inserting a line: the same entry, sent as a plain form.
import { data, one, say } from "./dom.js";
import { Entry } from "./entry.js";
import { listen } from "./keyboard.js";

const form = one(".entry");
if (form) {
  const turn = data("state");
  const entry = new Entry(form, data("table"), { turn: () => turn });
  entry.draw();
  // The browser's error page would take the correction with it.
  form.addEventListener("submit", (event) => {
    if (navigator.onLine || event.defaultPrevented) return;
    event.preventDefault();
    entry.refuse({ message: say("offline") });
  });
  listen(form, () => entry);
}
