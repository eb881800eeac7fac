import { equal } from "node:assert/strict";
import { it } from "node:test";
import { classes, fillWith, html } from "../../tafel/static/tafel/js/browser/markup.js";

function drawn(content) {
  const element = {};
  fillWith(element, content);
  return element.innerHTML;
}

it("keeps a name as text, in an attribute too", () => {
  const name = '<i>"A&B"';
  const safe = "&#60;i&#62;&#34;A&#38;B&#34;";
  equal(drawn(html`<b title="${name}">${name}</b>`), `<b title="${safe}">${safe}</b>`);
  equal(drawn(name), safe);
});

it("nests markup and lists without escaping twice", () => {
  equal(
    drawn(html`<tr>${["A&B", "C"].map((name) => html`<td>${name}</td>`)}</tr>`),
    "<tr><td>A&#38;B</td><td>C</td></tr>",
  );
});

it("writes a total of 0, and nothing for what is absent", () => {
  equal(drawn(html`${0}${false}${null}${undefined}`), "0");
});

it("leaves unchanged markup alone", () => {
  const element = {};
  fillWith(element, "Anna");
  element.innerHTML = "untouched";
  fillWith(element, "Anna");
  equal(element.innerHTML, "untouched");
  fillWith(element, "Bernd");
  equal(element.innerHTML, "Bernd");
});

it("names the classes that apply", () => {
  equal(classes({ out: true, struck: false, minus: 1 }), "out minus");
});
