// A lazy list: a window on a source.
import { textOf, withBigInts } from "./service.js";
import { encode, least } from "./sources.js";

const FIRST_WINDOW = 1000n;
const LARGEST_WINDOW = 1n << 20n;
const AS_OBJECTS = { format: "ndjson" };
const notNegative = (value) => (value < 0n ? 0n : value);

export function exact(index) {
  if (typeof index === "number" && !Number.isSafeInteger(index)) {
    throw new RangeError(`${index} is not an exact whole number; use a bigint`);
  }
  return BigInt(index);
}

const withCommas = async (pieces) => (await textOf(pieces)).slice(0, -1).replaceAll("\n", ",");

export class Listing {
  #service;
  #source;
  #begin;
  #limit;

  constructor(service, source, begin = 0n, limit = null) {
    [this.#service, this.#source, this.#begin, this.#limit] = [service, source, begin, limit];
  }

  get total() {
    const { total } = this.#source;
    return total === null ? null : least(notNegative(total - this.#begin), this.#limit);
  }

  get about() {
    return this.#source.about;
  }

  slice(start = 0, end = undefined) {
    const begin = notNegative(this.#fromTheFront(start));
    const stop = least(end === undefined ? null : this.#fromTheFront(end), this.#limit);
    const limit = stop === null ? null : notNegative(stop - begin);
    return new Listing(this.#service, this.#source, this.#begin + begin, limit);
  }

  #fromTheFront(index) {
    if (index >= 0) return exact(index);
    if (this.total === null) {
      throw new RangeError("the total is not known, so an index cannot count from the end");
    }
    return this.total + exact(index);
  }

  async at(index, options) {
    if (index < 0) await this.#source.waitForTotal(this.#service.with(options));
    const place = this.#fromTheFront(index);
    if (place < 0n) return undefined;
    const found = [];
    for await (const item of this.slice(place, place + 1n).values(options)) found.push(item);
    return found[0];
  }

  async #sizeToRead(service) {
    if (this.#limit === null) await this.#source.waitForTotal(service);
    return this.total ?? this.#limit;
  }

  [Symbol.asyncIterator]() {
    return this.values();
  }

  /** Reads in windows that grow, so that a loop which stops early has asked for little. */
  async *values(options) {
    const service = this.#service.with(options);
    const size = await this.#sizeToRead(service);
    for (let taken = 0n, window = FIRST_WINDOW; taken !== size; window = least(8n * window, LARGEST_WINDOW)) {
      const end = least(taken + window, size);
      for await (const { pieces } of this.#source.read(service, this.#begin + taken, end - taken, AS_OBJECTS)) {
        const items = withBigInts(JSON.parse(`[${await withCommas(pieces)}]`));
        taken += BigInt(items.length);
        for (const item of items) yield item;
      }
      if (taken < end) return;
    }
  }

  async download(target, { format = "text", template, header, ...options } = {}) {
    const service = this.#service.with(options);
    const total = await this.#sizeToRead(service);
    const isArray = format === "json";
    const style = { format: isArray ? "ndjson" : format, template, header };
    // The header is read by itself, so that no later request brings it again.
    const reads = [[0n, 0n, style]];
    if (total !== 0n) reads.push([this.#begin, total, { ...style, header: false }]);
    const writer = typeof target === "string" ? await fileWriter(target) : target.getWriter();
    let done = 0n;
    try {
      if (isArray) await writer.write(encode("["));
      for (const read of reads) {
        for await (let { pieces, items } of this.#source.read(service, ...read)) {
          if (isArray && items) pieces = [encode((done ? "," : "") + (await withCommas(pieces)))];
          for (const piece of pieces) await writer.write(piece);
          done += BigInt(items);
          if (items) service.onProgress?.({ done, total });
        }
      }
      if (isArray) await writer.write(encode("]\n"));
      await writer.close();
    } catch (error) {
      await writer.abort(error);
      throw error;
    }
    return done;
  }
}

/** In Node: a writer whose file gets its name only when it is closed. */
async function fileWriter(path) {
  const { open, rename, rm } = await import("node:fs/promises");
  const draft = `${path}.${crypto.randomUUID().slice(0, 8)}.part`;
  const file = await open(draft, "wx");
  return {
    write: (bytes) => file.writeFile(bytes),
    close: () => file.close().then(() => rename(draft, path)),
    abort: () => file.close().then(() => rm(draft, { force: true })),
  };
}
