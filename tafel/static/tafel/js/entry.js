// The entry form: its faces, and showing what it would write while the table taps.
import { all, book, one, remember, say, signed, write } from "./dom.js";
import { attempt, checkPlays, dealOf, doubled, outcomeOf, preview, readPlay, shares, stagesOf, valueOf } from "./preview.js";
import { Pad } from "./pad.js";

export class Entry {
  // `turn` gives the game being entered. `onLine` takes it; without it the form is simply sent.
  constructor(form, table, { turn, onLine, onInput }) {
    Object.assign(this, { form, table, turn, onInput });
    this.face = one(".calculator:not([hidden])", form) ? "calculator" : one(".ramsch:not([hidden])", form) ? "ramsch" : "pad";
    this.refused = one(".reason p", form).textContent;
    this.outcome = form.dataset.outcome || "won"; // what a correction had, until told otherwise
    this.pad = new Pad(this);
    form.addEventListener("input", ({ target }) => this.changed(target));
    form.addEventListener("click", (event) => {
      const face = event.target.closest("[data-face]")?.dataset.face;
      if (!face) return;
      event.preventDefault();
      this.turnTo(face);
      if (onLine && face !== "ramsch" && !this.deal.ramschRound) remember("face", face);
    });
    form.addEventListener("submit", (event) => {
      const fields = this.fields;
      if (event.submitter?.name) fields.append(event.submitter.name, event.submitter.value);
      const [line, refusal] = attempt(() => preview(fields, table, turn()));
      if (refusal || onLine) event.preventDefault();
      if (this.justEntered) return; // the second half of a double tap
      if (refusal) this.refuse(refusal);
      else onLine?.(line, fields);
    });
  }

  get fields() {
    const fields = new URLSearchParams(new FormData(this.form));
    for (const name of ["csrfmiddlewaretoken", "uid", "no", "after"]) fields.delete(name);
    return fields;
  }

  get deal() {
    return dealOf(this.fields, this.table, this.turn());
  }

  get blank() {
    return [...this.fields].every(([name, value]) => !value || name === "game" || name === "ramsch");
  }

  field(name, value) {
    return one(`[name="${name}"]${value ? `[value="${value}"]` : ""}:enabled`, this.form);
  }

  // The seat stays chosen from face to face.
  turnTo(face) {
    const seat = this.face === "pad" ? this.pad.seat : this.fields.get("declarer");
    const fromRamsch = this.face === "ramsch";
    this.face = face;
    for (const part of all("[data-faces]", this.form)) {
      part.hidden = part.disabled = !part.dataset.faces.split(" ").includes(face);
    }
    for (const input of all("[name=declarer]", this.form)) {
      input.type = face === "ramsch" ? "checkbox" : "radio";
      input.checked = input.value === seat;
    }
    if (fromRamsch && face === "pad") this.field("ramsch").checked = true;
    this.pad.choose(seat);
    this.refused = "";
    this.draw();
  }

  clear(face = this.face) {
    this.restore(new URLSearchParams());
    one(".unfold input", this.form).checked = false;
    this.face = "";
    this.turnTo(face);
  }

  // After a line is entered, a second tap on the same key says nothing new.
  entered(face) {
    this.clear(face);
    this.justEntered = setTimeout(() => (this.justEntered = 0), 500);
  }

  restore(fields) {
    for (const input of all("[name]:not(button, [type=hidden])", this.form)) {
      if (/radio|checkbox/.test(input.type)) input.checked = fields.getAll(input.name).includes(input.value);
      else if (!input.options || fields.has(input.name) || !input.options[0].value) input.value = fields.get(input.name) ?? "";
    }
  }

  changed(input) {
    clearTimeout(this.justEntered);
    this.justEntered = 0;
    this.refused = "";
    if (this.face === "calculator") this.tidy(input);
    if (this.face === "pad") this.pad.offerBonuses(input);
    this.onInput?.();
    this.draw();
  }

  // Keeps the keys from contradicting each other.
  tidy(input) {
    if (input.name === "side") all("[name=side]", this.form).forEach((each) => (each.checked &&= each === input));
    const [game, ...rest] = (this.fields.get("cell") ?? "").split("-");
    const spitzen = this.field("spitzen");
    if (input.name === "cell" && !(rest[0] === "4" && book.mostSpitzen[game] > 4)) spitzen.value = "";
    if (input === spitzen && spitzen.value && game in book.bases) this.field("cell", `${game}-4`).checked = true;
    if (game && !(game in book.bases)) {
      // A Null's Hand and ouvert are cells of their own.
      const stages = ["hand", "ouvert"].filter((stage) => rest.includes(stage) || this.field(stage).checked);
      if (game === "null") this.field("cell", [game, ...stages].join("-")).checked = true;
      this.field("hand").checked = this.field("ouvert").checked = false;
    }
  }

  refuse(refusal) {
    this.refused = refusal.message;
    this.draw();
  }

  draw() {
    const { form, table, fields, deal } = this;
    let [line, refusal] = attempt(() => preview(fields, table, this.turn()));
    let said = line?.said ?? "";
    if (this.face === "calculator") [line, refusal, said] = this.drawCalculator(fields, deal);
    one(".hint", form).hidden = true;
    if (this.face === "pad") said = this.pad.hint(line);
    // Often it is the dealer who is wrong, not the game.
    for (const offer of all(".dealt", form)) offer.hidden = !fields.get("dealer") && !refusal?.sitsOut;

    for (const seat of all(".seat", form)) {
      const number = line?.points[seat.dataset.seat];
      seat.classList.toggle("out", deal.out.includes(Number(seat.dataset.seat)));
      write(one("[data-role]", seat), table.deals[deal.dealer].roles[seat.dataset.seat]);
      write(one("b", seat), number ? signed(number) : "");
    }
    const reason = this.refused || (refusal?.early ? refusal.message : "");
    one(".reason", form).hidden = !reason;
    write(one(".reason p", form), reason);
    write(one("output", form), said || this.remark || "");
  }

  drawCalculator(fields, deal) {
    const { form, table } = this;
    const [play, impossible] = attempt(() => readPlay(fields));
    const stages = stagesOf(fields, play?.augen ?? null);
    for (const stage of Object.keys(book.stages)) this.field(stage).parentNode.classList.toggle("implied", stages.includes(stage));
    const most = Number(fields.get("spitzen")) || 4;
    write(one(".spitzen :last-child", form), most);
    for (const input of all(".grid [name=cell]", form)) {
      const [game, row] = input.value.split("-");
      if (!(game in book.bases)) continue;
      const spitzen = row === "4" ? most : Number(row);
      write(one("b", input.parentNode), spitzen > book.mostSpitzen[game] ? "–" : valueOf(game, spitzen, stages));
    }

    const { value, said } = play ? doubled(play, deal.bock) : {};
    for (const key of all("[name=outcome]", form)) {
      const [kind, never] = play ? attempt(() => outcomeOf(play, key.value)) : [];
      const [own, others] = kind ? shares(table, kind, value) : [];
      const overbid = key.value === "won" && play?.overbid;
      key.className = `key ${never ? "impossible" : key.value === "lost" || overbid ? "lose" : "win"}`;
      key.classList.toggle("stored", key.value === form.dataset.outcome);
      write(one("span", key), say(overbid ? "overbid_key" : key.value));
      write(one("b", key), !kind ? "" : own ? signed(own) : say("each", { n: signed(others) }));
    }

    const [, sitsOut] = attempt(() => checkPlays(fields.getAll("declarer").map(Number), table, deal));
    fields.set("outcome", (play?.made ?? this.outcome === "won") ? "won" : "lost");
    const [line] = attempt(() => preview(fields, table, this.turn()));
    return [line, sitsOut ?? impossible, said];
  }
}
