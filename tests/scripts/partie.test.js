import { deepEqual, equal } from "node:assert/strict";
import { describe, it } from "node:test";
import { rescued } from "../../tafel/static/tafel/js/partie/rescue.js";
import { withOutbox } from "../../tafel/static/tafel/js/partie/steps.js";
import { known } from "../../tafel/static/tafel/js/tafel/list.js";
import { stepOf, taken } from "../../tafel/static/tafel/js/tafel/steps.js";
import { ANNA, BERND, CLARA, newPartie, play, saved, tables, WON } from "./talk.js";

const linesOf = (state) => known(state).partie.lines;
const twoGames = () => play(play(newPartie(), BERND, "herz-2", WON), CLARA, "herz-2", WON);

function step(state, name, fields, uid) {
  const stamp = { uid: `step ${state.outbox.length}`, at: 0 };
  return taken(state, stepOf(state, name, new URLSearchParams(fields), stamp, uid && { uid }));
}

describe("a mend", () => {
  it("moves the deal of a saved game in which all passed", () => {
    const lines = [saved(1, { [BERND]: 30 }), saved(2, {}, { result: "eingepasst" })];
    const state = step(newPartie(tables.three, { lines }), "strike", "later=follow", "game 1");
    equal(linesOf(state)[1].dealer, ANNA);
  });

  it("that changes nothing leaves no mark", () => {
    const same = "outcome=won&spitzen=2&game=herz&declarer=2&dealer=1&bock=1&later=ask";
    deepEqual(known(step(twoGames(), "correct", same, "game 1")).partie, known(twoGames()).partie);
  });

  it("names whose number it was, also after the name is corrected", () => {
    const state = step(twoGames(), "correct", "points_1=30", "game 1");
    equal(linesOf(state)[0].mark, "vorher Bernd +30");
    equal(linesOf(step(state, "rename", "name_2=Berndt"))[0].mark, "vorher Berndt +30");
  });
});

it("rescued games are sent with the dealers that a recount gave them", () => {
  const corrected = step(twoGames(), "correct", "points_3=48&dealer=2&bock=1", "game 2");
  const { outbox, tafel } = step(corrected, "strike", "later=follow", "game 1");
  const own = rescued(outbox, tafel, { uid: "begin", at: 0, writeKey: "write", watchKey: "watch" });
  const [, line, ...more] = own.outbox;
  deepEqual([line.fields, line.played.dealer, more], ["points_3=48", ANNA, []]);
  deepEqual(withOutbox(own.copy.tafel, own.outbox).lines[0].points, { [CLARA]: 48 });
});
