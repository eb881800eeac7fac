import { deepEqual, equal, match, throws } from "node:assert/strict";
import { describe, it } from "node:test";
import { aheadNote, nextGame, roundsAfter, startsBock } from "../../tafel/static/tafel/js/skat/bock.js";
import { lineOf } from "../../tafel/static/tafel/js/skat/line.js";
import { addUp, wholeNumber } from "../../tafel/static/tafel/js/skat/numbers.js";
import { attempt } from "../../tafel/static/tafel/js/skat/refusal.js";
import { dealerAfter, roundNumbers } from "../../tafel/static/tafel/js/skat/seating.js";
import { spitzenOf } from "../../tafel/static/tafel/js/skat/spitzen.js";
import { ANNA, BERND, CLARA, DIETER, firstDeal, tables } from "./talk.js";

const [BOCK, RAMSCH] = [false, true];

/** Bernd's game, won unless the fields say otherwise. */
function line(fields, table = tables.three, deal = {}) {
  return lineOf(new URLSearchParams(`${fields}&declarer=2&outcome=won`), table, firstDeal(table, deal));
}

describe("a game's value", () => {
  for (const [said, fields, written] of [
    ["Karo mit 3, Schneider", "game=karo&spitzen=3&schneider=1", 45],
    ["Grand ohne 1, Hand, Schneider", "game=grand&spitzen=1&hand=1&schneider=1", 96],
    ["Kreuz ouvert mit 2", "game=kreuz&spitzen=2&ouvert=1", 108],
    ["Grand ouvert mit 4", "game=grand&spitzen=4&ouvert=1", 264],
    [
      "Grand mit 4, Schneider announced and missed",
      "game=grand&spitzen=4&schneider_angesagt=1&outcome=lost",
      -384,
    ],
    ["Herz mit 1, bid 24", "game=herz&spitzen=1&bid=24", -60],
    ["Kreuz Hand mit 1, bid 40", "game=kreuz&spitzen=1&hand=1&bid=40", -96],
    ["Herz Hand mit 1, bid 40, 90 Augen", "game=herz&spitzen=1&hand=1&bid=40&augen=90", 40],
    ["Null ouvert Hand", "game=null&hand=1&ouvert=1", 59],
  ])
    it(`${said} writes ${written}`, () => deepEqual(line(fields).points, { [BERND]: written }));

  it("is spoken as players count it", () => {
    const { said } = line("game=karo&spitzen=3&side=mit&schneider=1&kontra=1", tables.stammtisch, {
      bock: 2,
    });
    equal(said, "mit 3, Spiel 4, Schneider 5, mal Karo 9 = 45, Kontra 90, Bock 180");
  });

  it("goes to the opponents where the way of counting says so", () => {
    deepEqual(line("game=herz&spitzen=2", tables.bierlachs).points, { [ANNA]: -30, [CLARA]: -30 });
    deepEqual(line("game=herz&spitzen=2&outcome=lost", tables.plus).points, { [ANNA]: 30, [CLARA]: 30 });
  });

  it("doubles in a Ramsch with Jungfrau and with each Schieben", () => {
    deepEqual(line("game=ramsch&augen=70&jungfrau=1&geschoben=2", tables.stammtisch).points, {
      [BERND]: -560,
    });
    deepEqual(line("game=ramsch&durchmarsch=1", tables.stammtisch).points, { [BERND]: 120 });
  });

  it("is refused for a Null below the bid", () => {
    match(attempt(() => line("game=null&bid=24"))[1].message, /23.*24/);
  });
});

describe("numbers", () => {
  it("are read as people type them", () => {
    deepEqual(
      ["+30", " 30 ", "−60", "- 60", "60-", "-0", ""].map((text) => wholeNumber(text)),
      [30, 30, -60, -60, -60, 0, null],
    );
    throws(() => wholeNumber("30,5", "Bernd"), /Bernd.*30,5/);
  });

  it("add up by seat", () => deepEqual(addUp({ 1: 30 }, {}, { 1: -60, 2: 18 }), { 1: -30, 2: 18 }));

  it("never pass a fault of the script off as a refusal", () => {
    throws(() => attempt(() => JSON.parse("")), SyntaxError);
  });
});

describe("Bock", () => {
  const waitingTwice = [
    [BOCK, 0],
    [RAMSCH, 0],
    [BOCK, 0],
    [RAMSCH, 0],
  ];

  it("is announced in the order of play", () => {
    equal(
      aheadNote(waitingTwice, tables.ramschRounds),
      "Bock ×2: noch 4 Spiele, dann 4× Ramsch, 4× Bock, 4× Ramsch",
    );
    equal(aheadNote([], tables.ramschRounds), "");
  });

  it("is used up by a game, but not when all pass", () => {
    const { lineup, rules } = tables.stammtisch;
    const [won, passed] = ["won", "eingepasst"].map((result) => ({ lineup, rules, result }));
    deepEqual(roundsAfter([[BOCK, 0]], won), [[BOCK, 2]]);
    deepEqual(roundsAfter([[BOCK, 1]], won), []);
    deepEqual(roundsAfter([[BOCK, 2]], passed), [[BOCK, 2]]);
  });

  it("queues, or stacks where the table says so", () => {
    equal(nextGame(waitingTwice, tables.stammtisch.rules).bock, 2);
    equal(nextGame(waitingTwice, tables.stacking.rules).bock, 4);
    equal(nextGame(waitingTwice, tables.three.rules).bock, 1);
  });

  it("starts on a Schnapszahl only for whoever just wrote", () => {
    const rules = { with_bock: true, bock_on_schnapszahl: true };
    const starts = (totals) => startsBock(line("game=null"), totals, rules);
    deepEqual([{ 2: 111 }, { 2: -222 }, { 2: 99 }, { 1: 111, 2: 23 }].map(starts), [
      true,
      true,
      false,
      false,
    ]);
  });
});

describe("the deal", () => {
  const lineup = [ANNA, BERND, CLARA, DIETER];

  it("moves left, past whoever has gone", () => {
    equal(dealerAfter({ dealer: DIETER, lineup }, lineup), ANNA);
    equal(dealerAfter({ dealer: ANNA, lineup }, [ANNA, CLARA, DIETER]), CLARA);
    equal(dealerAfter({ dealer: ANNA, lineup, again: true }, lineup), ANNA);
  });

  it("starts a round when it comes back, not when the same dealer deals again", () => {
    deepEqual(roundNumbers([1, 2, 2, 3, 1, 2]), [1, 1, 1, 1, 2, 2]);
  });
});

it("Spitzen end at the first gap", () => {
  const buben = ["CJ", "SJ", "HJ", "DJ"];
  deepEqual(spitzenOf(buben, ["CJ", "SJ", "DJ"]), { side: "mit", count: 2 });
  deepEqual(spitzenOf(buben, ["DJ"]), { side: "ohne", count: 3 });
  deepEqual(spitzenOf(buben, []), { side: "ohne", count: 4 });
});
