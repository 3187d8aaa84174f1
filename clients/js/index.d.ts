import type * as models from "./models.js";

export type { models };

/** How far a job or a download has come, in items. */
export interface Progress {
  done: bigint;
  total: bigint | null;
  job?: models.Job;
}

export interface Options {
  signal?: AbortSignal;
  onProgress?: (progress: Progress) => void;
}

export interface ClientOptions extends Options {
  /** Default: HANOI_URL, or else http://127.0.0.1:8000. */
  url?: string;
  /** Default: HANOI_KEY. */
  key?: string;
  /** If false, a `needs-job` is thrown and its job is not run. */
  runJobs?: boolean;
  /** The time for retries since the last progress. Default: 30. */
  retrySeconds?: number;
}

/** A refusal, or the error of a failed job. Its `status` is 0 if the service was unreachable. */
export class Problem extends Error {
  status: number;
  type: string;
  /** The end of `type`, such as `needs-job`. A proxy's prefix does not change it. */
  code: string;
  detail: string;
  body: models.Problem;
}

/** A lazy list. A slice is a listing too, and fetches nothing until it is read. */
export class Listing<T> implements AsyncIterable<T> {
  private constructor();
  /** Null for solutions that are not counted, or a job that is running. */
  readonly total: bigint | null;
  /** The other members of the route's answer, such as `puzzle`. */
  readonly about: Record<string, any>;
  at(index: number | bigint, options?: Options): Promise<T | undefined>;
  slice(start?: number | bigint, end?: number | bigint): Listing<T>;
  values(options?: Options): AsyncGenerator<T, void>;
  [Symbol.asyncIterator](): AsyncGenerator<T, void>;
  /** Writes to a stream or, in Node, to a file that appears only when it is whole. */
  download(
    target: string | WritableStream<Uint8Array>,
    options?: Options & { format?: models.Format; template?: string; header?: boolean },
  ): Promise<bigint>;
}

/** A job, as it stood when it was last heard of. */
export class Job {
  private constructor();
  /** The whole job, as the API gives it. */
  readonly state: models.Job;
  readonly id: string;
  readonly status: models.JobStatus;
  readonly progress: models.Progress;
  readonly summary: models.Summary | null;
  /** Reading waits until the items that are asked for are ready. */
  readonly result: Listing<any>;
  /** Throws a Problem unless the job succeeds, or a TimeoutError after `timeout` seconds. */
  wait(options?: Options & { timeout?: number }): Promise<this>;
  cancel(options?: Options): Promise<this>;
  delete(options?: Options): Promise<void>;
}

/** A client of one service. Its methods take the API's fields, and give the API's answers. */
export class Client {
  constructor(options?: ClientOptions);
  moves(fields: models.MovesRequest, options?: Options): Promise<Listing<models.Move>>;
  solutions(fields: models.SolutionsRequest, options?: Options): Promise<Listing<models.Solution>>;
  lengths(fields: models.CountRequest, options?: Options): Promise<Listing<models.LengthCount>>;
  distances(fields: models.MovesRequest, options?: Options): Promise<Listing<models.DistanceCount>>;
  count(fields: models.CountRequest, options?: Options): Promise<models.SolutionCount>;
  sample(fields: models.SampleRequest, options?: Options): Promise<models.SolutionSample>;
  hint(fields: models.PuzzleRequest, options?: Options): Promise<models.Hint>;
  position(fields: models.PositionRequest, options?: Options): Promise<models.PositionAnswer>;
  puzzles(fields: models.PuzzlesRequest, options?: Options): Promise<models.Puzzles>;
  verify(fields: models.VerifyRequest, options?: Options): Promise<models.Verdict>;
  submit(fields: models.JobRequest, options?: Options): Promise<Job>;
  job(id: string, options?: Options): Promise<Job>;
  /** The caller's jobs, the newest first. */
  jobs(fields?: models.JobFilter, options?: Options): Promise<Job[]>;
  /** The ends of jobs, for ever: from the first wait for one, or after a cursor. */
  events(fields?: { after?: string; tag?: string }, options?: Options): AsyncGenerator<models.Event, void>;
}
