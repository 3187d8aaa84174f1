// Downloads, each with its progress or its outcome. They go on whichever view is open.

import { Problem, respond } from "./api.js";
import { bindActions, element, say } from "./dom.js";
import { currentKey } from "./key.js";
import { capitalised, sizeInWords } from "./words.js";

const MOST_BYTES_IN_THE_TAB = 500e6;
const BLOB_LIFE_MS = 60000;
const NEWLINE = 10;

const list = document.getElementById("downloads");

class TooLargeForTheTab extends Error {
  constructor(bytes) {
    super(`about ${sizeInWords(bytes)}`);
  }
}

const save = (href, name) => element("a", { href, download: name }).click();

function linesIn(block) {
  let lines = 0;
  for (let at = block.indexOf(NEWLINE); at >= 0; at = block.indexOf(NEWLINE, at + 1)) lines++;
  return lines;
}

/** The whole body. `onProgress` gets the bytes so far, and the share of the items. */
async function received(response, onProgress) {
  const items = Number(response.headers.get("Hanoi-Items"));
  const reader = response.body.getReader();
  const blocks = [];
  let [bytes, lines] = [0, 0];
  for (;;) {
    const { done, value: block } = await reader.read().catch(() => {
      throw new Problem("the connection broke before the end; try again");
    });
    if (done) return new Blob(blocks);
    blocks.push(block);
    bytes += block.length;
    lines += linesIn(block);
    // The first line may be a header, which says nothing of an item's size.
    const expectedBytes = lines > 1 ? (bytes * items) / lines : bytes;
    if (expectedBytes > MOST_BYTES_IN_THE_TAB) throw new TooLargeForTheTab(expectedBytes);
    onProgress(bytes, items ? lines / items : 1);
  }
}

/** Saves the answer to a request, and returns the outcome in words. */
async function transfer(request, signal, onProgress) {
  try {
    const file = await received(await respond(request, signal), onProgress);
    const url = URL.createObjectURL(file);
    save(url, request.saveAs);
    setTimeout(() => URL.revokeObjectURL(url), BLOB_LIFE_MS);
    return `Received, ${sizeInWords(file.size)}.`;
  } catch (error) {
    if (!(error instanceof TooLargeForTheTab)) throw error;
    // The browser streams a link straight to disk, but a link cannot carry a key.
    if (currentKey()) {
      const most = sizeInWords(MOST_BYTES_IN_THE_TAB);
      throw new Problem(
        `it is ${error.message}, and with a key this page can take ${most}; ` +
          "use the curl command, or take a part",
      );
    }
    save(request.url, request.saveAs);
    return `It is ${error.message}, so the browser has taken over. See its list of downloads.`;
  }
}

export async function download(request) {
  const row = document.getElementById("download-row").content.firstElementChild.cloneNode(true);
  const [bar, status] = [row.querySelector("progress"), row.querySelector(".note")];
  const stopper = new AbortController();
  const { close } = bindActions(row, {
    close: () => {
      stopper.abort();
      row.remove();
    },
  });
  row.querySelector("strong").textContent = request.saveAs;
  list.append(row);
  row.scrollIntoView({ block: "nearest" });
  try {
    const outcome = await transfer(request, stopper.signal, (bytes, share) => {
      bar.value = share;
      say(status, `${sizeInWords(bytes)} so far`);
    });
    say(status, outcome, "good");
  } catch (problem) {
    say(status, `Nothing was saved. ${capitalised(problem.message)}.`, "bad");
  }
  stopper.abort();
  bar.remove();
  status.setAttribute("role", "status");
  close.textContent = "Dismiss";
}
