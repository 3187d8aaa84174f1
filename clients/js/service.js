// Requests to the service, tried again through faults, and the waiting for jobs.
import { BIG_INTEGERS, FREE_FORM } from "./member-names.js";

const WORTH_REPEATING = [429, 502, 503, 504];
const FIRST_PAUSE_SECONDS = 0.05;
const LONGEST_PAUSE_SECONDS = 5;
// The service answers within 40 s, or says that it is busy.
const SILENCE_SECONDS = 60;
export const POLL_SECONDS = 20;
export const MOST_RESUBMITS = 3;

export class Problem extends Error {
  constructor(body, options) {
    const code = body.type.split("/").at(-1);
    super(`${code}: ${body.detail}`, options);
    const { status, type, detail } = body;
    Object.assign(this, { name: "Problem", code, status, type, detail, body });
  }
}

const problemBody = (code, status, detail) => ({ type: `/problems/${code}`, status, detail });

/** A fault that may pass. Its `cause` is a Problem, or an error of the network. */
export class PassingFault extends Error {
  constructor(cause, retryAfterSeconds = 0) {
    super(cause.message, { cause });
    this.retryAfterSeconds = retryAfterSeconds;
  }
}

/** Turns the big integers of a parsed answer into bigints, in place, and returns the answer. */
export function withBigInts(value) {
  if (Array.isArray(value)) {
    if (typeof value[0] === "object") value.forEach(withBigInts);
  } else if (value && typeof value === "object") {
    for (const name in value) {
      if (BIG_INTEGERS.has(name) && typeof value[name] === "string") value[name] = BigInt(value[name]);
      else if (!FREE_FORM.has(name)) withBigInts(value[name]);
    }
  }
  return value;
}

export const present = (fields) =>
  Object.fromEntries(Object.entries(fields).filter(([, value]) => value != null));

function asSent(name, value) {
  if (typeof value === "bigint") return String(value);
  if (BIG_INTEGERS.has(name) && Number.isInteger(value) && !Number.isSafeInteger(value)) {
    throw new RangeError(`${name} is too large to be exact as a number; use a bigint`);
  }
  return value;
}

export const now = () => performance.now() / 1000;

export function sleep(seconds, signal) {
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    const abort = () => (clearTimeout(timer), reject(signal.reason));
    const wake = () => (signal?.removeEventListener("abort", abort), resolve());
    const timer = setTimeout(wake, 1000 * Math.max(0, seconds));
    signal?.addEventListener("abort", abort, { once: true });
  });
}

/** The pauses between tries, which grow until the time for retries is used up. */
export class Retries {
  constructor(seconds, signal) {
    Object.assign(this, { seconds, signal });
    this.noteProgress();
  }

  noteProgress() {
    this.deadline = null;
    this.pause = FIRST_PAUSE_SECONDS;
  }

  /** Waits for the next try. Throws if the fault will not pass, or there is no time for one. */
  async pauseAfter(fault) {
    if (!(fault instanceof PassingFault)) throw fault;
    this.deadline ??= now() + this.seconds;
    const seconds = Math.max(fault.retryAfterSeconds, (this.pause * (1 + Math.random())) / 2);
    if (now() + seconds > this.deadline) {
      if (fault.cause instanceof Problem) throw fault.cause;
      const why = fault.cause.cause?.message ?? fault.message;
      const detail = `the service gave no whole answer in ${this.seconds} s of tries: ${why}`;
      throw new Problem(problemBody("unreachable", 0, detail), { cause: fault.cause });
    }
    this.pause = Math.min(2 * this.pause, LONGEST_PAUSE_SECONDS);
    await sleep(seconds, this.signal);
  }
}

export const jobPath = (id, ending = "") => `/v1/jobs/${encodeURIComponent(id)}${ending}`;
const isLive = (job) => job.status === "queued" || job.status === "running";

export async function textOf(blocks) {
  const decoder = new TextDecoder();
  let text = "";
  for await (const block of blocks) text += decoder.decode(block, { stream: true });
  return text;
}

/** A service, and how to treat it. Only its `url` is asked: no link or redirect is followed. */
export class Service {
  #key;

  constructor({ url, key, runJobs = true, retrySeconds = 30, onProgress, signal }) {
    const environment = globalThis.process?.env ?? {};
    url ||= environment.HANOI_URL || "http://127.0.0.1:8000";
    url = new URL(url, globalThis.location?.href).href.replace(/\/+$/, "");
    if (!/^https?:/.test(url)) throw new TypeError("the URL must begin with http:// or https://");
    this.#key = (key ?? environment.HANOI_KEY ?? "").trim();
    if (/[^!-~]/.test(this.#key)) throw new TypeError("the key must be printable ASCII");
    Object.assign(this, { url, runJobs, retrySeconds, onProgress, signal });
  }

  /** The same service, with one call's own signal and callback. */
  with({ signal, onProgress = this.onProgress } = {}) {
    if (signal && this.signal) signal = AbortSignal.any([signal, this.signal]);
    return new Service({ ...this, key: this.#key, onProgress, signal: signal ?? this.signal });
  }

  /** Sends one request. Gives its `headers` and the `blocks` of its body, or throws. */
  async send(method, path, fields, waitSeconds) {
    const { signal } = this;
    signal?.throwIfAborted();
    const headers = present({
      Authorization: this.#key ? `Bearer ${this.#key}` : null,
      Prefer: waitSeconds && `wait=${waitSeconds.toFixed(3)}`,
      "Content-Type": method === "POST" ? "application/json" : null,
    });
    const body = method === "POST" ? JSON.stringify(present(fields), asSent) : undefined;
    const query = body ? "" : `?${new URLSearchParams(present(fields))}`;
    const request = new AbortController();
    const abort = () => request.abort(new Error("the service has fallen silent"));

    async function fromTheNetwork(promise) {
      const timer = setTimeout(abort, 1000 * SILENCE_SECONDS);
      signal?.addEventListener("abort", abort);
      try {
        return await promise;
      } catch (error) {
        signal?.throwIfAborted();
        throw new PassingFault(error);
      } finally {
        clearTimeout(timer);
        signal?.removeEventListener("abort", abort);
      }
    }

    async function* blocksOf(reader) {
      try {
        while (reader) {
          signal?.throwIfAborted();
          const { done, value } = await fromTheNetwork(reader.read());
          if (done) return;
          yield value;
        }
      } finally {
        await reader?.cancel().catch(() => {});
      }
    }

    const options = { method, headers, body, redirect: "manual", signal: request.signal };
    const response = await fromTheNetwork(fetch(this.url + path + query, options));
    const { status } = response;
    const blocks = blocksOf(response.body?.getReader());
    if (response.ok) return { headers: response.headers, blocks };
    const text = await textOf(blocks);
    const detail = `HTTP ${status} from ${this.url}, which is no answer of hanoi-service's own`;
    const isOurs = response.headers.get("Content-Type") === "application/problem+json";
    const problem = new Problem(
      isOurs ? withBigInts(JSON.parse(text)) : problemBody("not-the-service", status, detail),
    );
    if (!WORTH_REPEATING.includes(status)) throw problem;
    throw new PassingFault(problem, Number(response.headers.get("Retry-After")) || 0);
  }

  /** Gives a route's JSON answer. Every request of the API is safe to repeat. */
  async call(method, path, fields = {}, waitSeconds = undefined) {
    const retries = new Retries(this.retrySeconds, this.signal);
    for (;;) {
      try {
        const text = await textOf((await this.send(method, path, fields, waitSeconds)).blocks);
        return method === "DELETE" ? null : withBigInts(JSON.parse(text));
      } catch (fault) {
        await retries.pauseAfter(fault);
      }
    }
  }

  /** Keeps `job` up to date until it has ended, and throws unless it has succeeded. */
  async wait(job, timeout = Infinity) {
    const deadline = now() + timeout;
    for (;;) {
      this.onProgress?.({ done: job.progress.done, total: job.progress.total, job: { ...job } });
      if (!isLive(job)) break;
      const askedAt = now();
      const seconds = Math.min(deadline - askedAt, this.onProgress ? 1 : POLL_SECONDS);
      if (seconds <= 0) {
        throw new DOMException(`job ${job.id} is still ${job.status} after ${timeout} s`, "TimeoutError");
      }
      Object.assign(job, await this.call("GET", jobPath(job.id), {}, seconds));
      // A busy service answers a poll early, and must not be asked again at once.
      if (isLive(job)) await sleep(askedAt + Math.min(seconds, 1) - now(), this.signal);
    }
    if (job.status === "succeeded") return;
    throw new Problem(job.error ?? problemBody("job-cancelled", 409, `job ${job.id} was cancelled`));
  }

  /** Submits a job and gives it once it has succeeded. If it goes meanwhile, it begins again. */
  async run(request) {
    for (let resubmits = 0; ; resubmits++) {
      const job = await this.call("POST", "/v1/jobs", request);
      try {
        await this.wait(job);
        return job;
      } catch (error) {
        if (error.code !== "not-found" || resubmits === MOST_RESUBMITS) throw error;
      }
    }
  }

  /** Gives the job that an error offers. Throws the error if there is none to be run. */
  offerIn(error) {
    if (error.code !== "needs-job" || !this.runJobs) throw error;
    return error.body.job;
  }
}
