// The Tafel's page. It holds the one state: every tap and every reply makes a new one, which is then drawn.
import { keepForTab, keptForTab } from "../browser/session.js";
import { follow } from "../browser/stream.js";
import { draftOf } from "../entry/fields.js";
import { begunAfter, opened } from "./actions.js";
import { keepAwake } from "./awake.js";
import { dropCopy, keepCopy, keptCopy } from "./copy.js";
import { courier, explained, send } from "./courier.js";
import { draw } from "./draw.js";
import { isForLater, nextParcel, replied, tried, whatNext } from "./exchange.js";
import { listenToTafel } from "./input.js";
import { nextTurn } from "./list.js";
import { Outbox } from "./outbox.js";

/**
 * @typedef {object} Sent what the server puts into the page
 * @property {string} url
 * @property {string} id
 * @property {boolean} writer
 * @property {Face} face
 * @property {Tafel} tafel
 * @property {string} fields of a plain form that was refused
 * @property {string} reason
 */

/** @param {Sent} sent */
export async function startTafel(sent) {
  const { url, id, writer } = sent;
  const outbox = new Outbox(id);
  let state = firstState(sent, writer ? outbox.read() : []);

  /** @param {(state: State) => State} action */
  function change(action) {
    const before = state;
    const current = writer ? outbox.read() : state.outbox;
    state = action({ ...state, outbox: current });
    if (state.outbox !== current) outbox.write(state.outbox);
    state = { ...state, stored: outbox.stored };
    draw(state, before);
    if (state.draft !== before.draft) keepForTab(url, { draft: state.draft, begun: begunAfter(state) });
    if (state.takenBack !== before.takenBack) keepForTab(`${url}taken-back`, state.takenBack);
    if (state.tafel !== before.tafel) keepCopy(url, state.tafel);
  }

  /** @returns {Promise<"done" | "more" | "later">} */
  async function trip() {
    const parcel = writer ? nextParcel(outbox.read(), state.answer, Date.now()) : null;
    change((now) => ({ ...now, outbox: tried(now.outbox, parcel) }));
    const reply = await explained(id, await send(url, state.tafel.version, parcel));
    change((now) => replied(now, parcel, reply));
    const isShutOut = reply.status === 404 && !writer;
    if (reply.deleted || isShutOut) await dropCopy(url, state.tafel);
    const isEnded = isShutOut || (reply.deleted && !state.outbox.length);
    const isUpgraded = state.tafel.build !== sent.tafel.build && state.stored;
    if (isEnded || isUpgraded) location.reload();
    // Safari may clear a site's storage after a week, and waiting lines with it.
    if (parcel && isForLater(reply)) navigator.storage?.persist?.();
    return whatNext(state, parcel, reply);
  }

  /** @param {number} [version] */
  function onNews(version) {
    const shown = state.question?.version ?? state.tafel.version;
    if (version !== shown || !state.online) sync();
  }

  const sync = courier(trip);
  draw(state);
  listenToTafel({ id, now: () => state, change, sync });
  keepAwake((awake) => change((now) => ({ ...now, awake })));
  addEventListener("storage", sync);
  // Safari resets the form of a page that it brings back, after this event.
  addEventListener("pageshow", () => setTimeout(() => draw(state)));
  addEventListener("beforeunload", (event) => !state.stored && state.outbox.length && event.preventDefault());
  // A preference in the address has been noted, and must not override a later one on reloading.
  if (location.search || sent.reason) history.replaceState(null, "", url);

  // With no connection the page is as old as its last load, and the kept lines are newer.
  const kept = await keptCopy(url, sent.tafel);
  if (kept && kept.version > state.tafel.version)
    change((now) => replied(now, null, { status: 200, tafel: kept }));
  else keepCopy(url, state.tafel);
  follow(url, onNews, () => state.link !== "good");
  if (state.outbox.length) sync();
}

/** @param {Sent} sent @param {Outgoing[]} outbox @returns {State} */
function firstState(sent, outbox) {
  const { url, face, tafel, fields, reason } = sent;
  const takenBack = keptForTab(`${url}taken-back`) ?? [];
  const state = {
    ...opened(sent, outbox),
    takenBack,
    online: navigator.onLine,
    notice: fields ? "" : reason,
  };
  if (fields) {
    const form = new URLSearchParams(fields);
    const draft = draftOf(form, face, tafel.table, nextTurn(state).deal);
    return { ...state, draft: { ...draft, refused: reason }, begun: form.get("after") };
  }
  const { draft, begun = null } = keptForTab(url) ?? {};
  return draft?.open ? { ...state, draft: { ...state.draft, ...draft }, begun } : state;
}
