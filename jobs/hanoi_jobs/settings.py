"""Settings, read from the environment. docs/operations.md describes each."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from difflib import get_close_matches
from functools import cached_property
from pathlib import Path
from typing import Any

from redis import RedisError

from hanoi_contract.input_limits import InputLimits
from hanoi_core.serving import MIB, limits
from hanoi_jobs.keys import ApiKey, key_digest, parse_api_keys, parse_single_key
from hanoi_jobs.redis_address import connection_pool

GIB = 1024 * MIB
LOG_LEVELS = ("debug", "info", "warning", "error")

_AMOUNT = re.compile(r"(\d[\d_]{0,20}) ?(|[KMGT]iB)", re.IGNORECASE | re.ASCII)
_UNITS = {"": 1, "kib": 1024, "mib": MIB, "gib": GIB, "tib": 1024 * GIB}
_ORIGIN = re.compile(r"\*|https?://[\w.-]+(:\d+)?", re.ASCII)
# The clients' variables, and those that Kubernetes makes for a service named `hanoi-...`.
_NO_SETTING = re.compile(r"HANOI_(URL|KEY|(\w+_)?(SERVICE_HOST|PORT)(_\w+)?)")


class BadSetting(ValueError):
    """A setting that cannot be used. The message names the variable, and never holds a secret."""


def _amount(default: int | None, least: int = 1, most: int = 1 << 52) -> Any:
    """Declare a setting that is a whole number from `least` to `most`."""
    return field(default=default, metadata={"range": (least, most)})


@dataclass(frozen=True)
class Settings:
    """What an operator can set. Each is read from the variable that `variable` names."""

    redis_url: str | None = field(default=None, repr=False)
    api_keys: tuple[ApiKey, ...] = field(default=(), repr=False)
    metrics_key: str | None = field(default=None, repr=False)
    cors_origins: tuple[str, ...] = ()
    log_level: str = "info"
    task_events: bool = False
    proxies: int = _amount(0, least=0, most=10)
    data_folder: str | None = None

    max_body_bytes: int = _amount(64 * MIB, least=1024, most=256 * MIB)
    max_json_depth: int = _amount(32, least=5, most=200)
    max_json_values: int = _amount(6_000_000, least=100)
    max_digits: int = _amount(10_000, least=20, most=60_000)
    max_label_length: int = _amount(limits.MAX_LABEL_LENGTH, least=1, most=limits.MAX_LABEL_LENGTH)
    max_stream_bytes: int = _amount(64 * GIB, least=1024)
    max_live_jobs: int = _amount(200)
    requests_per_second: int = _amount(5000)

    api_processes: int = _amount(1, least=1, most=256)
    max_polls: int = _amount(2000, least=1, most=10_000)
    max_connections: int = _amount(8000, least=100, most=100_000)
    max_streams: int = _amount(24, least=1, most=400)
    max_uploads: int = _amount(16, least=1, most=400)
    stall_seconds: int = _amount(40, least=2, most=86_400)
    keep_alive_seconds: int = _amount(75, least=1, most=86_400)

    redis_replicas: int = _amount(0, least=0, most=100)
    store_bytes: int = _amount(GIB, least=64 * 1024)
    max_job_bytes: int = _amount(256 * MIB, least=16 * 1024)
    max_job_seconds: int = _amount(3600)
    result_ttl_seconds: int = _amount(3600, least=1, most=365 * 86_400)
    retention_seconds: int | None = _amount(None, least=1, most=100 * 365 * 86_400)
    lease_seconds: int = _amount(10, least=2, most=3600)
    max_attempts: int = _amount(5, least=1, most=1000)

    @classmethod
    def from_environment(cls, environment: Mapping[str, str]) -> "Settings":
        """Read the settings, and raise `BadSetting` at the first that is not valid.

        An empty variable counts as unset, since Compose passes unset ones that way.
        """
        values: dict[str, Any] = {}
        for setting in fields(cls):
            name = variable(setting.name)
            if not (text := environment.get(name, "").strip()):
                continue
            try:
                bounds = setting.metadata.get("range")
                values[setting.name] = (
                    _parse_amount(text, *bounds) if bounds else _PARSERS[setting.name](text)
                )
            except ValueError as error:
                raise BadSetting(f"{name} {error}") from None
        if retention := values.get("retention_seconds"):
            values.setdefault("result_ttl_seconds", min(retention, cls.result_ttl_seconds))
        return cls(**values)

    def __post_init__(self) -> None:
        if self.retention_seconds and self.retention_seconds < self.result_ttl_seconds:
            raise BadSetting(
                "HANOI_RETENTION_SECONDS must not be less than HANOI_RESULT_TTL_SECONDS, "
                "for which results are promised to stay"
            )
        if self.metrics_key and key_digest(self.metrics_key) in {k.digest for k in self.api_keys}:
            raise BadSetting("HANOI_METRICS_KEY must differ from every key in HANOI_API_KEYS")

    @property
    def has_many_callers(self) -> bool:
        """Whether the keys name several callers. If so, none may take over half of anything."""
        return len({key.caller for key in self.api_keys}) > 1

    @classmethod
    def for_a_server(cls, environment: Mapping[str, str]) -> "Settings":
        """Read the settings for a server, which must not start with one that is mistyped."""
        refuse_mistyped_names(environment)
        return cls.from_environment(environment)

    @cached_property
    def input_limits(self) -> InputLimits:
        return InputLimits(*(getattr(self, name) for name in InputLimits._fields))

    def required_redis_url(self) -> str:
        if not self.redis_url:
            raise BadSetting("REDIS_URL is not set; set it, or use `hanoi serve`, which needs none")
        return self.redis_url


def variable(setting: str) -> str:
    """Return the name of the environment variable that holds a setting."""
    return "REDIS_URL" if setting == "redis_url" else f"HANOI_{setting.upper()}"


def refuse_mistyped_names(environment: Mapping[str, str]) -> None:
    """Raise `BadSetting` if a variable looks like a setting, and is none.

    Other `HANOI_*` variables pass, since Kubernetes and the clients have some of their own.
    """
    known = [variable(setting.name) for setting in fields(Settings)]
    for name, value in environment.items():
        if not value.strip() or name in known or _NO_SETTING.fullmatch(name):
            continue
        if meant := _setting_meant_by(name.upper(), known):
            raise BadSetting(f"{name} is not a setting; did you mean {meant}?")


def _setting_meant_by(name: str, known: list[str]) -> str | None:
    is_ours = name.startswith("HANOI")
    candidates = [each for each in known if each.startswith("HANOI")]
    if nearest := get_close_matches(name, candidates, n=1, cutoff=0.85 if is_ours else 0.88):
        return nearest[0]
    if longer := [each for each in candidates if each.startswith(f"{name}_")]:
        return longer[0] if len(longer) == 1 else None
    # However it is spelt, a key that is passed over would leave the service open.
    if is_ours and re.search("KEY|TOKEN", name):
        return "HANOI_API_KEYS"
    return "REDIS_URL" if name == "HANOI_REDIS_URL" else None


def _parse_amount(text: str, least: int, most: int) -> int:
    """Parse a whole number such as `5000`, `5_000` or `64 MiB`, and check its range."""
    match = _AMOUNT.fullmatch(text)
    value = int(match[1].replace("_", "")) * _UNITS[match[2].lower()] if match else -1
    if not least <= value <= most:
        raise ValueError(f"must be a whole number from {least:,} to {most:,}, not {text!r}")
    return value


def _parse_redis_url(text: str) -> str:
    try:
        # Making a connection checks the options. It does not connect.
        connection_pool(text).make_connection()
    except (TypeError, RedisError):
        raise ValueError("has an option that redis-py does not take for such a URL") from None
    except ValueError:
        raise ValueError(
            "must look like redis://host:6379/0, rediss://... or unix:///path"
        ) from None
    return text


def _split_at_commas(text: str) -> tuple[str, ...]:
    return tuple(filter(None, map(str.strip, text.split(","))))


def _parse_origins(text: str) -> tuple[str, ...]:
    origins = tuple(origin.removesuffix("/") for origin in _split_at_commas(text))
    if not all(map(_ORIGIN.fullmatch, origins)):
        raise ValueError(f"must be * or origins such as https://example.org, not {text!r}")
    return origins


def _parse_folder(text: str) -> str:
    if not Path(text).is_dir():
        raise ValueError(f"must be a folder, not {text!r}")
    return text


def _parse_log_level(text: str) -> str:
    if text.lower() not in LOG_LEVELS:
        raise ValueError(f"must be one of {', '.join(LOG_LEVELS)}, not {text!r}")
    return text.lower()


def _parse_flag(text: str) -> bool:
    if text.lower() not in ("true", "false", "1", "0"):
        raise ValueError(f"must be true or false, not {text!r}")
    return text.lower() in ("true", "1")


_PARSERS: dict[str, Any] = {
    "redis_url": _parse_redis_url,
    "api_keys": lambda text: parse_api_keys(_split_at_commas(text)),
    "metrics_key": parse_single_key,
    "cors_origins": _parse_origins,
    "log_level": _parse_log_level,
    "task_events": _parse_flag,
    "data_folder": _parse_folder,
}
