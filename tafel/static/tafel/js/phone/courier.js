// All talk with the server: one request at a time, so that steps arrive in order.
import { cookie } from "../browser/dom.js";

const PATIENCE = 8000;
const RETRY = 2000;

/**
 * @param {string} url the Tafel's
 * @param {number} since the version that the page shows
 * @param {Parcel | null} parcel
 * @returns {Promise<Reply>}
 */
export async function send(url, since, parcel) {
  const request = () =>
    fetch(`${url}sync?since=${since}`, {
      signal: AbortSignal.timeout(PATIENCE),
      headers: {
        Accept: "application/json",
        "Content-Type": "application/json",
        "X-CSRFToken": cookie("csrftoken"),
      },
      ...(parcel && { method: "POST", body: JSON.stringify(parcel) }),
    });
  try {
    let response = await request();
    if (response.status === 403) response = await request(); // the refusal brought a new CSRF cookie
    return { ...(await response.json()), status: response.status }; // a proxy's or a hotspot's page fails here
  } catch {
    return { status: 0 };
  }
}

/**
 * Adds to a 404 whether the Partie is deleted, or only its link replaced.
 * @param {string} id the Partie's permanent id @param {Reply} reply @returns {Promise<Reply>}
 */
export async function explained(id, reply) {
  if (reply.status !== 404) return reply;
  const { status, exists } = await send(`/t/${id}/`, 0, null);
  if (status !== 200 && status !== 404) return { status: 0 };
  return { ...reply, deleted: status === 404 && !exists };
}

/** Whether the server answers right now: a stream takes a while to notice that it is dead. @returns {Promise<boolean>} */
export function isReachable() {
  return fetch("/healthz", { signal: AbortSignal.timeout(PATIENCE / 2) }).then(
    ({ ok }) => ok,
    () => false,
  );
}

/**
 * @param {() => Promise<"done" | "more" | "later">} trip one request
 * @returns {() => Promise<void>} makes trips until all is done, or has to wait; during one, it orders another
 */
export function courier(trip) {
  /** @type {Promise<void> | null} */
  let underWay = null;
  let isWanted = false;
  let retry = 0;

  async function travel() {
    clearTimeout(retry);
    while (isWanted) {
      isWanted = false;
      const outcome = await trip();
      if (outcome === "more") isWanted = true;
      if (outcome === "later") {
        retry = setTimeout(run, RETRY);
        return;
      }
    }
  }

  function run() {
    isWanted = true;
    underWay ??= travel().finally(() => {
      underWay = null;
    });
    return underWay;
  }
  return run;
}
