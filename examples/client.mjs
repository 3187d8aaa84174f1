#!/usr/bin/env node
// Run a job, read its moves and have them graded.
// Usage: [HANOI_URL=http://127.0.0.1:8000] [HANOI_KEY=...] examples/client.mjs [DISKS]
// In a project of your own, install the package and import from "hanoi-client".
import { Client } from "../clients/js/index.js";

const [client, disks] = [new Client(), Number(process.argv[2] ?? 10)];
const job = await client.submit({ kind: "moves", disks });
const { result } = await job.wait();
const middle = await result.at(result.total / 2n);
console.log(`${result.total} moves, and the middle one is of disk ${middle.disk}`);

const moves = [];
for await (const move of result) moves.push(move);
console.log("optimal:", (await client.verify({ disks, moves })).optimal);
