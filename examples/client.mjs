#!/usr/bin/env node
// Submit a job, wait for it, page through its moves and have them graded. Needs Node 20 or later.
// Usage: [HANOI_URL=http://127.0.0.1:8000] [HANOI_KEY=...] examples/client.mjs [DISKS]

const base = (process.env.HANOI_URL || "http://127.0.0.1:8000").replace(/\/$/, "");
const disks = process.argv[2] ?? "10";

async function call(path, { body, headers = {} } = {}) {
  if (process.env.HANOI_KEY) headers.Authorization = `Bearer ${process.env.HANOI_KEY}`;
  if (body) headers["Content-Type"] = "application/json";
  const method = body ? "POST" : "GET";
  const response = await fetch(base + path, { method, headers, body: JSON.stringify(body) });
  const answer = await response.json();
  if (!response.ok) {
    // A problem's `detail` says what to change.
    console.error(answer.detail);
    process.exit(1);
  }
  return answer;
}

let job = await call("/v1/jobs", { body: { kind: "moves", disks } });

// The server holds each poll until the job ends, for up to 20 seconds.
while (["queued", "running"].includes(job.status)) {
  job = await call(`/v1/jobs/${job.id}`, { headers: { Prefer: "wait=20" } });
}
console.log(`job ${job.status}`);

// The result of a failed or cancelled job is a problem that says why.
// A page's `total` and `offset` are strings, as they can pass 2^53: read them with BigInt.
const moves = [];
let pages = 0;
for (let path = `${job.result}?limit=400`; path; pages += 1) {
  const page = await call(path);
  moves.push(...page.items);
  path = page.next;
}
console.log(`read ${moves.length} moves in ${pages} pages`);

const { solved, optimal } = await call("/v1/verify", {
  body: { disks, labels: ["A", "B", "C"], moves },
});
console.log(JSON.stringify({ solved, optimal }));
