"""The `solutions` job: a window of the cycle-free solutions."""

from dataclasses import dataclass

from hanoi_contract.kinds.base import JobRequestSchema, KindSchemas
from hanoi_contract.schemas.puzzles import (
    EnumerationFields,
    SolutionSchema,
    Window,
    WindowFields,
    listable_of,
)
from hanoi_contract.schemas.request_schema import JsonObject
from hanoi_core import Enumeration


@dataclass(frozen=True)
class SolutionsWanted:
    """A window of one enumeration."""

    enumeration: Enumeration
    window: Window


class SolutionsJob(JobRequestSchema[SolutionsWanted], EnumerationFields, WindowFields):
    """List cycle-free solutions."""

    def work(self, checked: JsonObject) -> SolutionsWanted:
        return SolutionsWanted(listable_of(checked), Window.of(checked))


SOLUTIONS = KindSchemas(
    "solutions",
    SolutionsJob,
    example={"variant": "bicolor", "disks": 4, "max_length": 16},
    item=SolutionSchema,
)
