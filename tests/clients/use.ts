// Only type-checked, against the installed package.
import { Client, Problem, type models } from "hanoi-client";

const client = new Client({ url: "http://127.0.0.1:8000", signal: new AbortController().signal });
const rows = await client.solutions({ variant: "bicolor", disks: 8, slack: 12n });
export const total: bigint | null = rows.total;
export const number: bigint | undefined = (await rows.at(10n ** 12n))?.number;
for await (const row of rows.slice(5000, 6000)) row.moves.join(" ");
await rows.download(new WritableStream(), { format: "csv", onProgress: ({ done }) => done + 1n });
const job = await client.submit({ kind: "verify", disks: 1, items: [{ moves: "1AC" }] });
export const status: models.JobStatus = (await job.wait({ timeout: 5 })).status;
export const detail = (error: unknown) => error instanceof Problem && error.body.errors?.[0].field;

// @ts-expect-error There is no such field.
await client.moves({ disk: 3 });
// @ts-expect-error There is no such variant.
await client.moves({ disks: 3, variant: "magnetic" });
// @ts-expect-error A distance is a bigint.
export const distance: number = (await client.hint({ disks: 3 })).distance;
