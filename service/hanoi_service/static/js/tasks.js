// Work that waits on the network: only the newest counts, and a failure is shown in words.

import { capitalised } from "./words.js";

const banner = document.getElementById("problem");
const lanes = [];

export function showProblem(detail) {
  banner.textContent = capitalised(detail);
  banner.hidden = !detail;
}

/** Runs one task at a time. A new one aborts the last, so a slow answer cannot land late. */
export class Lane {
  #running = new AbortController();

  constructor() {
    lanes.push(this);
  }

  abort() {
    this.#running.abort();
  }

  async run(task) {
    this.abort();
    const { signal } = (this.#running = new AbortController());
    showProblem("");
    try {
      await task(signal);
    } catch (error) {
      if (!signal.aborted) showProblem(error.message);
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
