// Plays the evenings that `simulation.py` names. Each request goes to it as a line of JSON, for the real server code.
import { createInterface } from "node:readline";
import { openBook } from "../../tafel/static/tafel/js/skat/book.js";
import { Evening } from "./evening.js";

const input = createInterface({ input: process.stdin })[Symbol.asyncIterator]();

async function ask(request) {
  console.log(JSON.stringify(request));
  return JSON.parse((await input.next()).value);
}

openBook(await ask({}));
for (let seed = await ask({}); seed !== null; )
  seed = await ask({ outcome: await new Evening(seed, ask).play() });
process.exit();
