// The plot of a finished job: its solutions by length, or its positions by distance.

import { get, post, send, sendIfInReach } from "./api.js";
import { plottedDistances } from "./distance-display.js";
import { jobPath } from "./job-display.js";
import { lengthPlot } from "./plots.js";
import { counted } from "./words.js";

const MOST_LENGTHS = 10000;

export const hasPlot = ({ kind, status }) =>
  status === "succeeded" && ["solutions", "count", "distances"].includes(kind);

/** The puzzle and its filters, without the job's window. */
export function enumerationOf({ request }) {
  const { kind, offset, limit, tag, ...fields } = request;
  return fields;
}

/** `items` has each length with its count. Null if only a `count` job can tell. */
async function lengthsOf(job, signal) {
  if (job.kind === "count") {
    return send(get(`${jobPath(job.id)}/result`, { limit: MOST_LENGTHS }), signal);
  }
  const request = post("/v1/solutions/lengths", enumerationOf(job));
  return sendIfInReach(request, signal, "invalid-request");
}

/** The `plot` and its `caption`. The plot is missing if it needs a `count` job; all is null if empty. */
export async function plotOf(job, signal) {
  if (job.kind === "distances") {
    return plottedDistances(`${jobPath(job.id)}/result`, {}, job.summary, signal);
  }
  const { items, next } = (await lengthsOf(job, signal)) ?? {};
  if (items?.length === 0) return null;
  const { offset, limit } = job.request;
  const isWindow = Number(offset ?? 0) > 0 || limit != null;
  const caption =
    "Solutions by length" +
    (isWindow ? ", those outside this job's window too" : "") +
    (next ? `: the first ${counted(items.length, "length")}` : "");
  return { plot: items && lengthPlot(items), caption };
}
