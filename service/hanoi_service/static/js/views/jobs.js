// Submit a job, follow it, cancel it and download its result.

import { get, post, send } from "../api.js";
import { bindActions } from "../dom.js";
import { download, itemsThatFit, resultRequest } from "../download.js";
import { fill, onSubmit, PuzzleForm, valuesOf } from "../forms.js";
import { hasResult, isLive, showJob, showRecent } from "../job-display.js";
import { publish } from "../share.js";
import { Lane, showProblem, sleep } from "../tasks.js";

const DEFAULT_DISKS = { moves: 30, solutions: 3 };
const RECENT_JOBS = 10;
const POLL_MS = 400;
const RETRY_MS = 2000;
const FINAL_PROBLEMS = ["not-found", "invalid-request", "unauthorized"];

const jobPath = (id) => `/v1/jobs/${encodeURIComponent(id)}`;

export function jobsView(section, variants) {
  const find = (selector) => section.querySelector(selector);
  const [orderForm, downloadForm] = [find(".order"), find(".download")];
  const puzzleForm = new PuzzleForm(orderForm, variants, DEFAULT_DISKS.moves);
  const [commandLane, pollLane, downloadLane] = [new Lane(), new Lane(), new Lane()];
  let job = null;

  function share() {
    const order = valuesOf(orderForm);
    const requests = [post("/v1/jobs", order)];
    if (job) requests.push(get(jobPath(job.id)));
    if (job && hasResult(job)) requests.push(resultRequest(job, valuesOf(downloadForm)));
    publish("jobs", job ? { ...order, id: job.id } : order, ...requests);
  }

  function applyKind() {
    const { kind, variant, pegs } = orderForm.elements;
    variant.disabled = kind.value === "solutions";
    if (variant.disabled) variant.value = "classic";
    puzzleForm.applyLimits();
    if (variant.disabled) Object.assign(pegs, { disabled: true, value: 3 });
  }

  function offerWindow(latest) {
    const most = itemsThatFit(latest);
    const fits = BigInt(latest.progress.total ?? most) <= most;
    const format = latest.kind in DEFAULT_DISKS ? "text" : "ndjson";
    fill(downloadForm, { format, limit: fits ? "" : String(most) });
  }

  function show(latest) {
    const isAnother = latest?.id !== job?.id;
    const requestsChange = isAnother || !latest || hasResult(latest) !== hasResult(job);
    job = latest;
    find(".empty").hidden = Boolean(job);
    find(".job").hidden = !job;
    if (job) {
      if (isAnother) offerWindow(job);
      showJob(find(".job"), job);
      cancel.hidden = !isLive(job);
      downloadForm.hidden = !hasResult(job);
    }
    if (requestsChange) share();
  }

  /** Returns whether there is still something to wait for. */
  async function refresh(id, signal) {
    const { items } = await send(get("/v1/jobs", { limit: RECENT_JOBS }), signal);
    showRecent(find(".recent"), items, id);
    if (id) show(items.find((item) => item.id === id) ?? (await send(get(jobPath(id)), signal)));
    return items.some(isLive) || Boolean(job && isLive(job));
  }

  /** An outage does not end the polling: the job outlives it. */
  async function refreshThroughOutage(id, signal) {
    try {
      return await refresh(id, signal);
    } catch (problem) {
      if (signal.aborted || FINAL_PROBLEMS.includes(problem.kind)) throw problem;
      showProblem(problem.message);
      await sleep(RETRY_MS, signal);
      showProblem("");
      return true;
    }
  }

  function follow(id) {
    pollLane.run(async (signal) => {
      while (await refreshThroughOutage(id, signal)) await sleep(POLL_MS, signal);
    });
  }

  function command(request) {
    commandLane.run(async (signal) => {
      show(await send(request, signal));
      follow(job.id);
      find(".job").scrollIntoView({ block: "nearest" });
    });
  }

  const { cancel } = bindActions(section, { cancel: () => command(post(`${jobPath(job.id)}/cancel`)) });
  orderForm.elements.kind.addEventListener("change", ({ target }) => {
    orderForm.elements.disks.value = DEFAULT_DISKS[target.value];
    applyKind();
  });
  section.addEventListener("change", share);
  onSubmit(orderForm, () => command(post("/v1/jobs", valuesOf(orderForm))));
  onSubmit(downloadForm, () => {
    downloadLane.run((signal) => download(job, valuesOf(downloadForm), signal));
  });
  find(".recent").addEventListener("click", ({ target }) => {
    const row = target.closest("li");
    if (row) command(get(jobPath(row.dataset.id)));
  });

  return (state) => {
    puzzleForm.restore(state);
    applyKind();
    show(null);
    follow(state.id);
  };
}
