"""A client that openapi-python-client generates from openapi.yaml, against a real service."""

import sys
from importlib import import_module

import pytest

from tests.e2e.launching import PATH_WITH_TOOLS, output
from tests.support.stack import ROOT, eventually

PACKAGE = "generated_hanoi_client"


@pytest.fixture(scope="module")
def models(tmp_path_factory):
    folder = tmp_path_factory.mktemp("client")
    generate = ("openapi-python-client", "generate", "--fail-on-warning", "--meta", "none")
    paths = ("--path", ROOT / "openapi.yaml", "--output-path", folder / PACKAGE)
    config = ("--config", ROOT / "examples/openapi-python-client.yaml")
    output(*generate, *paths, *config, cwd=folder, PATH=PATH_WITH_TOOLS)
    sys.path.append(str(folder))
    yield import_module(f"{PACKAGE}.models")
    sys.path.remove(str(folder))


@pytest.fixture(scope="module")
def call(models, service):
    """Calls an operation, named as `tag.operationId`."""
    with import_module(PACKAGE).Client(service.url, httpx_args={"trust_env": False}) as client:

        def called(operation, *arguments, **fields):
            module = import_module(f"{PACKAGE}.api.{operation}")
            return module.sync(*arguments, client=client, **fields)

        yield called


def result_of(call, body, **window):
    job = call("jobs.submit_job", body=body)
    eventually(lambda: call("jobs.get_job", job.id, prefer="wait=3").status == "succeeded")
    return call("jobs.get_job_result", job.id, **window)


def test_a_job_and_a_page_of_its_result(call, models):
    body = models.MovesJob(kind="moves", disks=9, variant=models.VariantName.CLASSIC)
    page = result_of(call, body, offset="255", limit="2")
    assert (page.total, page.offset, len(page.items)) == ("511", "255", 2)
    assert page.items[0] == models.Move(disk=9, from_="A", to="C")
    assert "offset=257" in page.next_


def test_each_other_kind_of_result_gets_its_own_type(call, models):
    solutions = result_of(call, models.SolutionsJob(kind="solutions", disks=1))
    assert solutions.items[1] == models.Solution(number="2", length=2, moves=["1AB", "1BC"])
    batch = models.VerifyJob(kind="verify", disks=1, items=[{"id": "first", "moves": "A->C"}])
    (graded,) = result_of(call, batch).items
    assert (graded.id, graded.verdict.solved, graded.problem) == ("first", True, None)
    (finding,) = result_of(call, models.AuditJob(kind="audit", disks=1, listing="1 1AB")).items
    assert isinstance(finding, models.Finding)


def test_a_hint(call, models):
    hint = call("moves.get_hint", start="3/2,1/")
    assert (hint.distance, hint.move) == ("4", models.Move(disk=3, from_="A", to="C"))


def test_a_picture(call):
    assert "<svg" in call("pictures.picture_position", disks=3)


def test_a_verdict(call, models):
    verdict = call("grading.verify_answer", body=models.VerifyRequest(disks=2, moves="1AB 2AB"))
    assert (verdict.solved, verdict.error.move) == (False, 2)
    assert verdict.error.code is models.MistakeCode.LARGER_ON_SMALLER


def test_a_problem_that_needs_a_job_holds_a_body_ready_to_post(call, models):
    problem = call("moves.get_hint", start="13,9,5,1/16,12,8,4/15,11,7,3/14,10,6,2")
    assert problem.type_.endswith("needs-job")
    assert isinstance(problem.job, models.MovesJob)
