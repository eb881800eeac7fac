// A key that changes the screen is covered for a moment, so that a second tap meets nothing. See shield.css.

/** A sheet lies above all else, and may be gone after the tap, so it and the page each get a cover. @param {Element} key */
export function shield(key) {
  const { top, left, width, height } = key.getBoundingClientRect();
  for (const layer of [document.body, key.closest("dialog")]) {
    if (!layer) continue;
    const cover = layer.appendChild(document.createElement("div"));
    cover.className = "shield";
    Object.assign(cover.style, {
      top: `${top}px`,
      left: `${left}px`,
      width: `${width}px`,
      height: `${height}px`,
    });
    cover.addEventListener("animationend", () => cover.remove());
  }
}
