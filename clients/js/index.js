// A client for hanoi-service. Any result is a lazy list, and jobs are run when they are needed.
// index.d.ts documents these names.
import { exact, Listing } from "./listing.js";
import { jobPath, now, POLL_SECONDS, Problem, Service, sleep } from "./service.js";
import { LengthsSource, Source } from "./sources.js";

export { Listing, Problem };

const asText = (move) => `${move.disk}${move.from}${move.to}`;
const resultOf = (service, job) => new Listing(service, Source.ofJob(job));
const nextCursor = (page) => new URLSearchParams(page.next.split("?")[1]).get("after");

export class Job {
  #service;

  constructor(service, state) {
    this.#service = service;
    this.state = state;
  }

  get id() { return this.state.id; }
  get status() { return this.state.status; }
  get progress() { return this.state.progress; }
  get summary() { return this.state.summary; }
  get result() { return resultOf(this.#service, this.state); }

  async wait({ timeout, ...options } = {}) {
    await this.#service.with(options).wait(this.state, timeout);
    return this;
  }

  async cancel(options) {
    Object.assign(this.state, await this.#service.with(options).call("POST", jobPath(this.id, "/cancel")));
    return this;
  }

  async delete(options) {
    try {
      await this.#service.with(options).call("DELETE", jobPath(this.id));
    } catch (error) {
      // An earlier try may have deleted it, and lost its answer.
      if (error.code !== "not-found") throw error;
    }
  }
}

export class Client {
  #service;

  constructor(options = {}) {
    this.#service = new Service(options);
  }

  moves(fields, options) { return this.#listing(Source, "/v1/moves", fields, options); }
  solutions(fields, options) { return this.#listing(Source, "/v1/solutions", fields, options); }
  lengths(fields, options) { return this.#listing(LengthsSource, "/v1/solutions/lengths", fields, options); }
  distances(fields, options) { return this.#listing(Source, "/v1/distances", fields, options); }

  async #listing(SourceClass, path, { offset, limit, ...fields } = {}, options = undefined) {
    if (offset < 0 || limit < 0) throw new RangeError("offset and limit must not be negative");
    const [service, source] = [this.#service.with(options), new SourceClass(path, fields)];
    await source.open(service);
    return new Listing(service, source, exact(offset ?? 0), limit == null ? null : exact(limit));
  }

  /** Gives a route's answer or, if that takes a job, what `fromJob` makes of the finished job. */
  async #answer(path, fields, options, fromJob) {
    const service = this.#service.with(options);
    try {
      return await service.call("POST", path, fields);
    } catch (error) {
      return fromJob(service, await service.run(service.offerIn(error)), error.body.puzzle);
    }
  }

  puzzles(fields, options) { return this.#service.with(options).call("POST", "/v1/puzzles", fields); }
  verify(fields, options) { return this.#service.with(options).call("POST", "/v1/verify", fields); }

  count(fields, options) {
    return this.#answer("/v1/solutions/count", fields, options, (_, job, puzzle) => ({
      disks: puzzle.disks, ...job.summary, puzzle,
    }));
  }

  sample(fields, options) {
    return this.#answer("/v1/solutions/sample", fields, options, (service, job) => {
      const { count, seed, template } = fields;
      return service.call("GET", jobPath(job.id, "/sample"), { count, seed, template });
    });
  }

  position(fields, options) {
    return this.#answer("/v1/position", fields, options, async (service, job) => {
      const items = [];
      for await (const item of resultOf(service, job)) items.push(item);
      const moves = job.kind === "moves" ? items.map(asText) : items[0]?.moves;
      if (!moves) throw new RangeError("there is no solution with this number");
      return service.call("POST", "/v1/position", { ...fields, number: null, moves });
    });
  }

  hint(fields, options) {
    return this.#answer("/v1/hint", fields, options, async (service, job, puzzle) => {
      const [move, distance] = [await resultOf(service, job).at(0), job.progress.total];
      const played = { ...fields, moves: asText(move), step: 1 };
      const { position } = await service.call("POST", "/v1/position", played);
      const best = { move, distance: distance - 1n, position };
      // A job finds its moves by a search, which proves them shortest.
      return { distance, move, options: [best], optimality: "proven", puzzle };
    });
  }

  async submit(fields, options) {
    return new Job(this.#service, await this.#service.with(options).call("POST", "/v1/jobs", fields));
  }

  async job(id, options) {
    return new Job(this.#service, await this.#service.with(options).call("GET", jobPath(id)));
  }

  async jobs(fields, options) {
    const [service, found] = [this.#service.with(options), new Map()];
    for (let offset = 0; ; ) {
      const { items } = await service.call("GET", "/v1/jobs", { ...fields, offset });
      if (!items.length) return [...found.values()];
      // A job that is submitted meanwhile shifts the pages, so one may come twice.
      for (const state of items) found.set(state.id, new Job(this.#service, state));
      offset += items.length;
    }
  }

  async *events({ after = "now", tag } = {}, options = undefined) {
    const service = this.#service.with(options);
    // A retry would move "now", so that is turned into a cursor first.
    if (after === "now") after = nextCursor(await service.call("GET", "/v1/events", { after }));
    for (;;) {
      const askedAt = now();
      const page = await service.call("GET", "/v1/events", { after, tag }, POLL_SECONDS);
      after = nextCursor(page);
      yield* page.items;
      // A busy service answers a poll early, and must not be asked again at once.
      if (!page.items.length) await sleep(askedAt + 1 - now(), service.signal);
    }
  }
}
