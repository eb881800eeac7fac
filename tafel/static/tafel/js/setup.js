// The form for a new Partie and its rules. Without this script the same buttons ask the server.
import { all, data, one } from "./dom.js";

const form = one(".setup");
const players = all("[name=player]");
const tournament = one("[type=checkbox][name=scoring]");
const otherWay = one("select[name=scoring]");

function markUsedNames() {
  const seated = players.map((input) => input.value.trim());
  for (const chip of all("[data-name]")) chip.hidden = seated.includes(chip.textContent);
}

form.addEventListener("click", (event) => {
  const button = event.target.closest("[name=up], [name=preset], [data-name]");
  if (!button) return;
  event.preventDefault();
  if (button.name === "up") {
    const [above, below] = players.slice(button.value - 1);
    [above.value, below.value] = [below.value, above.value];
  } else if (button.name === "preset") {
    const preset = data("presets")[button.value];
    for (const box of all("[type=checkbox]", form)) box.checked = preset[box.name] === box.value;
    otherWay.value = form.elements.bock_from_value.value = "";
    for (const each of all("[name=preset]")) each.classList.toggle("on", each === button);
  } else {
    const free = players.find((input) => !input.value.trim());
    if (free) free.value = button.textContent;
  }
  markUsedNames();
});

form.addEventListener("input", ({ target }) => {
  if (target === tournament) otherWay.value = "";
  if (target === otherWay && otherWay.value) tournament.checked = false;
  if (target.name !== "player") for (const each of all("[name=preset]")) each.classList.remove("on");
  markUsedNames();
});

// Enter goes on to the next name, and starts the Partie from an empty field.
form.addEventListener("keydown", (event) => {
  const next = players[players.indexOf(event.target) + 1];
  if (event.key !== "Enter" || event.target.name !== "player" || !event.target.value || !next) return;
  event.preventDefault();
  next.focus();
});

markUsedNames();
