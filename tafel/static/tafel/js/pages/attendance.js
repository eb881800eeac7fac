// Who is here today. The order of the taps is the order of the seats, which tick boxes cannot send.
import { all, data, on, one, write } from "../browser/dom.js";

export function takeAttendance() {
  /** @type {string[]} */
  let seated = data("seated") ?? [];

  function draw() {
    for (const box of /** @type {HTMLInputElement[]} */ (all(".attendance [name=player]"))) {
      box.checked = seated.includes(box.value);
      write(one("b", box.parentElement ?? box), box.checked ? seated.indexOf(box.value) + 1 : "");
    }
  }

  on("change", ".attendance [name=player]", (element) => {
    const { value, checked } = /** @type {HTMLInputElement} */ (element);
    seated = checked ? [...seated, value] : seated.filter((name) => name !== value);
    draw();
  });
  addEventListener("htmx:configRequest", (event) => {
    const { elt, parameters } = /** @type {CustomEvent} */ (event).detail;
    if (elt.matches(".attendance")) parameters.player = seated;
  });
  for (const event of ["htmx:afterSwap", "pageshow"]) addEventListener(event, () => setTimeout(draw));

  on("click", "[data-join]", ({ dataset }) => {
    /** @type {HTMLInputElement} */ (one("[name=join]")).value = dataset.join ?? "";
  });
}
