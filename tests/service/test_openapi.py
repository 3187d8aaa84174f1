import subprocess
import sys
from pathlib import Path

import yaml
from openapi_spec_validator import OpenAPIV31SpecValidator

from tests.support.stack import ROOT, Stack

SPEC = ROOT / "openapi.yaml"


def test_the_committed_document_is_valid_and_is_the_one_served(service):
    assert service.get("/openapi.yaml").text == SPEC.read_text(), "run `make spec`"
    assert list(OpenAPIV31SpecValidator(yaml.safe_load(SPEC.read_text())).iter_errors()) == []


def test_every_example_is_a_request_that_succeeds(service):
    tried = 0
    for path, methods in yaml.safe_load(SPEC.read_text())["paths"].items():
        for method, operation in methods.items():
            content = (
                operation.get("requestBody", {}).get("content", {}).get("application/json", {})
            )
            bodies = [example["value"] for example in content.get("examples", {}).values()]
            parameters = (p for p in operation.get("parameters", []) if p["in"] == "query")
            query = {p["name"]: p["example"] for p in parameters if "example" in p}
            for body in bodies or [content.get("example")] if "{id}" not in path else []:
                response = service.client.request(method, path, params=query, json=body)
                assert response.is_success, (path, response.text)
                tried += 1
    assert tried > 20


def test_schemathesis_finds_nothing(tmp_path):
    program = str(Path(sys.executable).with_name("schemathesis"))
    configuration = ["--config-file", str(Path(__file__).with_name("schemathesis.toml"))]
    with Stack(max_stream_bytes="1MiB", max_job_bytes="256KiB") as stack:
        command = [program, *configuration, "run", f"{stack.url}/openapi.yaml"]
        # Its HTTP library would search the whole environment for proxies at every request.
        run = subprocess.run(command, cwd=tmp_path, env={}, capture_output=True, text=True)
    assert run.returncode == 0, run.stdout[-8000:]


def test_the_list_of_jobs_has_the_media_types_that_it_states(service):
    stated = yaml.safe_load(SPEC.read_text())["paths"]["/v1/jobs"]["get"]["responses"]["200"]
    forms = ("json", "ndjson", "text", "csv")
    answers = [service.client.get("/v1/jobs", params={"format": form}) for form in forms]
    served = {each.headers["Content-Type"].split(";")[0] for each in answers if each.is_success}
    assert served == set(stated["content"])
