// The page's own number pad: nothing depends on the phone's keyboard.
import { all, book, figure, one, say, signed, write } from "./dom.js";
import { attempt, shares, wholeNumber } from "./preview.js";

const numberIn = (input) => attempt(() => wholeNumber(input.value))[0];
const seatOf = (input) => input.closest(".seat").dataset.seat;

export class Pad {
  constructor(entry) {
    const { form } = entry;
    this.entry = entry;
    this.inputs = all("[name^=points_]", form);
    this.offered = new Set(); // bonuses that were filled in, not typed
    for (const input of [...this.inputs, ...all("[data-padded]", form)]) input.inputMode = "none";
    for (const input of this.inputs) input.addEventListener("focus", () => this.choose(seatOf(input)));
    this.choose(this.inputs.filter(numberIn).sort((a, b) => numberIn(a) - numberIn(b)).map(seatOf)[0]);
    this.loser = this.inputs.find((input) => numberIn(input) < 0);
    const [, bonus] = shares(entry.table, "lost", 0);
    if (this.loser) this.offered = new Set(this.inputs.filter((input) => numberIn(input) === bonus));

    one(".pad", form)?.addEventListener("click", ({ target }) => {
      const key = target.closest("button");
      if (key) this.press(key.value);
    });
    one(".hint", form).addEventListener("click", () => {
      const [input, number] = this.suggestion;
      input.value = figure(number);
      input.focus();
      entry.changed(input);
    });
  }

  choose(seat) {
    // The first digit replaces what stands in a field that was just chosen; "-" if ± came before it.
    if (seat !== this.seat) this.fresh = true;
    this.seat = seat;
    for (const input of this.inputs) input.parentNode.classList.toggle("active", seatOf(input) === seat);
  }

  press(key) {
    const { entry } = this;
    const input = entry.field(entry.face === "ramsch" ? "augen" : `points_${this.seat}`);
    if (!input) return entry.refuse({ message: book.reasons.declarer });
    let minus = /[-−]/.test(input.value);
    let digits = input.value.replace(/\D/g, "");
    if (key === "-") minus = !minus;
    else if (key === "Backspace") [digits, minus] = [digits.slice(0, -1), minus && digits !== ""];
    else if (this.fresh && digits && entry.face === "pad") [digits, minus] = [key, this.fresh === "-"];
    else digits = digits.replace(/^0$/, "") + key;
    this.fresh = key === "-" && this.fresh && (this.fresh === "-" || "-");
    input.value = (minus ? "−" : "") + digits.slice(0, 7);
    entry.changed(input);
  }

  // In a tournament a minus brings the others' bonuses along. Typed ones are never touched.
  offerBonuses(changed) {
    const { table, deal, fields } = this.entry;
    this.offered.delete(changed);
    if (!table.bonus || (this.inputs.includes(changed) && !(numberIn(changed) < 0) && changed !== this.loser)) return;
    for (const input of this.offered) input.value = "";
    this.offered.clear();
    const losers = this.inputs.filter((input) => numberIn(input) < 0);
    this.loser = losers[0];
    if (losers.length !== 1 || fields.has("ramsch")) return;
    const [, opponent, out] = shares(table, "lost", 0);
    for (const input of this.inputs.filter((each) => !each.value)) {
      input.value = (deal.out.includes(Number(seatOf(input))) ? out : opponent) || "";
      this.offered.add(input);
    }
  }

  // A tournament number that no game gives is taken, but asked about.
  hint(line) {
    const { table, deal, fields, form } = this.entry;
    const [seat] = line?.declarers ?? [];
    const number = line?.points[seat];
    const possible = (wanted) =>
      [...book.bids, ...Object.values(book.fixed)].some((value) =>
        table.doublings.some((times) =>
          ["won", "lost", "lostHand"].some((kind) => shares(table, kind, value * times * deal.bock)[0] === wanted),
        ),
      );
    const odd = table.bonus && Math.abs(number) > 9 && !fields.has("ramsch") && !possible(number);
    const meant = number + Math.sign(number) * table.bonus;
    const key = one(".hint", form);
    key.hidden = !(odd && possible(meant));
    this.suggestion = [this.entry.field(`points_${seat}`), meant];
    write(key, `${figure(meant)}?`);
    return odd ? say("no_such_game", { n: signed(number) }) : "";
  }
}
