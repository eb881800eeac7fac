// Keeping the screen on. It needs https, and Safari grants it only after a tap, anew on each page.
import { cookie, on, remember } from "../browser/dom.js";

/** @param {(isAwake: boolean) => void} report told the true state, whenever it changes */
export function keepAwake(report) {
  if (!navigator.wakeLock) return;
  /** @type {Promise<WakeLockSentinel | null>} */
  let held = Promise.resolve(null);

  /** @param {WakeLockSentinel | null} lock @returns {Promise<WakeLockSentinel | null>} */
  async function renewed(lock) {
    const isWanted = cookie("awake") === "true" && !document.hidden;
    if (lock && !lock.released) {
      if (!isWanted) await lock.release();
      return lock;
    }
    const fresh = isWanted ? await navigator.wakeLock.request().catch(() => null) : null;
    fresh?.addEventListener("release", () => report(false));
    report(Boolean(fresh));
    return fresh;
  }

  function renew() {
    held = held.then(renewed);
  }

  on("click", "#awake input", (box) =>
    remember("awake", String(/** @type {HTMLInputElement} */ (box).checked)),
  );
  // A tap on the label goes on to its box. A lock granted in between would tick it, and the tap untick it.
  on("click", "*", (tapped) => {
    if (tapped.id !== "awake") renew();
  });
  document.addEventListener("visibilitychange", renew); // hiding the page ends the lock
  renew();
}
