// The form for a new Partie: what must answer at once, and so cannot wait for the server.
import { all, data, on, one } from "../browser/dom.js";
import { showTrouble } from "./forms.js";

/** In the order of the seats, which htmx may have changed. */
function fields() {
  return /** @type {HTMLInputElement[]} */ (all("[name=player]"));
}

/** @param {string} [name] "" finds a free seat */
function fieldOf(name = "") {
  return fields().find(({ value }) => value.trim().toLowerCase() === name.toLowerCase());
}

function markSeated() {
  for (const chip of all("[data-person]")) {
    chip.setAttribute("aria-pressed", String(Boolean(fieldOf(chip.dataset.person))));
  }
}

/** @param {Record<string, string[]>} form the values of each field, by its name */
function fillIn({ player, ...terms }) {
  for (const [place, field] of fields().entries()) field.value = player[place] ?? "";
  for (const [name, [value]] of Object.entries(terms)) {
    for (const field of all(`.setup [name=${name}]`)) setValue(field, value);
  }
  // A folded section must not hide anything that the table now plays by.
  for (const section of all(".setup details")) {
    if (section.querySelector(':checked:not([value=""], [value=none])'))
      section.toggleAttribute("open", true);
  }
}

/** @param {HTMLElement} field @param {string} value */
function setValue(field, value) {
  if (field instanceof HTMLSelectElement) {
    if (![...field.options].some((option) => option.value === value)) field.add(new Option(value, value));
    field.value = value;
  } else if (field instanceof HTMLInputElement) {
    if (["checkbox", "radio"].includes(field.type)) field.checked = field.value === value;
    else field.value = value;
  }
}

export function helpSeating() {
  if (!document.getElementById("seating")) return;

  on("click", "[data-person]", ({ dataset: { person = "" } }) => {
    const [taken, free] = [fieldOf(person), fieldOf("")];
    if (taken) taken.value = "";
    else if (free) free.value = person;
  });
  on("click", "[name=again]", (_, event) => {
    event.preventDefault();
    fillIn(data("last-table"));
  });
  for (const change of ["click", "input", "pageshow", "htmx:afterSwap"]) addEventListener(change, markSeated);

  // From an empty field or the last one, Enter starts the Partie.
  on("keydown", "[name=player]", (element, event) => {
    const field = /** @type {HTMLInputElement} */ (element);
    const next = fields()[fields().indexOf(field) + 1];
    if (event.key !== "Enter" || !field.value || !next) return;
    event.preventDefault();
    next.focus();
  });

  // WebKit drops the focus from a field that htmx moves, even in the middle of a name.
  addEventListener("htmx:beforeSwap", () => {
    const focused = /** @type {HTMLElement | null} */ (document.activeElement?.closest("#seating *"));
    addEventListener("htmx:afterSwap", () => focused?.focus({ preventScroll: true }), { once: true });
  });

  // This form queues its taps, so a second one on "Start" would start a second Partie.
  addEventListener("htmx:confirm", (event) => {
    if (document.body.classList.contains("sending")) event.preventDefault();
  });
  // Unlike a part that refreshes itself, a tapped key owes an answer.
  for (const failure of ["htmx:sendError", "htmx:timeout", "htmx:responseError"]) {
    addEventListener(failure, ({ target }) => target instanceof HTMLButtonElement && showTrouble());
  }
  on("click", "button[hx-get]", () => {
    one("#trouble").hidden = true;
  });
}
