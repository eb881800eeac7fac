import { deepEqual, equal, match } from "node:assert/strict";
import { describe, it } from "node:test";
import { withSpitzen } from "../../tafel/static/tafel/js/entry/draft.js";
import { keyed } from "../../tafel/static/tafel/js/entry/keyboard.js";
import { cellValue } from "../../tafel/static/tafel/js/entry/view.js";
import { allowsRamsch } from "../../tafel/static/tafel/js/skat/line.js";
import { ALL_PASSED, ANNA, BERND, CLARA, DIETER, Entry, firstDeal, LOST, tables, WON } from "./talk.js";

describe("the grid", () => {
  it("says the Augen and the bid, which may be folded away", () => {
    const { said } = new Entry().tap(BERND, "herz-2").fill({ augen: "60", bid: "24" }).view;
    match(said, /= 30 · 60 Augen · .*24$/);
  });

  it("writes +30 for Herz mit 2, and −60 when it is lost", () => {
    const entry = new Entry().tap(BERND, "herz-2");
    deepEqual(entry.view.outcomes, {
      won: { look: "won", number: "+30" },
      lost: { look: "lost", number: "−60" },
    });
    deepEqual(entry.writes(WON), [0, 30, 0]);
    deepEqual(entry.writes(LOST), [0, -60, 0]);
  });

  it("asks who played, and then what", () => {
    match(new Entry().view.said, /Wer hat gespielt/);
    match(new Entry().tap(BERND).view.said, /Bernd/);
    match(new Entry().tap(BERND).writes(WON), /Was wurde gespielt/);
    equal(new Entry().tap(BERND).view.reason, "");
  });

  it("takes mit or ohne before or after the value, and never assumes it", () => {
    const title = (...taps) => new Entry().tap(BERND, ...taps).finish(WON).line.title;
    equal(title("ohne", "herz-2"), "Herz ohne\u00a02");
    equal(title("herz-2", "ohne"), "Herz ohne\u00a02");
    equal(title("herz-2"), "Herz, 2\u00a0Spitzen");
    equal(title("herz-2", "mit", "mit"), "Herz, 2\u00a0Spitzen");
  });

  it("keeps Hand through a Null tapped by mistake", () => {
    const entry = new Entry().tap(BERND, "hand", "null");
    deepEqual(entry.writes(WON), [0, 35, 0]);
    deepEqual(entry.tap("grand-1").writes(WON), [0, 72, 0]);
  });

  it("makes no Grand ouvert of a Null ouvert", () => {
    deepEqual(new Entry().tap(BERND, "null-ouvert", "grand-1").writes(WON), [0, 48, 0]);
    const reopened = new Entry().open("declarer=2&game=null&ouvert=1&outcome=won");
    deepEqual(reopened.writes(WON), [0, 46, 0]);
    deepEqual(reopened.tap("grand-1").writes(WON), [0, 48, 0]);
  });

  it("shows on each key what the game is worth with Hand and Schneider", () => {
    const { draft, view } = new Entry().tap("hand", "schneider");
    const cells = ["karo-1", "grand-4", "null"];
    deepEqual(
      cells.map((cell) => cellValue(cell, draft, view.stages)),
      ["36", "168", "23"],
    );
  });

  it("has six Spitzen take the last row, where Grand has none", () => {
    const entry = new Entry().tap(BERND, "pik-1");
    entry.draft = withSpitzen(entry.draft, "6");
    deepEqual(entry.writes(WON), [0, 77, 0]);
    equal(cellValue("grand-4", entry.draft, []), "–");
    deepEqual(entry.tap("karo-4").writes(WON), [0, 63, 0]);
    deepEqual(entry.tap("karo-2").writes(WON), [0, 27, 0]);
  });

  it("loses at 60:60", () => {
    const { line } = new Entry().tap(BERND, "herz-2").finish({ name: "augen", value: "60" });
    deepEqual([line.points, line.notes], [{ [BERND]: -60 }, ["60:60"]]);
  });

  it("loses Pik mit 1 at a bid of 50, whichever key is tapped", () => {
    const entry = new Entry().tap(BERND, "pik-1").fill({ bid: "50" });
    deepEqual(entry.view.outcomes.won, { look: "overbid", number: "−110" });
    deepEqual(entry.writes(WON), [0, -110, 0]);
  });

  it("says that Schneider announced needed 90", () => {
    const entry = new Entry().tap(BERND, "herz-2", "schneider_angesagt").fill({ augen: "85" });
    equal(entry.view.outcomes.won.look, "impossible");
    match(entry.writes(WON), /85 Augen.*90/);
  });

  it("hints that ohne cannot take every trick, and takes it all the same", () => {
    const schwarz = new Entry().tap(BERND, "herz-2", "ohne", "schwarz");
    match(schwarz.view.hint, /Stich/);
    deepEqual(schwarz.writes(WON), [0, 50, 0]);
    equal(schwarz.tap("mit").view.hint, "");
    match(new Entry().tap(BERND, "herz-2", "ohne").fill({ augen: "120" }).view.hint, /Stich/);
    equal(new Entry().tap(BERND, "herz-2", "ohne").fill({ augen: "118" }).view.hint, "");
  });

  it("says at once that the dealer sits out, and lets another have dealt", () => {
    const entry = new Entry(tables.four).tap(ANNA);
    match(entry.view.reason, /Anna gibt und setzt aus/);
    equal(entry.view.sitsOut, true);
    deepEqual(entry.fill({ dealer: "3" }).tap("herz-2").writes(WON), [30, 0, 0, 0]);
  });

  it("shows what each opponent writes where the declarer writes nothing", () => {
    match(new Entry(tables.bierlachs).tap(BERND, "herz-2").view.outcomes.won.number, /je −30/);
  });

  it("forgets what was tapped when all pass", () => {
    equal(String(new Entry().tap(BERND, "herz-2").finish(ALL_PASSED).fields), "game=eingepasst");
  });
});

describe("the pad", () => {
  it("takes the sign before or after the digits", () => {
    for (const keys of ["±60", "60±", "6±0", "-60"])
      deepEqual(new Entry().tap(BERND, "pad").type(keys).writes(), [0, -60, 0]);
  });

  it("wants a name before a number", () => {
    match(new Entry().tap("pad").type("3").view.reason, /Wer hat gespielt/);
  });

  it("keeps a loss a loss when 60 is typed over −48", () => {
    deepEqual(new Entry().open("points_2=-48").type("60").writes(), [0, -60, 0]);
    deepEqual(new Entry().open("points_2=-48").type("60±").writes(), [0, 60, 0]);
  });

  it("does so too where the −48 was Kreuz mit 1", () => {
    const entry = new Entry().open("declarer=2&game=kreuz&spitzen=1&outcome=lost").tap("pad");
    deepEqual(entry.numbers, ["", "−48", ""]);
    deepEqual(entry.type("60").writes(), [0, -60, 0]);
  });

  it("erases the sign with the last digit", () => {
    deepEqual(new Entry().open("points_2=-48").type("<<30").writes(), [0, 30, 0]);
  });

  it("says whose field holds a lone minus", () => {
    const entry = new Entry().tap(BERND, "pad").type("30").tap(CLARA).type("<<±");
    match(entry.writes(), /Clara/);
  });

  it("brings a typed number back with its name", () => {
    const entry = new Entry().open(new Entry().tap(CLARA, "pad").type("48").finish().fields);
    deepEqual([entry.draft.face, entry.draft.seats], ["pad", [CLARA]]);
    match(entry.view.said, /Clara/);
  });

  it("takes +31 with a hint, and real games without one", () => {
    const typed = (keys) => new Entry().tap(BERND, "pad").type(keys);
    match(typed("31").view.hint, /\+31/);
    deepEqual(typed("31").writes(), [0, 31, 0]);
    for (const keys of ["3", "30", "23", "-46", "-110", "264"]) equal(typed(keys).view.hint, "", keys);
  });

  it("takes the number along to another name, where a digit replaces it", () => {
    const entry = new Entry().tap(BERND, "pad").type("48±").tap(CLARA);
    deepEqual(entry.writes(), [0, 0, -48]);
    deepEqual(entry.type("60").writes(), [0, 0, -60]);
  });

  it("has the number under the name that was tapped on the grid", () => {
    const entry = new Entry().open("declarer=2&game=kreuz&spitzen=1&outcome=lost");
    deepEqual(entry.tap(CLARA, "pad").writes(), [0, 0, -48]);
  });

  it("lets both opponents write in a Bierlachs, and moves a written loss", () => {
    const entry = () => new Entry(tables.bierlachs);
    deepEqual(entry().tap(BERND, "pad").type("30±").tap(CLARA).type("30±").writes(), [0, -30, -30]);
    deepEqual(entry().open("points_2=-48").tap(CLARA).type("48").writes(), [0, 0, -48]);
  });

  it("sends only the face that shows", () => {
    const entry = new Entry().tap(BERND, "herz-2", "pad").type("48");
    deepEqual(entry.writes(), [0, 48, 0]);
    deepEqual(entry.tap("calculator").writes(WON), [0, 30, 0]);
  });
});

describe("a tournament's bonuses", () => {
  const pad = () => new Entry(tables.tournament).tap("pad");

  it("come along with a loss, and not with a win", () => {
    deepEqual(pad().tap(BERND).type("110±").writes(), [30, -110, 30, 30]);
    deepEqual(pad().tap(BERND).type("110±±").writes(), [0, 110, 0, 0]);
  });

  it("follow when a written loss moves to another player", () => {
    const entry = new Entry(tables.tournament).open("points_1=30&points_2=30&points_3=-98&points_4=30");
    deepEqual(entry.tap(DIETER).writes(), [30, 30, 30, -98]);
    deepEqual(entry.type("98").writes(), [30, 30, 30, -98]);
  });

  for (const [keys, bonus] of [
    ["<", 0],
    ["98", 98],
  ]) {
    it(`are asked about where one is ${bonus}`, () => {
      const entry = pad().tap(BERND).type("110±").tap("own_bonuses", DIETER).type(keys);
      match(entry.writes(), new RegExp(`Dieter bekäme ${bonus} .* 30`));
      equal(entry.finish().draft.asksBonuses, true);
      deepEqual(entry.writes({ name: "bonuses", value: "none" }), [30, -110, 30, bonus]);
      deepEqual(entry.writes({ name: "bonuses", value: "usual" }), [30, -110, 30, 30]);
    });
  }

  it("are the usual ones again when their key is switched off", () => {
    const entry = new Entry(tables.tournament).open("points_1=40&points_2=-110&points_3=40");
    deepEqual(entry.draft.flags, ["own_bonuses"]);
    deepEqual(entry.tap("own_bonuses").writes(), [30, -110, 30, 30]);
  });

  it("stay away from a line that was written without them", () => {
    deepEqual(new Entry(tables.tournament).open("points_2=-110").numbers, ["0", "−110", "0", "0"]);
  });

  it("offer +80 for a bare +30", () => {
    equal(pad().tap(BERND).type("30").view.meant, 80);
  });
});

describe("a Ramsch", () => {
  const table = tables.stammtisch;

  it("is lost by both in a tie", () => {
    deepEqual(new Entry(table).tap("ramsch", BERND, CLARA).type("50").writes(), [0, -50, -50]);
  });

  it("keeps its 95 Augen from the declarer of Herz mit 2", () => {
    const entry = new Entry(table).open("declarer=2&game=ramsch&augen=95&geschoben=0");
    deepEqual(entry.writes(), [0, -95, 0]);
    deepEqual(entry.tap("calculator", "herz-2").writes(WON), [0, 30, 0]);
  });

  it("does not take over a declarer's 60 Augen", () => {
    const entry = new Entry(table).open("declarer=2&game=herz&spitzen=2&augen=60");
    deepEqual(entry.tap("ramsch").type("75").writes(), [0, -75, 0]);
  });

  it("takes a number for each loser on the pad", () => {
    const entry = new Entry(table).tap("ramsch", BERND, "pad").type("50±").tap(CLARA).type("50±");
    deepEqual(entry.writes(), [0, -50, -50]);
  });

  it("stays one on the pad", () => {
    const entry = new Entry(table).tap("ramsch", BERND, "pad").type("87±");
    equal(entry.finish().line.result, "ramsch");
  });

  it("is taken exactly where it is offered", () => {
    for (const [each, ramschRound, allowed] of [
      [tables.stammtisch, false, true],
      [tables.ramschRounds, true, true],
      [tables.ramschRounds, false, false],
      [tables.three, false, false],
    ]) {
      const deal = firstDeal(each, { ramschRound });
      equal(allowsRamsch(each, deal), allowed);
      equal(Boolean(new Entry(each, deal).tap("ramsch", BERND).type("70").finish().line), allowed);
    }
  });
});

describe("the keyboard", () => {
  function pressing(...keys) {
    const entry = new Entry();
    for (const key of keys) entry.draft = keyed(entry.draft, key, entry.table, entry.deal);
    return entry;
  }

  it("goes round the names", () => {
    deepEqual(pressing("ArrowRight").draft.seats, [ANNA]);
    deepEqual(pressing("ArrowLeft").draft.seats, [CLARA]);
    deepEqual(pressing("ArrowLeft", "ArrowRight").draft.seats, [ANNA]);
    deepEqual(pressing("ArrowRight", "ArrowLeft").draft.seats, [CLARA]);
  });

  it("walks the grid, stops at its edge, and leaves it at the top", () => {
    const toHerz = ["ArrowRight", "ArrowDown", "ArrowRight", "ArrowDown"];
    deepEqual(pressing(...toHerz).writes(WON), [30, 0, 0]);
    equal(pressing("ArrowDown", "ArrowLeft").draft.cell, "karo-1");
    equal(pressing(...toHerz, "ArrowUp", "ArrowUp").draft.cell, "");
  });

  it("opens the pad with a digit or a sign", () => {
    deepEqual(pressing("ArrowRight", "-", "6", "1", "Backspace", "0").writes(), [-60, 0, 0]);
  });

  it("leaves other keys to the browser", () => {
    for (const key of ["a", "Tab", "F5"]) equal(pressing(key).draft, null);
  });
});
