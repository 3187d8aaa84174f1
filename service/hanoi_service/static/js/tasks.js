// Work that waits on the network: only the newest counts, and a failure is shown in words.

import { showProblem } from "./banners.js";
import { jobLink } from "./job-link.js";

const lanes = [];

/** Runs one task at a time. A new one aborts the last, so a slow answer cannot land late. */
export class Lane {
  #running = new AbortController();
  #outputs;

  /** `outputs` show the task's result. They fade while it runs, and are blank after a failure. */
  constructor(...outputs) {
    this.#outputs = outputs;
    lanes.push(this);
  }

  abort() {
    this.#running.abort();
  }

  async run(task) {
    this.abort();
    const { signal } = (this.#running = new AbortController());
    showProblem("");
    for (const output of this.#outputs) output.setAttribute("aria-busy", true);
    try {
      await task(signal);
      if (!signal.aborted) this.#settleOutputs({ blank: false });
    } catch (error) {
      if (signal.aborted) return;
      const offer = error.job && jobLink(error.job);
      showProblem(error.message, ...(offer ? [". ", offer] : []));
      this.#settleOutputs({ blank: true });
    }
  }

  #settleOutputs({ blank }) {
    for (const output of this.#outputs) {
      output.setAttribute("aria-busy", false);
      output.classList.toggle("blank", blank);
    }
  }
}

export function abortAllLanes() {
  for (const lane of lanes) lane.abort();
}

export async function sleep(milliseconds, signal) {
  await new Promise((resolve) => setTimeout(resolve, milliseconds));
  signal.throwIfAborted();
}
