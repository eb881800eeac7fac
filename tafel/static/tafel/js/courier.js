// All talk with the server: one request at a time, so that lines arrive in order.
import { say } from "./dom.js";

const PATIENCE = 8000;
const RETRY = 2000;

export class Courier {
  online = navigator.onLine;
  trouble = ""; // what the server said when it could not save
  gone = false;
  refused = null; // {uid, reason}: sending waits for the table's choice
  jobs = Promise.resolve();

  // `page` has the `version` that it shows, takes `news` and what was `undone`, and can `draw`.
  constructor(url, outbox, page) {
    Object.assign(this, { url, outbox, page });
  }

  // Send what waits, and fetch what is new unless the page shows `version` already.
  sync(version) {
    this.wanted = this.queued && this.wanted !== version ? undefined : version;
    if (this.queued) return;
    this.queued = true;
    this.queue(async () => {
      this.queued = false;
      const { wanted } = this;
      let asked = false;
      for (let line; (line = this.outbox.lines[0]) && line.uid !== this.refused?.uid; asked = true) await this.send(line);
      if (!asked && !(wanted === this.page.version && this.online)) await this.ask("");
    });
  }

  queue(job) {
    this.jobs = this.jobs.then(job).catch(() => {
      clearTimeout(this.timer);
      this.timer = setTimeout(() => this.sync(), RETRY);
    }).then(() => this.page.draw());
  }

  async send(line) {
    const { outbox } = this;
    const { uid } = line;
    if (line.withdrawn) {
      const { reason, status } = await this.ask(`games/${uid}/delete`, { version: line.version ?? "" });
      outbox.remove(uid);
      return this.page.undone(line, status === 404 ? "" : reason); // 404: it never arrived
    }
    if (line.doubtful) return (this.refused = { uid, reason: say("doubtful", { no: line.doubtful }) });
    outbox.change(uid, { tried: true });
    const body = new URLSearchParams(line.fields);
    const sent = { uid, no: line.no, after: line.after, seen_dealer: line.seen.dealer ?? "", seen_bock: line.seen.bock ?? "" };
    if (line.asPlayed) sent.played = JSON.stringify(line.played);
    for (const [seat, number] of Object.entries(line.points)) sent[`seen_points_${seat}`] = number;
    for (const [name, value] of Object.entries(sent)) body.set(name, value);
    const { reason } = await this.ask("games", body);
    if (outbox.lines.find((each) => each.uid === uid)?.withdrawn) return;
    if (reason) this.refused = { uid, reason };
    else outbox.remove(uid);
    this.page.draw();
  }

  // Gives the server's answer, and throws where it is worth asking again later.
  async ask(path, body) {
    let response, answer;
    try {
      response = await this.fetch(path, body);
      if (response.status === 403) {
        await fetch("/"); // a new CSRF cookie
        response = await this.fetch(path, body);
      }
      answer = await response.json(); // a proxy's or a hotspot's page fails here
    } catch (error) {
      this.online = false;
      throw error;
    }
    this.online = true;
    const later = response.status >= 500 || [403, 429].includes(response.status);
    // Reading may work while saving does not.
    if (later || body !== undefined || !this.outbox.lines.length) this.trouble = later ? answer.reason : "";
    if (later) throw new Error(answer.reason);
    if (!path.endsWith("/delete")) this.gone = response.status === 404;
    this.page.news(answer, body !== undefined && response.ok);
    return { ...answer, status: response.status };
  }

  // Whether the server answers right now: a stream takes a while to notice that it is dead.
  async reachable() {
    if (!this.online) return false;
    const answer = fetch("/healthz").then(({ ok }) => ok, () => false);
    return Promise.race([answer, new Promise((done) => setTimeout(done, 4000, false))]);
  }

  fetch(path, body) {
    const abort = new AbortController();
    setTimeout(() => abort.abort(), PATIENCE);
    const token = document.cookie.match(/(?:^| )csrftoken=(\w+)/)?.[1] ?? "";
    return fetch(`${this.url}${path}?since=${this.page.version}`, {
      signal: abort.signal,
      headers: { Accept: "application/json", "X-CSRFToken": token },
      ...(body !== undefined && { method: "POST", body: new URLSearchParams(body) }),
    });
  }
}
