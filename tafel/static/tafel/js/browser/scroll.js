// Keeps a key under the finger on a page that scrolls, when something above it folds or unfolds.

/**
 * The page scrolls by what the key would move. Where it is at its top already, `--slack` fills the gap.
 * @param {Element} key
 * @param {HTMLElement} box around the key, whose styles use `--slack`
 * @param {() => void} change
 */
export function holdStill(key, box, change) {
  const top = () => key.getBoundingClientRect().top;
  const before = top();
  box.style.setProperty("--slack", "0px");
  change();
  scrollBy({ top: top() - before, behavior: "instant" });
  box.style.setProperty("--slack", `${Math.max(0, before - top())}px`);
}
