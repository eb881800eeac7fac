// Two or three phones keep one evening, with the Tafel's own modules and a clock that only counts.
// Each request goes as a line of JSON to `simulation.py`, which hands it to the real server code.
import { createInterface } from "node:readline";
import { withSeat } from "../../tafel/static/tafel/js/entry/draft.js";
import { draftOf } from "../../tafel/static/tafel/js/entry/fields.js";
import { finish } from "../../tafel/static/tafel/js/entry/view.js";
import { openBook } from "../../tafel/static/tafel/js/skat/book.js";
import { answered, entered, opened } from "../../tafel/static/tafel/js/tafel/actions.js";
import { nextParcel, replied, tried, whatNext } from "../../tafel/static/tafel/js/tafel/exchange.js";
import { nextTurn, standingLines } from "../../tafel/static/tafel/js/tafel/list.js";

const input = createInterface({ input: process.stdin })[Symbol.asyncIterator]();

async function ask(request) {
  console.log(JSON.stringify(request));
  return JSON.parse((await input.next()).value);
}

class Evening {
  now = 0; // seconds
  events = [];
  gameOf = new Map(); // the real game of each uid
  outages = []; // for each, the questions that the table answered because of it
  otherQuestions = 0;

  constructor({ book, pages, events, dice }) {
    openBook(book);
    this.dice = dice;
    this.phones = pages.map((page, index) => ({ index, state: opened(page, []), online: true }));
    for (const { at, kind, phone, ...facts } of events)
      this.at(at, () => this[kind](this.phones[phone], facts));
  }

  at(time, happen) {
    this.events.push({ time, happen });
    this.events.sort((a, b) => a.time - b.time);
  }

  async play() {
    for (let event = this.events.shift(); event; event = this.events.shift()) {
      this.now = event.time;
      await event.happen();
    }
    const lists = this.phones.map(({ state }) =>
      standingLines(state).map((line) => this.gameOf.get(line.uid)),
    );
    const waiting = this.phones.map(({ state }) => state.outbox.length);
    return { lists, waiting, outages: this.outages, otherQuestions: this.otherQuestions };
  }

  disconnect(phone) {
    phone.online = false;
    phone.outage = this.outages.push(0) - 1;
  }

  async reconnect(phone) {
    phone.online = true;
    await this.sync(phone);
  }

  knows(phone, game) {
    return standingLines(phone.state).some((line) => this.gameOf.get(line.uid) === game);
  }

  /** Taps a name and then talks for a while. Who has begun finishes, whatever has come since. */
  dawdle(phone, { takes, ...entry }) {
    if (phone.state.question) return this.at(this.now + 2, () => this.dawdle(phone, { takes, ...entry }));
    if (this.knows(phone, entry.game)) return;
    phone.state = { ...phone.state, draft: withSeat(phone.state.draft, entry.fields.declarer) };
    this.at(this.now + takes, () => this.enter(phone, { ...entry, hasty: true }));
  }

  /** Someone who sees the game on the list already enters it again only if they are `hasty`. */
  async enter(phone, { game, uid, fields, dealer, hasty }) {
    if (phone.state.question)
      return this.at(this.now + 2, () => this.enter(phone, { game, uid, fields, dealer, hasty }));
    if (!hasty && this.knows(phone, game)) return;
    const { table } = phone.state.tafel;
    const { deal } = nextTurn(phone.state);
    const key = fields.outcome
      ? { name: "outcome", value: fields.outcome }
      : { name: "game", value: "eingepasst" };
    const draft = draftOf(new URLSearchParams(fields), "calculator", table, deal);
    let finished = finish(draft, table, deal, key);
    // "Anna gibt und setzt aus": this phone has missed a game, and is told who dealt.
    if (!finished.line) finished = finish({ ...draft, dealer: String(dealer) }, table, deal, key);
    this.gameOf.set(uid, game);
    phone.state = entered(phone.state, finished, { uid, at: 1000 * this.now });
    await this.sync(phone);
  }

  async sync(phone) {
    const parcel = nextParcel(phone.state.outbox, phone.state.answer, 1000 * this.now);
    phone.state = { ...phone.state, outbox: tried(phone.state.outbox, parcel) };
    let reply = { status: 0 };
    if (phone.online) {
      reply = await ask({ phone: phone.index, at: this.now, since: phone.state.tafel.version, parcel });
      if (reply.hasChanged) this.stream(phone);
      if (parcel && this.dice.pop()) {
        reply = { status: 0 }; // the answer is lost
        this.at(this.now + 2, () => this.sync(phone));
      }
    }
    phone.state = replied(phone.state, parcel, reply);
    if (phone.online && !phone.state.outbox.length) phone.outage = undefined;
    if (reply.question && !phone.isThinking) {
      const { outage } = phone;
      phone.isThinking = true;
      this.at(this.now + 10, () => this.answer(phone, outage));
    }
    if (reply.question) phone.standing = reply.standing;
    if (whatNext(phone.state, parcel, reply) === "more") await this.sync(phone);
  }

  stream(writer) {
    for (const phone of this.phones) if (phone !== writer) this.at(this.now + 0.5, () => this.sync(phone));
  }

  /** The table knows what it has played. */
  async answer(phone, outage) {
    phone.isThinking = false;
    const { question, outbox } = phone.state;
    if (!question) return;
    const count = question.rows.filter((row) => row.saved).length;
    const saved = phone.standing.slice(phone.standing.length - count).map((uid) => this.gameOf.get(uid));
    const asked = outbox.slice(0, phone.state.answer.sent).slice(-question.slots.length);
    const slots = asked.map(({ uid }) => {
      const game = this.gameOf.get(uid);
      return 2 * saved.filter((other) => other < game).length + Number(saved.includes(game));
    });
    if (outage === undefined) this.otherQuestions += 1;
    else this.outages[outage] += 1;
    phone.state = answered(phone.state, { slots, recount: true, final: true });
    await this.sync(phone);
  }
}

for (let plan = await ask({}); plan; ) plan = await ask({ outcome: await new Evening(plan).play() });
process.exit();
