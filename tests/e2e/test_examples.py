"""The programs in examples/, against a real service."""

import csv
import json
import sys
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from statistics import mean
from threading import Thread

import httpx
import pytest

from tests.e2e.launching import output, run
from tests.support.programs import required_program
from tests.support.stack import ROOT, Stack

KEY = "example-key"


@pytest.fixture(scope="module")
def guarded():
    with Stack(workers=1, api_keys=KEY, proxies=1) as stack:
        yield stack


@pytest.fixture(params=["client.sh", "client.py", "client.mjs"])
def example(request):
    path = ROOT / "examples" / request.param
    if path.suffix == ".sh":
        required_program("curl")
        required_program("jq")
        return required_program("bash"), path
    return sys.executable if path.suffix == ".py" else required_program("node"), path


def settings(stack, key=""):
    return {"HANOI_URL": stack.url, "HANOI_KEY": key, "no_proxy": "127.0.0.1"}


def test_it_submits_waits_pages_and_grades(example, service):
    *progress, verdict = output(*example, **settings(service)).decode().splitlines()
    assert progress == ["job succeeded", "read 1023 moves in 3 pages"]
    assert json.loads(verdict) == {"solved": True, "optimal": True}


def test_it_sends_its_key(example, guarded):
    assert b"read 15 moves" in output(*example, 4, **settings(guarded, KEY))


class FlakyProxy(BaseHTTPRequestHandler):
    """Serves the API under a prefix, and spoils the first tries of a submit and of a download."""

    protocol_version = "HTTP/1.1"

    def do_GET(self):
        body, faults = (
            self.rfile.read(int(self.headers.get("Content-Length", 0))),
            self.server.faults,
        )
        self.server.paths.append(self.path)
        self.close_connection = True
        if faults and (status := faults.pop()):
            self.answer(status, {"Retry-After": "0"}, b"<html>Try later</html>")
        elif self.server.paths[1:]:
            headers = {
                "X-Forwarded-Prefix": "/under",
                "Content-Type": self.headers["Content-Type"] or "",
            }
            path = self.path.removeprefix("/under") if self.path.startswith("/under/v1") else "/x"
            got = self.server.api.request(self.command, path, content=body, headers=headers)
            kept = {name: got.headers.get(name, "") for name in ("Content-Type", "Hanoi-Items")}
            self.answer(got.status_code, kept, got.content, is_cut=path.endswith("text&offset=0"))

    do_POST = do_GET  # noqa: N815 (the server's name for it)

    def answer(self, status, headers, body, is_cut=False):
        self.send_response(status)
        for name, value in (headers | {"Content-Length": len(body), "Connection": "close"}).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body[:1001] if is_cut else body)
        self.wfile.flush()
        time.sleep(0.2 * is_cut)

    def log_message(self, *_):
        pass


def test_it_survives_a_restart_a_502_a_429_and_a_broken_download(example, guarded):
    with (
        ThreadingHTTPServer(("127.0.0.1", 0), FlakyProxy) as proxy,
        httpx.Client(base_url=guarded.url, trust_env=False) as proxy.api,
    ):
        proxy.api.headers["Authorization"] = f"Bearer {KEY}"
        # The first connection is closed with no answer, as by a server that is restarting.
        proxy.faults, proxy.paths = [429, 502, None], []
        Thread(target=proxy.serve_forever, daemon=True).start()
        url = f"http://127.0.0.1:{proxy.server_port}/under"
        verdict = output(*example, HANOI_URL=url, no_proxy="127.0.0.1").splitlines()[-1]
        proxy.shutdown()
    assert json.loads(verdict) == {"solved": True, "optimal": True}
    assert proxy.paths[:4] == ["/under/v1/jobs"] * 4 and proxy.paths[-2].endswith("offset=250")


def test_it_reports_a_problems_detail(example, service):
    done = run(*example, 1001, **settings(service))
    assert (done.returncode, done.stdout) == (1, b"")
    assert b"disks: must be at most 1000" in done.stderr


def test_an_evaluation_ends_in_a_table_and_a_spreadsheet(service, tmp_path):
    script, sheet = ROOT / "examples/evaluation.py", tmp_path / "results.csv"
    _, *table = output(sys.executable, script, sheet, **settings(service)).decode().splitlines()
    rows = list(csv.DictReader(sheet.read_text().splitlines()))
    assert (len(table), len(rows)) == (6, 60)
    for line in table:
        model, disks, answers, solved, truncated, score = line.rsplit(None, 5)
        own = [row for row in rows if (row["meta.model"], row["disks"]) == (model, disks)]
        assert int(answers) == len(own) == 10
        assert int(solved) == sum(row["solved"] == "true" for row in own)
        assert int(truncated) == sum(row["truncated"] == "true" for row in own)
        assert float(score) == pytest.approx(mean(float(row["score"]) for row in own), abs=0.005)
    for row in rows:
        loses_a_move = row["meta.model"] == "forgetful" and int(row["shortest"]) > 5
        assert (row["optimal"] == "false") == (loses_a_move or row["truncated"] == "true")
    assert {row["meta.model"] for row in rows if row["truncated"] == "true"} == {"cut off"}
