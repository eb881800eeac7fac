// The parts of the Tafel that the script writes itself. `parts/board.html` has the same rows for a page with no script.
import { classes, html } from "../browser/markup.js";
import { figure, say, signed } from "../skat/book.js";

const EVENING = 12 * 60 * 60 * 1000;

/** @param {import("./board.js").Column} column @param {{enters: boolean, showsRoles: boolean}} page */
export function columnHead({ seat, name, short, total, role, leads }, { enters, showsRoles }) {
  const look = classes({ leads, minus: total < 0, long: figure(total).length > 4 });
  const instead = short !== name && html`<span class="name short" aria-hidden="true">${short}</span>`;
  const inside = html`<span class="name">${name}</span>${instead} <b class="${look}" data-total>${figure(total)}</b>`;
  const head = enters ? html`<button type="button" data-declarer="${seat}">${inside}</button>` : inside;
  const breakable = role.replace("hand", "\u00adhand");
  const mark = leads && html`<span class="unseen">${say("leads")}</span>`;
  return html`<th scope="col" class="p${seat}">${head}${mark}${showsRoles && html`<small>${breakable}</small>`}</th>`;
}

/** @param {import("./board.js").BoardRow} row @param {string} url the Tafel's */
export function boardRow({ line, no, endsRound, begins, notes, cells }, url) {
  const look = classes({ struck: line.struck, "ends-round": endsRound });
  const number = line.struck ? html`<span class="unseen">${say("deleted")}</span>` : no;
  const suit =
    line.suit && html`<svg class="suit ${line.suit}" aria-hidden="true"><use href="#${line.suit}"/></svg> `;
  const below = notes.length > 0 && html` <small>${notes.join(", ")}</small>`;
  const words = html`<span class="no">${number}</span> <span>${suit}${line.title}${below}</span>`;
  const head = html`<a href="${url}games/${line.uid}">${words}</a>`;
  const above = begins && html`<tr class="begins"><td>${begins}</td></tr>`;
  return html`${above}<tr id="g${line.uid}" class="${look}"><th scope="row">${head}</th>${cells.map(boardCell)}</tr>`;
}

/** @param {import("./board.js").Cell} cell */
function boardCell({ number, total, out, plays }) {
  const running = total !== null && html` <i>${figure(total)}</i>`;
  const inside = number
    ? html`<b class="${number < 0 && "minus"}">${signed(number)}</b>${running}`
    : plays && html`<i>${say("plays")}</i>`;
  return html`<td class="${out && "out"}">${inside}</td>`;
}

/** @param {{rank: number, seat: number, total: number}[]} places @param {Table} table */
export function finalPlaces(places, table) {
  return places.map(
    ({ rank, seat, total }) =>
      html`<li class="p${seat}">${rank}. <span class="dot">${table.names[seat]}</span> <b>${figure(total)}</b></li>`,
  );
}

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
