"""Decide which runs of a reply are its answer. `draft.py` defines the draft and its stages.

Each run is set beside the answer so far. The evidence, strongest first: a named list, numbering
that goes on, whether the run carries on from where the disks were left or begins at the start,
and a few words. Positions decide where a run belongs, but a run is never left out because the
answer would be better without it: that is a guess, and the other reading is kept.

Two counts recur. `onward` is how many of a run's first moves are legal from where the draft left
the disks, and `afresh` is how many are legal from the start.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum
from typing import NamedTuple

from hanoi_core.reading.choosing.draft import Draft, is_among
from hanoi_core.reading.choosing.runs import Run
from hanoi_core.reading.items import Sign
from hanoi_core.reading.names import WrittenMove

_RUNS_LOOKED_AHEAD = 64
_MOVES_LOOKED_AHEAD = 256
_NOT_MEANT = Sign.DISPUTED | Sign.QUOTES
_CONVINCING = 3
"""The number of legal moves from the start that is taken to be no accident."""


class Role(Enum):
    """What a run is to the answer so far. The values are for messages."""

    NEXT_STAGE = "the next stage of the answer"
    NEW_ANSWER = "a new answer, which replaces the moves above"
    AFTER_A_GAP = "a later part, after moves that are left out"
    ASIDE = "a remark, and no part of the answer"


class Decision(NamedTuple):
    """A run's role, and another that it may have if the first is a guess."""

    role: Role
    other: Role | None = None

    def settled_if(self, is_sure: object) -> "Decision":
        """Return the decision without its other role if `is_sure`, or else unchanged."""
        return Decision(self.role) if is_sure else self


_STARTS_AGAIN = Decision(Role.NEW_ANSWER, Role.NEXT_STAGE)


@dataclass
class ChosenRuns:
    """The runs that make the answer."""

    stages: list[Run] = field(default_factory=list)
    has_gap: bool = False
    """Whether moves are left out after the stages, so that later runs cannot continue them."""
    guesses: dict[int, Decision] = field(default_factory=dict)
    """The decisions that have another possible role, keyed by the index of their run."""
    misfits: list[Run] = field(default_factory=list)
    """The stages that follow a suspect line, and do not carry on from the stage before."""


def choose_stages(
    runs: Sequence[Run], draft: Draft, extract: bool, imposed: Mapping[int, Role]
) -> ChosenRuns:
    """Give each run a role, and return those that make the answer.

    `draft` must start empty, and is filled in. `imposed` gives some runs a role by their index, to
    see another reading.
    """
    choice = ChosenRuns()
    for index, run in enumerate(draft.budget.charged(runs)):
        if index in imposed:
            decision = Decision(imposed[index])
        elif not run.is_listed or (extract and _may_be_a_remark(run, draft)):
            decision = _about_a_lone_move(run, draft, _moves_after(index, runs, draft))
        elif extract and draft.stages and (len(run) or run.is_bracketed):
            decision = _about_a_list(run, draft)
        else:
            is_sure = not draft.stages or Sign.RETRACTS not in run.lead
            decision = Decision(Role.NEXT_STAGE, Role.NEW_ANSWER).settled_if(is_sure)
        if decision.other:
            choice.guesses[index] = decision
        if decision.role is Role.NEW_ANSWER:
            draft.clear()
            draft.add(run)
            choice.has_gap, choice.misfits = False, []
        elif decision.role is Role.NEXT_STAGE and not choice.has_gap:
            if run.suspect_line and not draft.fit(draft.position, run):
                choice.misfits.append(run)
            draft.add(run)
        choice.has_gap |= decision.role is Role.AFTER_A_GAP
    choice.stages = draft.stages
    return choice


def _may_be_a_remark(run: Run, draft: Draft) -> bool:
    """Return whether the run is a lone move that does not stand in a list like the one before.

    In a strategy, "2. Move disk 3 from A to C" follows "1. Move two disks from A to B".
    """
    if len(run) != 1 or run.is_bracketed or run.fault or run.elision:
        return False
    above, item = run.last_words, draft.first_item(run)
    if draft.stages:
        return Sign.LED_IN in item.signs and not draft.is_written_like(run)
    is_next_item = (
        above and Sign.STRATEGY in above.signs and above.list_mark == item.list_mark != ""
    )
    return bool(is_next_item or Sign.LED_IN in item.signs) and not draft.fit(draft.start, run)


def _moves_after(index: int, runs: Sequence[Run], draft: Draft) -> list[WrittenMove]:
    """Return the first listed moves in the runs after the one at `index`."""
    later: list[WrittenMove] = []
    most = min(_MOVES_LOOKED_AHEAD, draft.most_compared)
    for run in runs[index + 1 : index + 1 + min(_RUNS_LOOKED_AHEAD, most)]:
        if run.is_listed and len(later) < most:
            later += draft.moves_of(run, most - len(later))
    return later


def _about_a_lone_move(run: Run, draft: Draft, later: list[WrittenMove]) -> Decision:
    """Decide on a move that stands apart. It is made, unless the moves after it show otherwise.

    The main test plays the `later` moves with it and without it, and counts the illegal ones.
    """
    made, aside = Decision(Role.NEXT_STAGE, Role.ASIDE), Decision(Role.ASIDE, Role.NEXT_STAGE)
    stages, move, item = draft.stages, draft.moves_of(run), draft.first_item(run)
    is_not_meant = item.signs & _NOT_MEANT
    if draft.is_finished and stages:
        is_a_recap = draft.is_quoted_by(run) and not draft.has_gone_wrong
        return aside.settled_if(is_not_meant or later or is_a_recap)
    play = draft.as_meant
    after, is_illegal = play(draft.position, move)
    _, illegal_with_it = play(after, later)
    _, illegal_without_it = play(draft.position, later)
    later_moves_spoiled = illegal_with_it - illegal_without_it
    is_said_elsewhere = is_among(move, later) or draft.is_quoted_by(run)
    is_recalled = is_illegal and is_said_elsewhere and not draft.has_gone_wrong
    if later_moves_spoiled > 0 or (is_recalled and not stages):
        return aside.settled_if(is_recalled)
    if later_moves_spoiled < 0:
        return made.settled_if(not is_illegal and not is_not_meant)
    is_after_a_list = stages and stages[-1].is_bracketed
    if is_not_meant or is_recalled or is_after_a_list or (is_illegal and not (stages and later)):
        return aside
    return made.settled_if(not is_illegal)


def _about_a_list(run: Run, draft: Draft) -> Decision:
    """Decide on a list that follows at least one stage, trying the strongest evidence first."""
    if run.elision and run.elision.moves_before == run.begin and len(run):
        return Decision(Role.ASIDE)  # It opens with "...".
    onward, afresh = draft.fit(draft.position, run), draft.fit(draft.start, run)
    carries_on = afresh < onward and draft.fits_whole(draft.position, run) and not draft.is_finished
    if Sign.LATER_PART in run.lead and not carries_on and afresh < _CONVINCING:
        return Decision(Role.AFTER_A_GAP, Role.ASIDE).settled_if(not draft.is_finished)
    if run.is_bracketed and Sign.NAMES_THE_LIST in run.lead:
        may_be_a_sample = draft.is_finished and (run.elision or Sign.QUOTES in run.lead)
        other = Role.NEXT_STAGE if carries_on else Role.ASIDE if may_be_a_sample else None
        return Decision(Role.NEW_ANSWER, other)
    if draft.is_counted_on_by(run):
        return Decision(Role.NEXT_STAGE)
    if carries_on:
        return Decision(Role.NEXT_STAGE, Role.NEW_ANSWER).settled_if(Sign.RETRACTS not in run.lead)
    if Sign.RETRACTS in run.lead:
        return _STARTS_AGAIN.settled_if(draft.fits_whole(draft.start, run))
    if draft.is_finished:
        return _after_the_goal(run, draft, afresh)
    return _in_mid_answer(run, draft, onward, afresh)


def _after_the_goal(run: Run, draft: Draft, afresh: int) -> Decision:
    """Decide on a list that comes once the draft is finished: mostly a recap or a new answer."""
    is_a_quotation, is_said_to_quote = draft.is_quoted_by(run), Sign.QUOTES in run.lead
    is_short, is_alike = 2 * len(run) <= draft.length, draft.is_written_like(run)
    if is_a_quotation and (is_short or is_said_to_quote):
        is_set_off = is_said_to_quote or (not (afresh and is_alike) and not draft.has_gone_wrong)
        return Decision(Role.ASIDE, Role.NEW_ANSWER).settled_if(is_set_off)
    if afresh or not is_short:
        is_sure = afresh and not (is_short or is_a_quotation or is_said_to_quote)
        return Decision(Role.NEW_ANSWER, Role.ASIDE).settled_if(is_sure)
    return Decision(Role.ASIDE, Role.NEXT_STAGE)


def _in_mid_answer(run: Run, draft: Draft, onward: int, afresh: int) -> Decision:
    """Decide on a list that does not clearly carry on from an unfinished draft.

    The longer it is, and the better it fits the start, the likelier it is a new answer.
    """
    last, length, is_alike = draft.stages[-1], draft.length, draft.is_written_like(run)
    follows_a_closed_list = last.is_bracketed and not last.is_unclosed and not run.is_bracketed
    if follows_a_closed_list and draft.is_quoted_by(run):
        return Decision(Role.ASIDE)
    is_convincing = afresh > onward and afresh >= _CONVINCING
    if is_convincing and 2 * len(run) <= length and draft.is_quoted_by(run):
        return Decision(Role.ASIDE, Role.NEW_ANSWER)
    if is_convincing or (len(run) > length and afresh >= max(onward, min(len(run), _CONVINCING))):
        is_sure = is_convincing and len(run) >= length and draft.fits_whole(draft.start, run)
        return _STARTS_AGAIN.settled_if(is_sure)
    if not is_alike and onward < len(run) and draft.is_quoted_by(run):
        return Decision(Role.ASIDE, Role.NEXT_STAGE)
    if not is_alike and len(run) > 2 * length and afresh >= onward:
        return _STARTS_AGAIN
    return Decision(Role.NEXT_STAGE, Role.ASIDE).settled_if(is_alike and afresh <= max(1, onward))
