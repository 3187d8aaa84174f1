from dataclasses import fields

import pytest

from hanoi_jobs.settings import BadSetting, Settings, variable
from tests.support.stack import ROOT


def test_values_are_read_as_people_write_them():
    settings = Settings.from_environment(
        {
            "HANOI_STORE_BYTES": " 2 gib ",
            "HANOI_MAX_LIVE_JOBS": "1_000",
            "HANOI_API_KEYS": "a, b,",
            "HANOI_CORS_ORIGINS": "https://a.example/",
            "HANOI_LEASE_SECONDS": "",
        }
    )
    assert settings == Settings(
        store_bytes=2 << 30,
        max_live_jobs=1000,
        api_keys=("a", "b"),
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
        ("HANOI_API_KEYS", "s3cret key"),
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
