// A job's status and progress, and the list of recent jobs.

import { distanceFacts } from "./distance-display.js";
import { element, say, setOptional, showFacts } from "./dom.js";
import { explained } from "./explanations.js";
import { directionsText } from "./job-link.js";
import { capitalised, counted, duration, figure } from "./words.js";

const TONES = { succeeded: "good", failed: "bad", cancelled: "warn" };

export const jobPath = (id) => `/v1/jobs/${encodeURIComponent(id)}`;

export const isLive = ({ status }) => !(status in TONES);

export function hasResult(job) {
  return job.status === "succeeded" || job.progress.ready !== "0";
}

function title({ kind, request: { disks, variant, pegs } }) {
  const rules = [variant !== "classic" && variant, pegs > 3 && `${pegs} pegs`].filter(Boolean);
  return [capitalised(kind), ...(disks == null ? [] : [counted(disks, "disk")]), ...rules].join(", ");
}

function windowInWords({ offset = "0", limit }) {
  const first = figure(BigInt(offset) + 1n);
  if (limit != null) return `items ${first} to ${figure(BigInt(offset) + BigInt(limit))}`;
  return offset !== "0" && `from item ${first}`;
}

/** What tells a job from others with the same title. */
function details({ id, request, created_at: createdAt }) {
  const { allowed, method, min_length: least, max_length: most, slack, tag } = request;
  const parts = [
    windowInWords(request),
    allowed && `only ${directionsText(allowed)}`,
    method !== "shortest" && method,
    least != null && `at least ${counted(least, "move")}`,
    most != null && `at most ${counted(most, "move")}`,
    slack != null && `at most ${counted(slack, "extra move")}`,
    tag && `tag “${tag}”`,
    new Date(createdAt).toLocaleTimeString(),
    id.slice(0, 8),
  ];
  return capitalised(parts.filter(Boolean).join(" · "));
}

/** Until a job has an estimate, its `total` is just what it has done so far. */
const hasEstimate = (job) => job.total_is_exact || job.progress.total !== job.progress.done;

function thousandthsDone(job) {
  const { done, total } = job.progress;
  if (job.status === "succeeded") return 1000;
  return hasEstimate(job) && Number(total) ? Number((1000n * BigInt(done)) / BigInt(total)) : 0;
}

function progressNote(job) {
  if (job.error) return capitalised(explained(job.error));
  if (!hasEstimate(job)) return isLive(job) ? "Its size is not known yet" : "Stopped before its end";
  const left = isLive(job) && job.eta_seconds && `about ${duration(Math.ceil(job.eta_seconds))} left`;
  return [`${Math.floor(thousandthsDone(job) / 10)}% done`, left].filter(Boolean).join(", ");
}

function itemFacts(job) {
  const { done, ready, total } = job.progress;
  const isPartlyReady = job.status !== "succeeded" && (isLive(job) || ready !== "0");
  const totalName = job.total_is_exact ? "Total" : "Expected in all";
  return {
    Done: figure(done),
    "Ready to read": isPartlyReady ? figure(ready) : null,
    [totalName]: job.error || !hasEstimate(job) ? null : figure(total),
  };
}

function searchFacts({ summary, progress: { done, total } }) {
  return summary ? distanceFacts(summary) : { "Positions reached": `${figure(done)} of ${figure(total)}` };
}

export function showJob(panel, job) {
  const bar = panel.querySelector("progress");
  panel.querySelector("h2").textContent = title(job);
  panel.querySelector(".details").textContent = details(job);
  say(panel.querySelector(".badge"), job.status, TONES[job.status]);
  bar.value = thousandthsDone(job);
  setOptional(bar, "data-tone", TONES[job.status]);
  panel.querySelector(".progress-note").textContent = progressNote(job);
  showFacts(panel.querySelector(".facts"), {
    ...(job.kind === "distances" ? searchFacts(job) : itemFacts(job)),
    Solutions: job.kind === "count" && job.summary ? figure(job.summary.count) : null,
    "Kept at least until": job.status === "succeeded" ? new Date(job.expires_at).toLocaleString() : null,
  });
}

/** Reuses each job's row, so that a refresh neither steals the focus nor swallows a click. */
export function showRecent(list, jobs, chosenId) {
  const rows = new Map([...list.children].map((row) => [row.dataset.id, row]));
  const wanted = jobs.map((job) => {
    const row = rows.get(job.id) ?? newRow(job);
    say(row.querySelector(".badge"), job.status, TONES[job.status]);
    row.firstChild.setAttribute("aria-current", job.id === chosenId);
    return row;
  });
  const same = wanted.length === rows.size && wanted.every((row, at) => row === list.children[at]);
  if (!same) list.replaceChildren(...wanted);
}

function newRow(job) {
  const words = element("span", {}, title(job), element("small", {}, details(job)));
  const button = element("button", {}, words, element("span", { class: "badge" }));
  return element("li", { "data-id": job.id }, button);
}
