"""What the Compose files say, as Compose reads them."""

import json
import re
from dataclasses import fields

from hanoi_jobs.settings import Settings, refuse_mistyped_names, variable
from hanoi_service import VERSION
from tests.compose.base_images import OFFICIAL
from tests.compose.project import Project
from tests.support.stack import ROOT


def services(*overrides, **variables):
    with Project(**{"HANOI_LOG_LEVEL": ""} | variables) as project:
        project.set(COMPOSE_FILE=":".join(("docker-compose.yml", *overrides)))
        return json.loads(project.compose("config", "--format", "json"))["services"]


def test_every_service_is_checked_and_restarted_and_only_the_api_is_published():
    found = services()
    assert set(found) == {"api", "worker", "redis"}
    for service in found.values():
        assert service["restart"] == "unless-stopped" and service["healthcheck"]["test"]
    ports = [
        (name, port["host_ip"], port["target"])
        for name, service in found.items()
        for port in service.get("ports", [])
    ]
    assert ports == [("api", "127.0.0.1", 8000)]
    assert "container_name" not in found["worker"], "a named container cannot be scaled"
    assert [(v["type"], v["target"]) for v in found["redis"]["volumes"]] == [("volume", "/data")]
    build = found["api"]["build"]
    assert build == found["worker"]["build"]
    assert (ROOT / build["dockerfile"]).is_file()


def test_every_setting_can_be_passed_and_keeps_its_default_otherwise():
    names = {variable(setting.name) for setting in fields(Settings)} - {"REDIS_URL"}
    given = {name: name.lower() for name in names}
    passed, plain = services(**given), services()
    for role in ("api", "worker"):
        assert given.items() <= passed[role]["environment"].items()
        settings = Settings.from_environment(plain[role]["environment"])
        assert settings == Settings(redis_url=settings.redis_url)


def test_the_password_has_a_default_and_can_be_replaced():
    default, replaced = services(), services(REDIS_PASSWORD="another")
    assert "hanoi-internal" not in json.dumps(replaced)
    for found, password in ((default, "hanoi-internal"), (replaced, "another")):
        assert found["redis"]["environment"]["REDISCLI_AUTH"] == password
        assert f":{password}@" in found["worker"]["environment"]["REDIS_URL"]


def test_every_line_of_the_example_can_be_used():
    lines = dict(re.findall(r"^#(\w+)=(.*)", (ROOT / ".env.example").read_text(), re.MULTILINE))
    found = services(*lines.pop("COMPOSE_FILE").split(":")[1:], **lines)
    for name in ("api", "api-2", "worker"):
        environment = found[name]["environment"]
        refuse_mistyped_names(environment)
        settings = Settings.from_environment(environment)
        assert (settings.redis_url, settings.has_many_callers) == (lines["REDIS_URL"], True)
        assert found[name]["image"].endswith(f"-{name}:{VERSION}")


def test_every_image_has_a_name_that_podman_resolves():
    assert set(OFFICIAL) == {"PYTHON_IMAGE", "REDIS_IMAGE", "NGINX_IMAGE"}
    assert all(name.startswith("docker.io/library/") for name in OFFICIAL.values())
    assert f"ARG PYTHON_IMAGE={OFFICIAL['PYTHON_IMAGE']}\n" in (ROOT / "Dockerfile").read_text()


def test_redis_may_use_twice_the_store_and_fits_its_container():
    redis = services()["redis"]
    most = int(redis["command"][redis["command"].index("--maxmemory") + 1].removesuffix("mb")) << 20
    assert 2 * Settings().store_bytes < most < int(redis["mem_limit"])


def test_with_both_overrides_both_apis_wait_for_the_replica_of_the_chosen_primary():
    both = "deploy/compose.proxy.yml", "deploy/compose.replica.yml"
    found = services(*both, HANOI_REDIS_REPLICAS="1", REDIS_PRIMARY="redis-2")
    for name in ("api", "api-2"):
        settings = Settings.from_environment(found[name]["environment"])
        assert settings.redis_replicas == 1 and "@redis-2:" in settings.redis_url
