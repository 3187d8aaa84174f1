"""The groups of a verify job. The API finds them; workers count each under its number."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from hanoi_core.serving import quoted, suggestion
from hanoi_jobs.json_writing import exact_json_bytes
from hanoi_jobs.problems import invalid
from hanoi_jobs.schemas.request_schema import JsonObject

MAX_GROUPS = 1000
COUNTS = ("items", "legal", "solved", "optimal", "problems", "doubtful")
# Scores are added up as whole numbers, so that the order of the chunks cannot change the sum.
_SCORE_UNITS = 10**8


def disks_of(fields: JsonObject) -> int | None:
    """Of an item with its defaults, even if its puzzle is not valid."""
    position = fields.get("start", fields.get("goal"))
    disks: int | None = fields.get("disks", None if position is None else sum(map(len, position)))
    return disks


class Groups:
    """Numbers the different values that items have for some names."""

    def __init__(self, names: Sequence[str]) -> None:
        self._names = names
        self._numbers: dict[bytes, int] = {}
        self.keys: list[JsonObject] = []

    def number_of(self, fields: JsonObject) -> int:
        own = {"disks": disks_of(fields), "variant": fields.get("variant", "classic")}
        key = {name: (fields.get("meta", {}) | own).get(name) for name in self._names}
        number = self._numbers.setdefault(exact_json_bytes(key), len(self.keys))
        if number == len(self.keys):
            self.keys.append(key)
        if number >= MAX_GROUPS:
            raise invalid({"group_by": f"makes more than {MAX_GROUPS:,} groups"})
        return number

    def check_names(self, meta_keys: Sequence[str]) -> None:
        known = ["disks", "variant", *meta_keys]
        for name in self._names:
            if name not in known:
                detail = f"{quoted(name)} is not disks, variant or a key of any item's meta"
                raise invalid({"group_by": detail + suggestion(name, known)})


def counts_of(verdict: JsonObject | None) -> dict[str, int]:
    """What one item adds to the job's counts. It has a problem if it has no verdict."""
    flags = {name: int(bool(verdict and verdict[name])) for name in ("legal", "solved", "optimal")}
    is_doubtful = bool(verdict and verdict["doubts"])
    return {"items": 1, **flags, "problems": int(verdict is None), "doubtful": int(is_doubtful)}


def group_counts_of(verdict: JsonObject | None, group: int) -> dict[str, int]:
    score = verdict["score"] if verdict else None
    counts = counts_of(verdict) | {
        "truncated": int(bool(verdict and verdict["truncated"])),
        "scored": int(score is not None),
        "score": round((score or 0) * _SCORE_UNITS),
    }
    return {f"{group}:{name}": count for name, count in counts.items() if count}


def group_summaries(
    keys: Sequence[JsonObject], counts: Mapping[str, int]
) -> Iterator[dict[str, Any]]:
    """In the order in which the groups first occur."""
    for group, key in enumerate(keys):
        own = {
            name: counts.get(f"{group}:{name}", 0)
            for name in (*COUNTS, "truncated", "scored", "score")
        }
        scored, score = own.pop("scored"), own.pop("score")
        yield {"key": key, **own, "score": round(score / scored) / _SCORE_UNITS if scored else None}
