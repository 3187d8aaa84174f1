"""The JavaScript client, on a page of another origin."""

from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

from tests.support.stack import ROOT, Stack

USE = """async (url) => {
  const { Client, Problem } = await import("/index.js");
  const client = new Client({ url, key: "s3cret" });
  const rows = await client.solutions({ pegs: 4, disks: 11, slack: 0 });
  const blocks = [];
  const file = new WritableStream({ write: (block) => blocks.push(block) });
  await rows.slice(3, 5000).download(file, { format: "csv" });
  const refusal = await new Client({ url }).hint({ disks: 1 }).catch((error) => error);
  const isLast = (await rows.at(-1)).number === rows.total;
  return [isLast, refusal instanceof Problem && refusal.status, await new Blob(blocks).text()];
}"""


def test_it_runs_a_job_indexes_it_and_downloads_to_a_stream(browser):
    files = partial(SimpleHTTPRequestHandler, directory=ROOT / "clients/js")
    with ThreadingHTTPServer(("127.0.0.1", 0), files) as site:
        Thread(target=site.serve_forever, daemon=True).start()
        origin = f"http://127.0.0.1:{site.server_port}"
        with (
            Stack(workers=1, api_keys="s3cret", cors_origins=origin) as stack,
            browser.new_page() as page,
        ):
            page.goto(origin)
            outcome = page.evaluate(USE, stack.url)
            stack.client.headers["Authorization"] = "Bearer s3cret"
            (job,) = stack.get("/v1/jobs").json()["items"]
            assert outcome == [
                True,
                401,
                stack.get(job["result"], format="csv", offset=3, limit=4997).text,
            ]
        site.shutdown()
