// The entry by keyboard. The keys are listed on the help page.
import { all, one } from "./dom.js";

const STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

export function listen(area, current) {
  area.focus({ preventScroll: true });
  area.addEventListener("keydown", (event) => {
    const entry = current();
    if (entry && !event.ctrlKey && !event.metaKey && !event.altKey && press(entry, event)) event.preventDefault();
  });
}

function press(entry, { key, target, shiftKey }) {
  const { form } = entry;
  if (key === "Escape") {
    entry.clear();
    entry.changed(form);
    form.closest("[tabindex]").focus();
    return true;
  }
  if (target.matches("select, .figures input")) return false;
  if (key === "?") return one("[data-help]", form)?.click() ?? true;
  if (key === "Enter") {
    if (target.matches("a, button:not(.pad *)")) return false;
    const undecided = entry.face === "calculator" && !entry.fields.get("augen");
    form.requestSubmit(shiftKey || undecided ? entry.field("outcome", shiftKey ? "lost" : entry.outcome) : null);
    return true;
  }
  if (key in STEPS) return move(entry, target, ...STEPS[key]);
  if (!/^([\d-]|Backspace)$/.test(key) || !entry.pad.inputs.length) return false;
  if (target.matches("[name^=points_]")) return false; // a field takes its own keys
  if (entry.face === "calculator") {
    entry.turnTo("pad");
    (entry.field(`points_${entry.pad.seat}`) ?? form.closest("[tabindex]")).focus();
  }
  entry.pad.press(key);
  return true;
}

function move(entry, target, across, down) {
  const seats = all(".seat input:enabled", entry.form);
  const cells = all(".grid input", entry.form); // column by column, four in each
  const cell = cells.indexOf(target);
  let next;
  if (cell >= 0) {
    const row = (cell % 4) + down;
    next = row < 0 ? (seats.find((seat) => seat.checked) ?? seats[0]) : row < 4 && cells[cell + down + 4 * across];
  } else if (across) {
    const chosen = seats.findIndex((seat) => seat === target || seat.parentNode.matches(".active") || seat.checked);
    next = seats.at(chosen < 0 ? Math.min(across, 0) : (chosen + across) % seats.length);
  } else if (down > 0) {
    if (entry.face !== "calculator") entry.turnTo("calculator");
    next = cells.find((each) => each.checked) ?? cells[0];
  }
  if (!next) return cell >= 0;
  next.focus();
  if (next.type === "radio") next.click();
  else if (next.type === "text") next.select();
  return true;
}
