#!/usr/bin/env node
// Submit a job, wait for it, page through its moves, download them and have them graded.
// Usage: [HANOI_URL=http://127.0.0.1:8000] [HANOI_KEY=...] examples/client.mjs [DISKS]
// It needs Node 18 or later. Every request here is safe to repeat.

import { setTimeout as sleep } from "node:timers/promises";

const base = (process.env.HANOI_URL || "http://127.0.0.1:8000").replace(/\/?$/, "/");
const disks = process.argv[2] ?? "10";
const WORTH_REPEATING = [429, 502, 503, 504];
const TRIES = 60;

/** Our own paths have no leading slash. The server's links do, and carry a proxy's prefix. */
async function send(path, { body, headers = {} } = {}) {
  if (process.env.HANOI_KEY) headers.Authorization = `Bearer ${process.env.HANOI_KEY}`;
  if (body) headers["Content-Type"] = "application/json";
  const method = body ? "POST" : "GET";
  const response = await fetch(new URL(path, base), { method, headers, body: JSON.stringify(body) });
  if (response.ok) return response;
  // A problem's `detail` says what to change. A proxy's error page has none.
  const { detail = `HTTP ${response.status}` } = await response.json().catch(() => ({}));
  throw Object.assign(new Error(detail), { response });
}

/** Rides out a restart, a proxy's error and a rate limit. */
async function persistently(attempt) {
  for (let tries = 1; ; tries += 1) {
    try {
      return await attempt();
    } catch ({ message, response }) {
      if (tries === TRIES || (response && !WORTH_REPEATING.includes(response.status))) {
        console.error(message);
        process.exit(1);
      }
      await sleep(1000 * (Number(response?.headers.get("Retry-After")) || 1));
    }
  }
}

const call = (path, options) => persistently(async () => (await send(path, options)).json());

/** For formats with one line to an item. After a break it goes on from the last whole line. */
async function download(link) {
  const lines = [];
  await persistently(async () => {
    const response = await send(`${link}&offset=${lines.length}`);
    const expected = lines.length + Number(response.headers.get("Hanoi-Items"));
    let unfinished = "";
    for await (const text of response.body.pipeThrough(new TextDecoderStream())) {
      const pieces = (unfinished + text).split("\n");
      unfinished = pieces.pop();
      for (const line of pieces) lines.push(line);
    }
    if (lines.length !== expected) throw new Error("the download broke off");
  });
  return lines;
}

let job = await call("v1/jobs", { body: { kind: "moves", disks } });

// The server holds each poll until the job ends, for up to 20 seconds.
while (["queued", "running"].includes(job.status)) {
  job = await call(`v1/jobs/${job.id}`, { headers: { Prefer: "wait=20" } });
}
console.log(`job ${job.status}`);

// The result of a failed or cancelled job is a problem that says why.
// A page's `total` and `offset` are strings, as they can pass 2^53: read them with BigInt.
let [count, pages] = [0, 0];
for (let link = `${job.result}?limit=400`; link; pages += 1) {
  const page = await call(link);
  count += page.items.length;
  link = page.next;
}
console.log(`read ${count} moves in ${pages} pages`);

const moves = await download(`${job.result}?format=text`);
const { solved, optimal } = await call("v1/verify", { body: { disks, moves } });
console.log(JSON.stringify({ solved, optimal }));
