// Which items of a job's result a download holds, and so what its file is called.

import { get } from "./api.js";
import { jobPath } from "./job-display.js";
import { counted, figure, smaller, wholeNumber } from "./words.js";

const ITEM_NOUNS = { moves: "move", solutions: "solution" };
const WHICH_ITEMS = {
  queued: " ready so far",
  running: " ready so far",
  succeeded: "",
  cancelled: " kept when the job was cancelled",
  failed: " kept when the job failed",
};
const MOST_DIGITS_IN_A_NAME = 60;

export class ResultPart {
  /** `typed` has the format, and may have an offset and a limit. */
  constructor(job, typed) {
    this.job = job;
    this.typed = typed;
    this.isFinal = job.status === "succeeded";
    this.ready = BigInt(job.progress.ready);
    this.offset = wholeNumber(typed.offset) ?? 0n;
    const left = this.ready - smaller(this.offset, this.ready);
    this.count = smaller(wholeNumber(typed.limit) ?? left, left);
  }

  get isWhole() {
    return this.isFinal && this.count === this.ready;
  }

  get isEmpty() {
    return !this.isWhole && this.count === 0n;
  }

  get description() {
    const noun = ITEM_NOUNS[this.job.kind] ?? "row";
    const all = counted(this.ready, noun) + WHICH_ITEMS[this.job.status];
    if (this.isWhole) return `The whole result: ${all}.`;
    if (this.isEmpty) return `That leaves none of the ${all}.`;
    const [first, last] = [this.offset + 1n, this.offset + this.count].map(figure);
    return `Only a part: ${first} to ${last} of ${all}.`;
  }

  get request() {
    const { id, kind } = this.job;
    const { format, limit } = this.typed;
    const range = `${this.offset + 1n}-to-${this.offset + this.count}`;
    const part = range.length > MOST_DIGITS_IN_A_NAME ? "-part" : `-part-${range}`;
    const extension = format === "text" ? "txt" : format;
    // A limit that is not a number goes as it is, for the API to explain.
    const isCut = !this.isFinal && wholeNumber(limit ?? "0") !== null;
    const fields = isCut ? { ...this.typed, limit: this.count } : this.typed;
    return {
      ...get(`${jobPath(id)}/result`, fields),
      saveAs: `hanoi-${kind}-${id.slice(0, 8)}${this.isWhole ? "" : part}.${extension}`,
    };
  }
}
