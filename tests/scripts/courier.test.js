import { deepEqual, equal, rejects } from "node:assert/strict";
import { it } from "node:test";
import { courier } from "../../tafel/static/tafel/js/phone/courier.js";

/** A courier whose trips end in these ways, one after another. */
function travelling(...outcomes) {
  const log = [];
  const run = courier(async () => {
    log.push("out");
    await null;
    log.push("back");
    const outcome = outcomes.shift();
    if (outcome instanceof Error) throw outcome;
    return outcome;
  });
  return { run, log, trips: () => log.length / 2 };
}

it("goes on until all is done", async () => {
  const { run, trips } = travelling("more", "more", "done");
  await run();
  equal(trips(), 3);
});

it("makes one trip at a time, and one more for all that were ordered meanwhile", async () => {
  const { run, log } = travelling("done", "done", "done");
  await Promise.all([run(), run(), run()]);
  deepEqual(log, ["out", "back", "out", "back"]);
});

it("tries again later by itself, and only once if it was sent before that", async (t) => {
  t.mock.timers.enable({ apis: ["setTimeout"] });
  const { run, trips } = travelling("later", "later", "done");
  const wait = () => {
    t.mock.timers.tick(60_000);
    return new Promise(setImmediate);
  };
  await run();
  equal(trips(), 1);
  await wait();
  equal(trips(), 2);
  await run();
  await wait();
  equal(trips(), 3);
});

it("can be sent again after a trip that broke", async () => {
  const { run, trips } = travelling(new Error("broken"), "done");
  await rejects(run, /broken/);
  await run();
  equal(trips(), 2);
});
