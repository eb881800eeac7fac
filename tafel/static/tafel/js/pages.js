// Small comforts on the pages around the Tafel.
import { all, one } from "./dom.js";
import { Outbox } from "./outbox.js";

document.addEventListener("click", (event) => {
  const { copy, send, done } = event.target.dataset;
  if (copy) {
    one(`#${copy}`).select();
    // The clipboard API needs https; this works on plain http too.
    if (document.execCommand("copy")) event.target.textContent = done;
  } else if (send) {
    navigator.share({ text: one(`#${send}`).value }).catch(() => {});
  } else if (event.target.closest("[data-back]") && document.referrer && history.length > 1) {
    event.preventDefault();
    history.back();
  }
});
document.addEventListener("keydown", ({ key }) => key === "Escape" && one("[data-back]")?.click());
for (const button of all("[data-send]")) button.hidden = !navigator.share;

// A double tap sends a form once.
let sentAt = 0;
document.addEventListener("submit", (event) => {
  if (event.defaultPrevented) return;
  if (Date.now() - sentAt < 1500) event.preventDefault();
  else sentAt = Date.now();
});

// Werten waits for the lines that are still on this phone.
const unsaved = one("[data-outbox]");
function checkOutbox() {
  unsaved.hidden = !new Outbox(unsaved.dataset.outbox).lines.length;
  one("[data-saved-first]").disabled = !unsaved.hidden;
}
if (unsaved) {
  checkOutbox();
  addEventListener("storage", checkOutbox);
}
