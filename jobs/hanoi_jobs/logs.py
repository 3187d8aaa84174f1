"""Logs as one JSON object a line. Escaping keeps a caller's text from forging a line."""

import json
import logging
from datetime import UTC, datetime
from typing import Any

_ENCODER = json.JSONEncoder(default=str)


class JsonFormatter(logging.Formatter):
    """A formatter that writes a record as JSON, with whatever `log_extra` added to it."""

    def format(self, record: logging.LogRecord) -> str:
        entry = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat("T", "milliseconds"),
            "level": record.levelname.lower(),
            "logger": record.name,
            "message": record.getMessage(),
            **getattr(record, "members", {}),
        }
        if record.exc_info:
            entry["exception"] = self.formatException(record.exc_info)
        return _ENCODER.encode(entry)


def log_extra(**values: object) -> dict[str, Any]:
    """Return the `extra` for a log call that adds these members to its line."""
    return {"members": values}


def configure_logging(level: str) -> None:
    """Log JSON lines to standard error, in place of any handlers that the root logger has."""
    handler = logging.StreamHandler()
    handler.setFormatter(JsonFormatter())
    # Libraries speak only when something is wrong.
    logging.basicConfig(
        level=max(logging.WARNING, _level_number(level)), handlers=[handler], force=True
    )
    logging.getLogger("hanoi").setLevel(_level_number(level))
    logging.captureWarnings(True)
    # No line shows these, and every request has a line. See "Optimization" in the Logging HOWTO.
    logging._srcfile = None
    logging.logThreads = logging.logProcesses = logging.logMultiprocessing = False


def _level_number(level: str) -> int:
    return logging.getLevelNamesMapping()[level.upper()]
