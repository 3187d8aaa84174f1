// Requests are plain values, so that the same one can be sent and shown as a curl command.

import { explained } from "./explanations.js";
import { askForKey, currentKey } from "./key.js";

const LONGEST_URL = 2000;
// Behind a proxy the page, and so the API, may be under a prefix.
const PREFIX = new URL(".", document.baseURI).pathname.slice(0, -1);

/** A failure to tell the user about. The API may give its `kind`, and offer a `job` instead. */
export class Problem extends Error {
  constructor(detail, kind = "", job = null) {
    super(detail);
    this.kind = kind;
    this.job = job;
  }
}

export function queryString(fields) {
  return String(new URLSearchParams(fields)).replace(/%2C|%2F/g, decodeURIComponent);
}

export function get(path, fields = {}) {
  const query = queryString(fields);
  return { method: "GET", url: PREFIX + (query ? `${path}?${query}` : path) };
}

export const post = (path, body) => ({ method: "POST", url: PREFIX + path, body });

export const remove = (path) => ({ method: "DELETE", url: PREFIX + path });

/** For the routes that take either: a GET, unless the fields would overflow a URL. */
export function getOrPost(path, fields) {
  const request = get(path, fields);
  if (request.url.length <= LONGEST_URL) return request;
  // As text, since JSON cannot hold a BigInt.
  return post(path, Object.fromEntries(new URLSearchParams(fields)));
}

/** A successful response, whose body is still unread. */
export async function respond(request, signal) {
  const key = currentKey();
  const headers = {};
  if (key) headers.Authorization = `Bearer ${key}`;
  if (request.body) headers["Content-Type"] = "application/json";
  const options = { method: request.method, headers, body: JSON.stringify(request.body), signal };
  const response = await fetch(request.url, options).catch(() => {
    signal?.throwIfAborted();
    throw new Problem("the service cannot be reached; check the connection and try again");
  });
  if (response.ok) return response;
  if (response.status === 401) {
    const hasNewKey = key !== currentKey() || (await askForKey({ refused: Boolean(key) }));
    if (hasNewKey) return respond(request, signal);
    throw new Problem("this service needs a key; choose “API key” to give one", "unauthorized");
  }
  // A proxy's error page is not a problem document.
  const problem = await response.json().catch(() => ({}));
  if (!problem.detail) throw new Problem(`the service answered ${response.status}; try again`);
  throw new Problem(explained(problem), problem.type?.split("/").pop(), problem.job);
}

export async function send(request, signal) {
  const answer = await (await respond(request, signal)).json();
  signal?.throwIfAborted();
  return answer;
}

/** Null where the answer would take too much work, or is refused in one of `otherRefusals`. */
export function sendIfInReach(request, signal, ...otherRefusals) {
  return send(request, signal).catch((problem) => {
    if (["needs-job", "too-large", ...otherRefusals].includes(problem.kind)) return null;
    throw problem;
  });
}
