// Saves a window of a job's result without filling the tab's memory.

import { get, Problem, respond } from "./api.js";
import { element } from "./dom.js";
import { currentKey } from "./key.js";
import { figure } from "./words.js";

const MOST_ITEMS_IN_MEMORY = 1e6;
const MOST_MOVES_IN_MEMORY = 1e7;
const BLOB_LIFE_MS = 60000;

/** How many items can safely pass through the tab. A solution has fewer than 3^disks moves. */
export function itemsThatFit({ kind, request }) {
  const movesAnItem = kind === "solutions" ? 3 ** request.disks : 1;
  return BigInt(Math.min(MOST_ITEMS_IN_MEMORY, Math.ceil(MOST_MOVES_IN_MEMORY / movesAnItem)));
}

/** `part` has the format, and may have an offset and a limit. */
export function resultRequest(job, part) {
  const extension = part.format === "text" ? "txt" : part.format;
  return { ...get(`/v1/jobs/${job.id}/result`, part), saveAs: `hanoi-${job.kind}.${extension}` };
}

export async function download(job, part, signal) {
  const request = resultRequest(job, part);
  const save = (href) => element("a", { href, download: request.saveAs }).click();
  const response = await respond(request, signal);
  if (BigInt(response.headers.get("Hanoi-Items")) <= itemsThatFit(job)) {
    const url = URL.createObjectURL(await response.blob());
    save(url);
    setTimeout(() => URL.revokeObjectURL(url), BLOB_LIFE_MS);
    return;
  }
  // The browser streams a link straight to disk, but a link cannot carry a key.
  await response.body.cancel();
  if (!currentKey()) return save(request.url);
  throw new Problem(
    `with a key, this page downloads at most ${figure(itemsThatFit(job))} items at a time; ` +
      "ask for fewer, or use the curl command below",
  );
}
