// Random numbers from a seed, so that an evening can be played again.
import { hash } from "node:crypto";

export class Dice {
  #thrown = 0;

  constructor(seed) {
    this.seed = seed;
  }

  hex() {
    return hash("md5", `${this.seed} ${this.#thrown++}`);
  }

  between(low, high) {
    return low + ((high - low) * Number.parseInt(this.hex().slice(0, 8), 16)) / 2 ** 32;
  }

  chance(share) {
    return this.between(0, 1) < share;
  }

  pick(choices) {
    return choices[Math.floor(this.between(0, choices.length))];
  }

  uid() {
    return this.hex().replace(/^(.{8})(.{4})(.{4})(.{4})/, "$1-$2-$3-$4-");
  }
}
