"""The recipes of docs/architecture.md, carried out on a copy of the source, which is then run."""

import os
import re
import shutil
from random import Random

import pytest
import yaml
from openapi_spec_validator import OpenAPIV31SpecValidator

from tests.support import oracle
from tests.support.stack import ROOT, Stack

PACKAGES = ("contract", "core", "jobs", "service", "worker")


def insert_after(file, anchor, text):
    before, after = file.read_text().split(anchor)
    file.write_text(before + anchor + text + after)


@pytest.fixture(scope="module")
def extended(tmp_path_factory):
    copy = tmp_path_factory.mktemp("source")
    for package in PACKAGES:
        shutil.copytree(ROOT / package, copy / package)
    manual = (ROOT / "docs/architecture.md").read_text()
    variant, schemas, work = re.findall(r"```python\n(.*?)```", manual, re.DOTALL)
    contract, jobs = copy / "contract/hanoi_contract/kinds", copy / "jobs/hanoi_jobs/kinds"
    insert_after(copy / "core/hanoi_core/puzzles/variants.py", "_ROWS = [\n", variant)
    (contract / "options.py").write_text(schemas)
    insert_after(contract / "__init__.py", "import Any\n", "from .options import OPTIONS\n")
    insert_after(contract / "__init__.py", "[Any]] = [", "OPTIONS, ")
    (jobs / "options.py").write_text(work)
    insert_after(jobs / "__init__.py", "from hanoi_jobs.kinds import ", "options, ")
    insert_after(jobs / "__init__.py", "_MODULES = [", "options, ")
    stack = Stack(workers=1)
    stack.settings["PYTHONPATH"] = os.pathsep.join(str(copy / package) for package in PACKAGES)
    with stack:
        yield stack


def slide(pegs):
    pairs = oracle.directions("classic", pegs)
    return oracle.Rule(frozenset((a, b) for a, b in pairs if b > a or b == a - 1))


@pytest.mark.parametrize("pegs", [3, 4])
def test_the_new_variant_is_solved_in_the_fewest_moves(extended, pegs):
    rule, rng = slide(pegs), Random(pegs)
    for _ in range(20):
        start, goal = (oracle.random_position(rule, 5, pegs, rng) for _ in range(2))
        body = {"variant": "slide", "start": start, "goal": goal}
        page = extended.client.post("/v1/moves", json=body).json()
        assert (page["optimality"], int(page["total"])) == (
            "proven",
            oracle.distances_to(rule, goal)[start],
        )
        assert oracle.replay(rule, start, map(oracle.step_of, page["items"]))[-1] == goal
    assert (
        extended.get(extended.run(kind="moves", **body)["result"]).json()["items"] == page["items"]
    )
    verdict = extended.client.post("/v1/verify?variant=slide&start=//1", content="1CA").json()
    assert verdict["error"]["code"] == "forbidden_direction"


def test_the_new_kind_of_job_runs_and_is_documented(extended):
    job = extended.run(kind="options", variant="slide", disks=4, pegs=4)
    to_goal = oracle.distances_to(slide(4), oracle.tower(4, 4, 3))
    assert [
        (oracle.frozen(item["position"]), int(item["distance"]))
        for item in extended.get(job["result"]).json()["items"]
    ] == [(there, to_goal[there]) for _, there in oracle.neighbours(slide(4), oracle.tower(4, 4))]
    document = yaml.safe_load(extended.get("/openapi.yaml").text)
    assert {"OptionsJob", "Outcome"} <= set(document["components"]["schemas"])
    assert list(OpenAPIV31SpecValidator(document).iter_errors()) == []
