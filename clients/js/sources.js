// Where a listing's items come from: a direct route, or a job's result.
// A source gives any window as whole lines, and goes on after a break from the first that is missing.
// Offsets and counts are bigints, and a count of null means all.
import {
  jobPath, MOST_RESUBMITS, PassingFault, POLL_SECONDS, present, Retries, sleep, textOf,
} from "./service.js";

const LINE_END = 10;
const QUOTE = 34;
export const encode = (text) => new TextEncoder().encode(text);
export const least = (a, b) => (a === null || (b !== null && b < a) ? b : a);
/** Whether the header has the whole listing's total, which a window's job may lack. */
const printsTotal = (style) => style.format === "text" && style.header;

export class Source {
  about = {};
  counted = null;
  /** The job that holds `jobLimit` items from `jobBegin` on. */
  job = null;
  jobBegin = 0n;
  jobLimit = null;
  /** The job's request, if the source has submitted it and so may do that again. */
  jobRequest = null;

  constructor(path = "", fields = {}) {
    Object.assign(this, { path, fields });
  }

  static ofJob(job) {
    return Object.assign(new Source(), { job });
  }

  get total() {
    if (this.path) return this.counted;
    return this.job.total_is_exact ? this.job.progress.total : null;
  }

  /** Finds the total, with a job if need be. Only solutions with no bound may have none. */
  async open(service) {
    let request = { kind: "solutions", ...this.fields, template: null };
    try {
      const page = await service.call("POST", this.path, { ...this.fields, limit: 0 });
      const { total, items, offset, next, ...about } = page;
      Object.assign(this, { counted: total, about });
    } catch (error) {
      request = { ...service.offerIn(error), limit: null };
      this.about = { puzzle: error.body.puzzle };
    }
    const isBounded = request.slack != null || request.max_length != null;
    const hasAnEnd = isBounded || request.kind !== "solutions";
    if (this.counted !== null || !hasAnEnd || !service.runJobs) return;
    try {
      await this.attach(service, request);
      this.counted = this.job.progress.total;
      Object.assign(this.about, this.job.summary);
    } catch (error) {
      // Too many to count, but their first ones can still be read.
      if (error.code !== "too-large" || !isBounded) throw error;
    }
  }

  async attach(service, jobRequest) {
    const job = await service.run(jobRequest);
    const [jobBegin, jobLimit] = [BigInt(jobRequest.offset ?? 0), jobRequest.limit ?? null];
    Object.assign(this, { job, jobRequest, jobBegin, jobLimit });
  }

  /** If this is the result of a job that is still to learn its total, waits for its end. */
  async waitForTotal(service) {
    if (!this.path && this.total === null) await service.wait(this.job);
  }

  /** Yields up to `count` items from `begin` on, as `{ pieces, items }`. 0n gives just the header. */
  async *read(service, begin, count, style) {
    const retries = new Retries(service.retrySeconds, service.signal);
    let [taken, losses, mostAtOnce] = [0n, 0, null];
    while (taken !== count || count === 0n) {
      const left = count === null ? null : count - taken;
      const [limit, takenBefore] = [least(left, mostAtOnce), taken];
      try {
        const response = await this.send(service, begin + taken, limit, style);
        if (count === 0n) return yield { pieces: [encode(await textOf(response.blocks))], items: 0 };
        for await (const whole of wholeItems(response, style.format === "csv")) {
          [taken, losses] = [taken + BigInt(whole.items), 0];
          retries.noteProgress();
          yield whole;
        }
        if (limit === null || taken - takenBefore < limit) return;
      } catch (error) {
        if (error.code === "too-large" && error.body.max_limit) mostAtOnce = error.body.max_limit;
        else if (error.code === "result-not-ready") await sleep(0.2, service.signal);
        else if (error.code === "not-found" && this.jobRequest && losses++ < MOST_RESUBMITS) {
          await this.attach(service, this.jobRequest);
        } else if (error.code === "needs-job") {
          const offer = { ...service.offerIn(error), offset: null, limit: null };
          const hasWindow = offer.kind === "solutions" && !printsTotal(style);
          await this.attach(service, hasWindow ? { ...offer, offset: begin + taken, limit: left } : offer);
        } else await retries.pauseAfter(error);
      }
    }
  }

  send(service, begin, limit, style) {
    style = { template: this.fields.template, ...present(style) };
    const offset = limit === 0n ? 0n : begin - this.jobBegin;
    const isWholeJob = this.jobBegin === 0n && this.jobLimit === null;
    const endsInTheJob = this.jobLimit === null || (limit !== null && offset + limit <= this.jobLimit);
    if (this.job && (isWholeJob || (offset >= 0n && endsInTheJob && !printsTotal(style)))) {
      const path = jobPath(this.job.id, "/result");
      return service.send("GET", path, { ...style, offset, limit }, POLL_SECONDS);
    }
    return service.send("POST", this.path, { ...this.fields, ...style, offset: begin, limit });
  }
}

/** Yields a response's whole items. Throws a passing fault if any is missing. */
async function* wholeItems({ headers, blocks }, isCsv) {
  let [unfinished, isInQuotes, received] = [[], false, 0];
  for await (const block of blocks) {
    let [end, items] = [0, 0];
    for (let at = 0; at < block.length; at++) {
      if (block[at] === LINE_END && !isInQuotes) (end = at + 1), items++;
      else if (isCsv && block[at] === QUOTE) isInQuotes = !isInQuotes;
    }
    if (items) {
      yield { pieces: [...unfinished, block.subarray(0, end)], items };
      [unfinished, received] = [[], received + items];
    }
    if (end < block.length) unfinished.push(block.subarray(end));
  }
  if (unfinished.length || received !== Number(headers.get("Hanoi-Items") ?? received)) {
    throw new PassingFault(new Error("the stream ended before its last item"));
  }
}

/** The counts by length, which come in one answer and so are written as lines here. */
export class LengthsSource extends Source {
  async open(service) {
    try {
      const { items, ...about } = await service.call("POST", this.path, this.fields);
      Object.assign(this, { items, about, counted: BigInt(items.length) });
    } catch (error) {
      await this.attach(service, service.offerIn(error));
      this.counted = this.job.progress.total;
      this.about = { total: this.job.summary.count, puzzle: error.body.puzzle };
    }
  }

  async *read(service, begin, count, style) {
    if (this.job) return yield* super.read(service, begin, count, style);
    const isCsv = style.format === "csv";
    if (!isCsv && style.format !== "ndjson") {
      throw new TypeError("counts by length can be had as json, ndjson or csv");
    }
    const lines = this.items.slice(Number(begin), Number(begin + count)).map(({ length, count }) =>
      isCsv ? `${length},${count}\n` : `{"length":${length},"count":"${count}"}\n`,
    );
    const header = isCsv && style.header !== false ? "length,count\n" : "";
    yield { pieces: [encode(header + lines.join(""))], items: lines.length };
  }
}
