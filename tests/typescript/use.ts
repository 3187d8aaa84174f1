// Only type-checked, against the types that openapi-typescript writes to hanoi.d.ts.
import type { components, paths } from "./hanoi.js";

type Schemas = components["schemas"];
type Submit = paths["/v1/jobs"]["post"];
type JobBody = Submit["requestBody"]["content"]["application/json"];
type Accepted = Submit["responses"][202]["content"]["application/json"];

export const bodies: JobBody[] = [
  { kind: "moves", disks: 20, variant: "bicolor", labels: ["L", "C", "R"] },
  { kind: "solutions", disks: 4, offset: "4000000000", limit: 10 },
  { kind: "verify", disks: 1, items: [{ id: "first", moves: "A->C" }] },
  // @ts-expect-error An audit needs its listing.
  { kind: "audit", disks: 1 },
  // @ts-expect-error There is no such variant.
  { kind: "moves", disks: 3, variant: "magnetic" },
];

export const answer: Schemas["VerifyRequest"] = {
  disks: 1,
  moves: [{ disk: 1, from: "A", to: "C" }],
};

export const left = (job: Accepted): bigint =>
  job.status === "succeeded" ? 0n : BigInt(job.progress.total) - BigInt(job.progress.done);

export const askedDisks = (job: Accepted): unknown => job.request.disks;

export const retry = (problem: Schemas["Problem"]): JobBody | undefined => problem.job;

export const targets = (page: Schemas["ResultPage"]): string[] =>
  page.items.flatMap((item) => ("to" in item ? [item.to] : []));

export const mistake = (verdict: Schemas["Verdict"]): number | undefined => verdict.error?.move;

// @ts-expect-error Big integers are strings.
export const total = (page: Schemas["MovePage"]): number => page.total;
