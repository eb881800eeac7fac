// The parts of the Tafel that the script writes itself. `parts/board.html` has the same rows for a page with no script.
import { classes, html } from "../browser/markup.js";
import { figure, say, signed } from "../skat/book.js";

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
