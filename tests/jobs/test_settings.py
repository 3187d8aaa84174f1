from dataclasses import fields
from hashlib import sha256

import pytest

from hanoi_jobs.keys import ApiKey
from hanoi_jobs.settings import BadSetting, Settings, refuse_mistyped_names, variable
from tests.support.stack import ROOT


def test_values_are_read_as_people_write_them():
    settings = Settings.from_environment(
        {
            "HANOI_STORE_BYTES": " 2 gib ",
            "HANOI_MAX_LIVE_JOBS": "1_000",
            "HANOI_API_KEYS": "a, game  b,",
            "HANOI_CORS_ORIGINS": "https://a.example/",
            "HANOI_LEASE_SECONDS": "",
        }
    )
    assert settings == Settings(
        store_bytes=2 << 30,
        max_live_jobs=1000,
        api_keys=(
            ApiKey(sha256(b"a").hexdigest()[:32], sha256(b"a").hexdigest()),
            ApiKey("game", sha256(b"b").hexdigest()),
        ),
        cors_origins=("https://a.example",),
    )


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("HANOI_MAX_BODY_BYTES", "lots"),
        ("HANOI_LEASE_SECONDS", "0"),
        ("HANOI_LOG_LEVEL", "loud"),
        ("HANOI_CORS_ORIGINS", "example.org"),
        ("HANOI_API_KEYS", ","),
        ("HANOI_API_KEYS", "one s3cret key"),
        ("HANOI_API_KEYS", "a:b s3cret"),
        ("HANOI_API_KEYS", "ann s3cret, bob s3cret"),
        ("HANOI_METRICS_KEY", "name s3cret"),
        ("REDIS_URL", "redis://:s3cret@localhost?colour=red"),
        ("REDIS_URL", "redis://:s3cret@localhost?ssl_ca_certs=ca.pem"),
        ("REDIS_URL", "http://:s3cret@localhost"),
    ],
)
def test_a_bad_value_names_its_variable_and_no_secret(name, value):
    with pytest.raises(BadSetting, match=f"^{name} ") as refusal:
        Settings.from_environment({name: value})
    assert "s3cret" not in str(refusal.value)


def test_the_manual_gives_every_setting_with_its_default():
    rows = (line.split("|") for line in (ROOT / "docs/operations.md").read_text().splitlines())
    stated = {row[1].strip(" `"): row[2].strip(" `") for row in rows if len(row) > 3}
    values = {name: stated[name] for name in (variable(field.name) for field in fields(Settings))}
    given = {name: value for name, value in values.items() if value != "none"}
    assert Settings.from_environment(given) == Settings()


def test_settings_that_contradict_each_other_are_refused():
    with pytest.raises(BadSetting, match=r"HANOI_RETENTION_SECONDS .* HANOI_RESULT_TTL_SECONDS"):
        Settings.from_environment({"HANOI_RETENTION_SECONDS": "5", "HANOI_RESULT_TTL_SECONDS": "6"})
    with pytest.raises(BadSetting, match="HANOI_METRICS_KEY must differ"):
        Settings.from_environment({"HANOI_API_KEYS": "ann k", "HANOI_METRICS_KEY": "k"})


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        *(
            (typed, "HANOI_API_KEYS")
            for typed in ("HANOI_API_KEY", "HANOI_APIKEY", "HANOI_KEYS", "HANIO_API_KEYS")
        ),
        ("hanoi_api_keys", "HANOI_API_KEYS"),
        ("HANOI_API_TOKEN", "HANOI_API_KEYS"),
        ("HANOI_METRIC_KEY", "HANOI_METRICS_KEY"),
        ("HANOI_RETENTION_SECS", "HANOI_RETENTION_SECONDS"),
        ("HANOI_RETENTION", "HANOI_RETENTION_SECONDS"),
        ("HANOI_REDIS_REPLICA", "HANOI_REDIS_REPLICAS"),
        ("HANOI_REDIS_URL", "REDIS_URL"),
    ],
)
def test_a_mistyped_name_is_refused_with_the_right_one(typed, meant):
    with pytest.raises(BadSetting, match=rf"^{typed} is not a setting; did you mean {meant}\?$"):
        refuse_mistyped_names({typed: "s3cret"})


def test_the_variables_of_other_programs_pass():
    names = """HANOI_URL HANOI_KEY HANOI_API_PORT HANOI_API_SERVICE_HOST HANOI_REDIS_PORT_6379_TCP
        HANOI_IMAGE OPENAI_API_KEY REDIS_PRIMARY API_PORT HANOI_API_KEYS"""
    assert refuse_mistyped_names(dict.fromkeys(names.split(), "x") | {"HANOI_API_KEY": ""}) is None
