// A job's status and progress, and the list of recent jobs.

import { element, say, setOptional, showFacts } from "./dom.js";
import { capitalised, counted, duration, figure } from "./words.js";

const TONES = { succeeded: "good", failed: "bad", cancelled: "warn" };

export const isLive = ({ status }) => !(status in TONES);

export function hasResult(job) {
  return job.status === "succeeded" || (isLive(job) && job.progress.ready !== "0");
}

function title({ kind, request: { disks, variant, pegs } }) {
  const details = [variant !== "classic" && variant, pegs > 3 && `${pegs} pegs`].filter(Boolean);
  return [capitalised(kind), ...(disks == null ? [] : [counted(disks, "disk")]), ...details].join(", ");
}

function thousandthsDone({ status, progress: { done, total } }) {
  if (status === "succeeded") return 1000;
  return Number(total) ? Number((1000n * BigInt(done)) / BigInt(total)) : 0;
}

function progressNote(job) {
  if (job.error) return capitalised(job.error.detail);
  const left = isLive(job) && job.eta_seconds && `about ${duration(Math.ceil(job.eta_seconds))} left`;
  return [`${Math.floor(thousandthsDone(job) / 10)}% done`, left].filter(Boolean).join(", ");
}

export function showJob(panel, job) {
  const { done, ready, total } = job.progress;
  const bar = panel.querySelector("progress");
  panel.querySelector("h2").textContent = title(job);
  say(panel.querySelector(".badge"), job.status, TONES[job.status]);
  bar.value = thousandthsDone(job);
  setOptional(bar, "data-tone", TONES[job.status]);
  panel.querySelector(".progress-note").textContent = progressNote(job);
  showFacts(panel.querySelector(".facts"), {
    Done: figure(done),
    "Ready to read": isLive(job) ? figure(ready) : null,
    Total: total && figure(total),
    "Kept until": job.status === "succeeded" ? new Date(job.expires_at).toLocaleString() : null,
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
  const button = element("button", {}, title(job), element("span", { class: "badge" }));
  return element("li", { "data-id": job.id }, button);
}
