// The rows of the question that shows two phones' lists side by side.
import { classes, html } from "../browser/markup.js";
import { say } from "../skat/book.js";

const EVENING = 12 * 60 * 60 * 1000;

/** A game in both lists, and what the table says it is. @param {QuestionRow} row @param {number[]} slots @param {WaitingStep[]} mends that wait for its line */
export function questionRow({ no, saved, waiting, becomes, index = 0, choices = [] }, slots, mends) {
  /** @param {QuestionRow["saved"]} line */
  const side = (line) =>
    line
      ? html`<td><b>${line.numbers}</b> <small>${line.game}</small>${line.at && timeOf(line.at)}</td>`
      : html`<td>–</td>`;
  const look = classes({ twins: saved && waiting, dropped: !no });
  const remarks = [becomes, ...mends.map(({ label }) => say("afterwards", { step: label }))]
    .filter(Boolean)
    .map((remark) => html`<p>${remark}</p>`);
  const more =
    (remarks.length > 0 || choices.length > 0) &&
    html`<tr><td colspan="3">${remarks}${slotChoice(choices, index, slots[index], waiting?.numbers ?? "")}</td></tr>`;
  return html`<tbody class="${look}"><tr><th scope="row">${no || "×"}</th>${side(saved)}${side(waiting)}</tr>${more}</tbody>`;
}

/** By this phone's clock, and with the day unless it is this evening. @param {string} at */
function timeOf(at) {
  const then = new Date(at);
  const day = Date.now() - then.getTime() > EVENING ? "numeric" : undefined;
  const said = then.toLocaleString(document.documentElement.lang, {
    day,
    month: day,
    hour: "2-digit",
    minute: "2-digit",
  });
  return html`<small><time datetime="${at}">${say("entered_at", { time: said })}</time></small>`;
}

/** A few choices are keys, many are a list. @param {[number, string][]} choices @param {number} index @param {number} chosen @param {string} label */
function slotChoice(choices, index, chosen, label) {
  if (choices.length <= 4) {
    return choices.map(
      ([slot, text]) =>
        html`<label class="key"><input type="radio" name="slot${index}" value="${slot}" data-slot="${index}" ${slot === chosen && "checked"}>${text}</label>`,
    );
  }
  const options = choices.map(
    ([slot, text]) => html`<option value="${slot}" ${slot === chosen && "selected"}>${text}</option>`,
  );
  return html`<select data-slot="${index}" aria-label="${label}">${options}</select>`;
}
