// A phone with the Tafel open. It stands in for `js/tafel/page.js` and `js/phone/courier.js`, which need a browser.
import { nextParcel, tried, whatNext } from "../../tafel/static/tafel/js/phone/parcels.js";
import { halfEntered, opened } from "../../tafel/static/tafel/js/tafel/actions.js";
import { replied } from "../../tafel/static/tafel/js/tafel/exchange.js";

const LOST_ANSWERS = 0.1;
const PATIENCE = 8; // seconds
const RETRY = 2;

const throughStorage = (value) => JSON.parse(JSON.stringify(value));

export class Phone {
  state = null; // until it has opened the link
  hasReception = true;
  #trip = null; // the request under way
  #isWanted = false;

  /** `evening` has the clock, the dice and the server, and hears of every reply. */
  constructor(evening, number, isWriter) {
    Object.assign(this, { evening, number, isWriter });
  }

  begin({ copy, outbox }) {
    this.state = opened({ ...copy, face: "calculator" }, outbox);
    this.sync();
  }

  /** A tap on one of the Tafel's keys. */
  tap(action) {
    this.state = action(this.state);
    this.sync();
  }

  /** Opens the link, or reloads. What is not stored is lost, and so is the answer to a request under way. */
  async load(url) {
    const before = this.state && throughStorage(this.state);
    const page = this.hasReception ? await this.evening.request(this, url, 0, null) : {};
    const { id, writer, tafel } = page.tafel ? page : (before ?? {});
    if (!tafel) return;
    this.state = opened({ id, url, writer, tafel, face: "calculator" }, before?.outbox ?? []);
    if (before) this.state = { ...this.state, takenBack: before.takenBack, ...halfEntered(before) };
    this.#trip = null;
    this.#isWanted = false;
    if (this.state.outbox.length) this.sync();
  }

  /** The stream tells of a new version. */
  hear(version) {
    const { state } = this;
    if (state && this.hasReception && version !== (state.question?.version ?? state.tafel.version))
      this.sync();
  }

  sync() {
    this.#isWanted = true;
    if (this.#trip) return;
    this.#isWanted = false;
    const { evening } = this;
    const { url, tafel, outbox, answer } = this.state;
    const parcel = nextParcel(outbox, answer, 1000 * evening.now);
    this.state = { ...this.state, outbox: tried(outbox, parcel) };
    const trip = { parcel };
    this.#trip = trip;
    if (!this.hasReception) return this.#finish(trip, { status: 0 });
    evening.after(0.1, async () => {
      const reply = await evening.request(this, url, tafel.version, parcel);
      if (parcel && evening.dice.chance(LOST_ANSWERS))
        evening.after(PATIENCE, () => this.#finish(trip, { status: 0 }));
      else evening.after(evening.dice.pick([0.1, 0.1, 0.3, 3]), () => this.#finish(trip, reply));
    });
  }

  #finish(trip, reply) {
    if (trip !== this.#trip) return;
    this.#trip = null;
    this.state = replied(this.state, trip.parcel, reply);
    this.evening.onReply(this, trip.parcel, reply);
    const next = whatNext(this.state.outbox, trip.parcel, reply);
    // With no reception every retry would fail, so the next is made when it is back.
    if (next === "later" && this.hasReception) this.evening.after(RETRY, () => this.sync());
    else if (next === "more" || (next === "done" && this.#isWanted)) this.sync();
  }
}
