// The start page names the games that wait on this phone, and sends them. A question about them is
// left to their Tafel, which can ask it.
import { one } from "../browser/dom.js";
import { fillWith, html } from "../browser/markup.js";
import { say } from "../skat/book.js";
import { courier, send } from "../tafel/courier.js";
import { delivered, isForLater, nextParcel, tried, whatNext } from "../tafel/exchange.js";
import { numbersTold } from "../tafel/list.js";
import { allOutboxes } from "../tafel/outbox.js";
import { stale } from "./live.js";

/**
 * @typedef {import("../tafel/outbox.js").Outbox} Outbox
 * @typedef {{url: string, names: Table["names"]}} Written a Partie that this phone can write
 * @typedef {"sending" | "sent" | "held" | "no_link"} Fate
 * @typedef {Written & {lines: Outgoing[], fate: Fate, refused?: string}} Report
 */

/** @param {Record<string, Written>} written by permanent id */
export function sendWaiting(written) {
  /** @type {Map<string, Report>} */
  const reports = new Map();

  /** @param {Outbox} outbox @param {Report} report */
  function tell(outbox, report) {
    reports.set(outbox.id, report);
    fillWith(one("#waiting"), [...reports.values()].map(note));
  }

  /** @param {Outbox} outbox @param {Written} partie */
  function deliver(outbox, partie) {
    const report = { ...partie, lines: outbox.read(), refused: "" };
    tell(outbox, { ...report, fate: "sending" });
    courier(async () => {
      const parcel = nextParcel(outbox.read(), null, Date.now());
      outbox.write(tried(outbox.read(), parcel));
      const reply = await send(partie.url, 0, parcel);
      outbox.write(delivered(outbox.read(), parcel, reply));
      // A take-back that is refused leaves the outbox, so its reason is told here.
      if (parcel?.withdrawn && reply.reason && !isForLater(reply)) report.refused = reply.reason;
      const next = whatNext({ outbox: outbox.read() }, parcel, reply);
      if (next !== "done") return next;
      tell(outbox, { ...report, fate: reply.status === 200 && !reply.question ? "sent" : "held" });
      stale();
      return next;
    })();
  }

  /** The link was replaced, or the cookie is gone. @param {Outbox} outbox */
  async function askForLink(outbox) {
    const url = `/t/${outbox.id}/`; // the link to watch, unless that was replaced too
    const { tafel, exists } = await send(url, 0, null);
    const lines = outbox.read();
    if (tafel) tell(outbox, { url, names: tafel.table.names, lines, fate: "no_link" });
    if (exists) {
      const names = Object.assign({}, ...lines.map((line) => (line.withdrawn ? {} : line.names)));
      tell(outbox, { url: "", names, lines, fate: "no_link" });
    }
  }

  function start() {
    reports.clear();
    fillWith(one("#waiting"), "");
    for (const outbox of allOutboxes()) {
      if (written[outbox.id]) deliver(outbox, written[outbox.id]);
      else askForLink(outbox);
    }
  }

  start();
  addEventListener("pageshow", ({ persisted }) => persisted && start());
}

/** @param {Report} report */
function note({ url, names, lines, fate, refused }) {
  const games = lines.map((line) =>
    line.withdrawn ? say(line.back ? "put_back" : "take_back") : numbersTold(line, { names }),
  );
  const said = refused || say(fate, { games: games.join(" · ") });
  if (fate === "sent" && !refused) return html`<p class="note">${said}</p>`;
  if (!url) return html`<p class="note refusal">${said}</p>`;
  return html`<p class="note refusal">${said} <a href="${url}">${say("to_tafel")}</a></p>`;
}
