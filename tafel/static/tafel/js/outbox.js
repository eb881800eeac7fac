// Lines that the server has not confirmed yet. They are kept in localStorage, which plain http
// allows too, and read afresh each time because another tab may share them. See docs/formats.md.
const FORMAT = 1;

export class Outbox {
  constructor(id) {
    this.name = `outbox:${id}`;
    this.unstored = null; // the lines, while the phone refuses to store them
  }

  get lines() {
    try {
      return this.unstored ?? JSON.parse(localStorage.getItem(this.name))?.lines ?? [];
    } catch {
      return [];
    }
  }

  set lines(lines) {
    try {
      if (lines.length) localStorage.setItem(this.name, JSON.stringify({ format: FORMAT, lines }));
      else localStorage.removeItem(this.name);
      this.unstored = null;
    } catch {
      this.unstored = lines;
    }
  }

  change(uid, changes) {
    this.lines = this.lines.map((line) => (line.uid === uid ? { ...line, ...changes } : line));
  }

  remove(uid) {
    this.lines = this.lines.filter((line) => line.uid !== uid);
  }
}

// `crypto.randomUUID` needs https.
export function newUid() {
  const digit = () => (crypto.getRandomValues(new Uint8Array(1))[0] % 16).toString(16);
  return "xxxxxxxx-xxxx-4xxx-8xxx-xxxxxxxxxxxx".replace(/x/g, digit);
}

// The turn after a waiting line: the deal moves on, and a Bock round counts down.
export function advance(turn, line, table) {
  const dealer = line.again && line.dealer in table.deals ? line.dealer : (table.deals[line.dealer] ?? table.deals[turn.dealer]).next;
  const dealt = [...turn.dealt, line.dealer];
  const newRound = dealer !== line.dealer && dealt.includes(dealer);
  const totals = { ...turn.totals };
  for (const [seat, number] of Object.entries(line.points)) totals[seat] = (totals[seat] ?? 0) + number;
  return {
    ...turn,
    no: turn.no + 1,
    after: line.uid,
    dealer,
    totals,
    round: turn.round + newRound,
    dealt: newRound ? [] : dealt,
    ahead: turn.ahead.slice(line.passed || line.again ? 0 : 1),
  };
}

// A line as the game of this turn. The server compares `seen` with how it would deal.
export function placed(line, turn) {
  const seen = line.asPlayed ? {} : { dealer: turn.dealer, bock: line.bock };
  return { ...line, no: turn.no, after: turn.after, seen };
}

// A line keeps the deal that its points were counted for.
export function withDeal(line, turn, { lineup, rules }) {
  const played = { lineup, rules, dealer: line.dealer, bock: line.bock, ramsch_round: Boolean(turn.ahead[0]?.ramsch_round) };
  return { ...line, played };
}

export function dealtAsPlayed(line) {
  const fields = new URLSearchParams(line.fields);
  fields.set("dealer", line.played.dealer);
  return { ...line, fields: String(fields) };
}

// After a line was dropped or moved, those behind it follow on from where the Tafel stands.
export function rechained(lines, turn, table) {
  return lines.map((line) => {
    if (line.declarers.some((seat) => table.deals[turn.dealer].out.includes(seat))) line = dealtAsPlayed(line);
    const dealer = Number(new URLSearchParams(line.fields).get("dealer") || turn.dealer);
    const moved = placed({ ...line, dealer }, turn);
    turn = advance(turn, moved, table);
    return moved;
  });
}
