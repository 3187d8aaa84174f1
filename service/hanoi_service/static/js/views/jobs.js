// Submit a job, follow it, cancel it and download its result.

import { get, post, remove, respond, send } from "../api.js";
import { addNotice, clearNotices, showProblem } from "../banners.js";
import { bindActions, say, setAvailable } from "../dom.js";
import { download } from "../downloads.js";
import { fill, noteDifferences, offerField, onSubmit, PuzzleForm, valuesOf } from "../forms.js";
import { hasResult, isLive, jobPath, showJob, showRecent } from "../job-display.js";
import { JobPlayer } from "../job-player.js";
import { enumerationOf, hasPlot, plotOf } from "../job-plots.js";
import { JobRows, listsMoves } from "../job-rows.js";
import { ResultPart } from "../result-part.js";
import { publish } from "../share.js";
import { Lane, sleep } from "../tasks.js";
import { figure, wholeNumber } from "../words.js";

const DEFAULT_DISKS = { moves: 20, solutions: 3, count: 3, distances: 12 };
const JOBS_AT_A_TIME = 10;
const LIVE_POLL_MS = 400;
// Even a job that has ended can be deleted, or give up its room.
const QUIET_POLL_MS = 3000;
const RETRY_MS = 2000;
// Their echoes lack the text that was uploaded, so they cannot be submitted again.
const KINDS_WITH_UPLOADS = ["verify", "audit"];
const PLACE_NAMES = ["id", "format", "skip", "keep", "rows_before", "open"];
const FINAL_PROBLEMS = ["invalid-request", "unauthorized"];

function mayDelete() {
  const dialog = document.getElementById("delete-dialog");
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => resolve(dialog.returnValue === "delete"), { once: true });
  });
}

export function jobsView(section, variants) {
  const find = (selector) => section.querySelector(selector);
  const [orderForm, downloadForm] = [find(".order"), find(".download")];
  const puzzleForm = new PuzzleForm(orderForm, variants, DEFAULT_DISKS.moves);
  const [commandLane, pollLane, plotLane] = [new Lane(), new Lane(), new Lane()];
  const rows = new JobRows(find(".rows"), { onTurn: share, onOpen: openRow });
  const player = new JobPlayer(find(".opened-row"));
  // The link that opened the view, until its job is shown.
  let link = {};
  let job = null;
  let listed = JOBS_AT_A_TIME;

  const chosenPart = () => new ResultPart(job, valuesOf(downloadForm));

  function share() {
    const order = valuesOf(orderForm);
    const canBeSubmitted = !KINDS_WITH_UPLOADS.includes(job?.kind);
    const requests = canBeSubmitted ? [post("/v1/jobs", job?.request ?? order)] : [];
    if (job) requests.push(get(jobPath(job.id)));
    if (job && hasResult(job)) requests.push(chosenPart().request);
    publish("jobs", { ...order, ...(job ? placeInJob() : link) }, ...requests);
  }

  /** As a link holds it, under `PLACE_NAMES`. */
  function placeInJob() {
    const { format, offset, limit } = valuesOf(downloadForm);
    const place = { id: job.id, format, skip: offset, keep: limit, rows_before: rows.skipped };
    if (player.row !== null) place.open = player.row + 1n;
    return Object.fromEntries(Object.entries(place).filter(([, value]) => value));
  }

  /** Goes to the place that the link gives for this job, or else to its start. */
  function takePlace() {
    const place = link.id === job.id ? link : {};
    const format = place.format ?? (listsMoves(job) ? "text" : "csv");
    fill(downloadForm, { format, offset: place.skip, limit: place.keep });
    rows.skipped = wholeNumber(place.rows_before) ?? 0n;
    if (wholeNumber(place.open) && listsMoves(job)) player.open(job, wholeNumber(place.open) - 1n);
  }

  async function openRow(row) {
    const opening = player.open(job, row);
    share();
    await opening;
    find(".opened-row").scrollIntoView({ block: "nearest" });
    find(".opened-row [data-action=toggle]").focus({ preventScroll: true });
  }

  function offerFieldsOfKind() {
    const { kind, max_length: maxLength, slack, offset, limit } = orderForm.elements;
    const isOneOf = (...kinds) => kinds.includes(kind.value);
    for (const field of [maxLength, slack]) offerField(field, isOneOf("solutions", "count"));
    for (const field of [offset, limit]) offerField(field, isOneOf("moves", "solutions"));
  }

  function describePart() {
    const part = chosenPart();
    say(find(".part-note"), part.description, part.isWhole ? null : "warn");
    setAvailable(downloadForm.querySelector("button"), !part.isEmpty);
    rows.show(part);
  }

  function showPlot() {
    plotLane.run(async (signal) => {
      const { plot, caption } = (await plotOf(job, signal)) ?? {};
      find(".counts").hidden = !caption;
      find(".counts figcaption").textContent = caption;
      find(".plot").replaceChildren(plot?.node ?? "");
      buttons.count.hidden = Boolean(plot);
    });
  }

  async function deleteIfConfirmed() {
    const { id } = job;
    if (await mayDelete()) command((signal) => respond(remove(jobPath(id)), signal).then(() => null));
  }

  function show(latest, nextLink = {}) {
    const isAnother = latest?.id !== job?.id;
    const hasNewStatus = isAnother || latest?.status !== job?.status;
    job = latest;
    find(".empty").hidden = Boolean(job);
    find(".job").hidden = !job;
    if (hasNewStatus) {
      plotLane.abort();
      find(".counts").hidden = true;
      if (job && hasPlot(job)) showPlot();
    }
    if (isAnother || !job) {
      rows.show(null);
      player.close();
    }
    if (job) {
      if (isAnother) takePlace();
      showJob(find(".job"), job);
      buttons.cancel.hidden = !isLive(job);
      buttons.delete.hidden = isLive(job);
      downloadForm.hidden = !hasResult(job);
      describePart();
    }
    link = nextLink;
    share();
  }

  /** The job as it stands, or null if it is gone. */
  function lookUp(id, signal) {
    return send(get(jobPath(id)), signal).catch((problem) => {
      if (problem.kind !== "not-found") throw problem;
      addNotice("That job is gone: it was deleted, its room was needed, or it belongs to another key.");
      return null;
    });
  }

  /** Returns whether any job is under way. */
  async function refresh(id, signal) {
    const { items, total } = await send(get("/v1/jobs", { limit: listed }), signal);
    showRecent(find(".recent"), items, id);
    buttons.more.hidden = items.length >= Number(total);
    buttons.more.textContent = `Show more (${figure(items.length)} of ${figure(total)} shown)`;
    if (id) show(items.find((item) => item.id === id) ?? (await lookUp(id, signal)));
    return items.some(isLive) || Boolean(job && isLive(job));
  }

  /** An outage does not end the polling: the job outlives it. */
  function follow(id) {
    pollLane.run(async (signal) => {
      for (let followed = id; ; ) {
        try {
          const isBusy = await refresh(followed, signal);
          followed = job?.id;
          await sleep(isBusy ? LIVE_POLL_MS : QUIET_POLL_MS, signal);
        } catch (problem) {
          if (signal.aborted || FINAL_PROBLEMS.includes(problem.kind)) throw problem;
          showProblem(problem.message);
          await sleep(RETRY_MS, signal);
          showProblem("");
        }
      }
    });
  }

  /** `act` gives the job to show from then on, or null. */
  function command(act) {
    clearNotices();
    commandLane.run(async (signal) => {
      show(await act(signal));
      follow(job?.id);
      find(".job h2").scrollIntoView({ block: "nearest" });
    });
  }

  const submit = (body) => command((signal) => send(post("/v1/jobs", body), signal));
  const buttons = bindActions(section, {
    cancel: () => command((signal) => send(post(`${jobPath(job.id)}/cancel`), signal)),
    delete: deleteIfConfirmed,
    count: () => submit({ kind: "count", ...enumerationOf(job) }),
    more: () => {
      listed *= 2;
      follow(job?.id);
    },
  });
  orderForm.elements.kind.addEventListener("change", ({ target }) => {
    const { disks } = orderForm.elements;
    const isUntouched = Object.values(DEFAULT_DISKS).includes(Number(disks.value));
    if (isUntouched) puzzleForm.setDisksNear(DEFAULT_DISKS[target.value]);
    offerFieldsOfKind();
  });
  for (const type of ["input", "change"]) section.addEventListener(type, share);
  downloadForm.addEventListener("input", ({ target }) => {
    if (target.name === "offset") rows.skipped = 0n;
    describePart();
  });
  // The second click of a double click must not start a second download.
  downloadForm.querySelector("button").addEventListener("click", (event) => {
    if (event.detail > 1) event.preventDefault();
  });
  onSubmit(orderForm, () => submit(valuesOf(orderForm)));
  onSubmit(downloadForm, () => chosenPart().isEmpty || download(chosenPart().request));
  find(".recent").addEventListener("click", ({ target }) => {
    const row = target.closest("li");
    if (row) command((signal) => lookUp(row.dataset.id, signal));
  });

  return (state) => {
    puzzleForm.restore(state);
    offerFieldsOfKind();
    noteDifferences(orderForm, state, ...PLACE_NAMES);
    showRecent(find(".recent"), []);
    show(null, Object.fromEntries(Object.entries(state).filter(([name]) => PLACE_NAMES.includes(name))));
    follow(state.id);
  };
}
