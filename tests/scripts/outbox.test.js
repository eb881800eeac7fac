import { deepEqual } from "node:assert/strict";
import { it } from "node:test";
import { waitingGames } from "../../tafel/static/tafel/js/partie/rescue.js";
import { withNews } from "../../tafel/static/tafel/js/phone/parcels.js";
import { BERND, CLARA, LOST, newPartie, play, saved, terms, WON } from "./talk.js";

const twoWaiting = () => play(play(newPartie(), BERND, "herz-2", WON), CLARA, "null", LOST);
const rescuedUids = (outbox, tafel) => waitingGames(outbox, tafel).games.map((game) => game.uid);

it("takes news once, though another tab has brought some or all of them", () => {
  const lines = [1, 2, 3].map((no) => saved(no, { [BERND]: 30 }));
  const at = (version) => ({ version, lines: lines.slice(0, version) });
  const reply = { since: 1, tafel: { version: 3, lines: lines.slice(1) } };
  for (const version of [1, 2, 3]) deepEqual(withNews(at(version), reply), at(3));
  deepEqual(withNews(at(3), { since: 1, tafel: { version: 2, lines: [lines[1]] } }), at(3));
});

it("does not rescue a game that has arrived", () => {
  const { outbox, tafel } = twoWaiting();
  const arrived = saved(1, outbox[0].points, { uid: outbox[0].uid });
  deepEqual(rescuedUids(outbox, { ...tafel, series: [terms(36)], lines: [arrived] }), [outbox[1].uid]);
});

it("does not rescue a struck game, with or without the phone's copy", () => {
  const { outbox, tafel } = twoWaiting();
  const strike = { uid: "s", step: "strike", fields: "later=keep", line: outbox[0].uid };
  for (const copy of [tafel, undefined]) deepEqual(rescuedUids([...outbox, strike], copy), [outbox[1].uid]);
});
