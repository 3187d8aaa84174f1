// The lengths of the solutions that a job lists or counts.

import { get, post, send, sendIfInReach } from "./api.js";
import { jobPath } from "./job-display.js";

const MOST_LENGTHS = 10000;

export const hasLengths = ({ kind, status }) =>
  status === "succeeded" && (kind === "solutions" || kind === "count");

/** The puzzle and its filters, without the job's window. */
export function enumerationOf({ request }) {
  const { kind, offset, limit, tag, ...fields } = request;
  return fields;
}

/** `items` has each length with its count. Null if only a `count` job can tell. */
export async function lengthsOf(job, signal) {
  if (job.kind === "count") {
    return send(get(`${jobPath(job.id)}/result`, { limit: MOST_LENGTHS }), signal);
  }
  const request = post("/v1/solutions/lengths", enumerationOf(job));
  return sendIfInReach(request, signal, "invalid-request");
}
