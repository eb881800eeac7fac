// A key that changes the screen is covered for a moment, so that a second tap meets nothing. See shield.css.

/** @param {Element} key */
export function shield(key) {
  const { top, left, width, height } = key.getBoundingClientRect();
  const cover = document.body.appendChild(document.createElement("div"));
  cover.className = "shield";
  Object.assign(cover.style, {
    top: `${top}px`,
    left: `${left}px`,
    width: `${width}px`,
    height: `${height}px`,
  });
  cover.addEventListener("animationend", () => cover.remove());
}
