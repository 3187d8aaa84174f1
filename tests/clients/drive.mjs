// Does the steps of `drivers.py` with the JavaScript client: JSON on standard input and output.
import { readFileSync } from "node:fs";
import { Client, Problem } from "../../clients/js/index.js";

const { options, steps } = JSON.parse(readFileSync(0, "utf8"), (_, value) =>
  /^-?\d+n$/.test(value) && typeof value === "string" ? BigInt(value.slice(0, -1)) : value,
);
const { run_jobs: runJobs, retry_seconds: retrySeconds } = options;
const progress = [];
const onProgress = ({ done, total }) => progress.push([done, total]);
let value = new Client({ ...options, runJobs, retrySeconds, onProgress });

async function take(items, most) {
  const taken = [];
  for await (const item of items) if (taken.push(item) === most) break;
  return taken;
}

try {
  for (const [name, ...given] of steps) {
    if (name === "take") value = await take(value, ...given);
    else if (name === "slice") value = value.slice(given[0], given[1] ?? undefined);
    else if (name === "progress") value = progress;
    else value = await (typeof value[name] === "function" ? value[name](...given) : value[name]);
  }
} catch (error) {
  const { status, type, detail } = error;
  value = error instanceof Problem ? { problem: { status, type, detail } } : { error: error.name };
}
console.log(JSON.stringify(value ?? null, (_, each) => (typeof each === "bigint" ? `${each}n` : each)));
