// From a request that needs a job to the form that submits one.

import { queryString } from "./api.js";
import { element } from "./dom.js";

const FORM_FIELDS = ["kind", "variant", "disks", "pegs", "slack", "max_length", "offset", "limit"];

export const directionsText = (allowed) => allowed.map((pair) => pair.join(">")).join(",");

/** `job` is the API's offer. Null if it has a start or a filter that the form cannot give. */
export function jobLink(job) {
  if (job.min_length || job.start[0].length !== job.disks) return null;
  const fields = FORM_FIELDS.filter((name) => name in job).map((name) => [name, job[name]]);
  if (job.allowed) fields.push(["allowed", directionsText(job.allowed)]);
  return element("a", { href: `#jobs?${queryString(fields)}` }, "Run it as a job");
}
