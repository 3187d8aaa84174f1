"""The groups of a verify job. The API finds them; workers count each under its number.

A *group* is the items that have the same values for the names in `group_by`, and its *key* is those
values, such as {"disks": 3, "model": "a"}. Groups are numbered as they first occur. Their counts
lie among the job's own, so "2:solved" counts the solved items of group 2.
"""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from hanoi_contract.json_writing import exact_json_bytes
from hanoi_contract.problems import invalid
from hanoi_contract.schemas.request_schema import JsonObject
from hanoi_core.serving import quoted, suggestion

MAX_GROUPS = 1000
COUNTS = ("items", "legal", "solved", "optimal", "problems", "doubtful")
# Scores are added up as whole numbers, so that the order of the chunks cannot change the sum.
_SCORE_UNITS = 10**8


def disks_of(fields: JsonObject) -> int | None:
    """Return the number of disks of an item joined with its defaults, or None if it gives none.

    The item's puzzle need not be valid.
    """
    position = fields.get("start", fields.get("goal"))
    disks: int | None = fields.get("disks", None if position is None else sum(map(len, position)))
    return disks


class Groups:
    """The groups found so far among a job's items. `keys[n]` is the key of group n."""

    def __init__(self, names: Sequence[str]) -> None:
        self._names = names
        self._numbers: dict[bytes, int] = {}
        self.keys: list[JsonObject] = []

    def number_of(self, fields: JsonObject) -> int:
        """Return the number of an item's group, adding the group if it is new."""
        own = {"disks": disks_of(fields), "variant": fields.get("variant", "classic")}
        key = {name: (fields.get("meta", {}) | own).get(name) for name in self._names}
        number = self._numbers.setdefault(exact_json_bytes(key), len(self.keys))
        if number == len(self.keys):
            self.keys.append(key)
        if number >= MAX_GROUPS:
            raise invalid({"group_by": f"makes more than {MAX_GROUPS:,} groups"})
        return number

    def check_names(self, meta_keys: Sequence[str]) -> None:
        """Raise unless each name in `group_by` is `disks`, `variant` or one of `meta_keys`."""
        known = ["disks", "variant", *meta_keys]
        for name in self._names:
            if name not in known:
                detail = f"{quoted(name)} is not disks, variant or a key of any item's meta"
                raise invalid({"group_by": detail + suggestion(name, known)})


def counts_of(verdict: JsonObject | None) -> dict[str, int]:
    """Return what one item adds to the job's counts. An item with no verdict is a problem."""
    flags = {name: int(bool(verdict and verdict[name])) for name in ("legal", "solved", "optimal")}
    is_doubtful = bool(verdict and verdict["doubts"])
    return {"items": 1, **flags, "problems": int(verdict is None), "doubtful": int(is_doubtful)}


def group_counts_of(verdict: JsonObject | None, group: int) -> dict[str, int]:
    """Return what one item adds to its group's counts, leaving out the zeros."""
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
    """Yield each group's key, counts and mean score, in the order of their numbers."""
    for group, key in enumerate(keys):
        own = {
            name: counts.get(f"{group}:{name}", 0)
            for name in (*COUNTS, "truncated", "scored", "score")
        }
        scored, score_sum = own.pop("scored"), own.pop("score")
        mean_score = round(score_sum / scored) / _SCORE_UNITS if scored else None
        yield {"key": key, **own, "score": mean_score}
