"""What the words that are not moves say about the moves beside them."""

import re
from collections.abc import Sequence
from functools import reduce
from operator import or_

from hanoi_core.reading.items import Item, ItemKind, Sign
from hanoi_core.reading.parsing.dialect import Dialect
from hanoi_core.reading.parsing.phrases import Phrase, has_move
from hanoi_core.reading.parsing.tokens import Tokens
from hanoi_core.reading.parsing.words import QUOTATIONS, RETRACTIONS

_RETRACTIONS = frozenset(RETRACTIONS.split())
_QUOTATIONS = frozenset(QUOTATIONS.split())
_LIST_NAMES = frozenset({"moves", "answer", "solution"})
_LEFT_OUT = r"\b(?:omitted|truncated|more moves|remaining moves|and so on)\b"
_ELIDING_LINE = re.compile(rf"""[ (*_|"'-]*+(?:\.{{3}}|⋮|\. \. \.)|[(\[].{{0,80}}{_LEFT_OUT}""")
_LATER_PART = re.compile(r"\b(?:last|middle|final) (?:few|\d+) moves")
_RULE = re.compile(r"[-=_+|:*#~^/\\ █▄▀■▒│─═]*")
_DRAWING = re.compile(r"[\d |│=_*#()\[\]-]*")
_PROMPT = re.compile(r"(?:[$%]|>>>|\?-|[\w~/\\:.@-]+[$>]) .*(?:hanoi|solve|\./|python|java|node)")
_FRAGMENT = re.compile(
    r"""(?![FT]P?[pn]$)[^wfMS]*(?:p|n[^w]*n|Dn|n[>T])[^wfMS]*   # 1C, "Move disk 1 from C"
      | .*(?:Dn.{0,4}[FT]P?[pn]|VD?n?FP?[pn]).*     # "Lleva el disco 1 de C"
      | [pn],w | w,p
    """,
    re.VERBOSE,
)
_MARKS = {"[": ItemKind.OPENS, "]": ItemKind.CLOSES}
_ABOUT_A_LONE_MOVE = Sign.DISPUTED | Sign.QUOTES | Sign.STRATEGY
_WORDS = (ItemKind.PROSE, ItemKind.MENTION, ItemKind.PAIR)


def whole_line_item(text: str, dialect: Dialect) -> list[Item] | None:
    """The items of a plain line that need not be cut into phrases, such as a rule or a prompt."""
    if _ELIDING_LINE.match(text):
        return [Item(ItemKind.ELISION)]
    if _RULE.fullmatch(text) or (dialect.has_drawings and _DRAWING.fullmatch(text)):
        return []
    words = text.replace("|", " ").split(None, 17)
    has_only_names = len(words) > 2 and len(dialect.names.intersection(words)) == len(words)
    if has_only_names and (dialect.has_drawings or not any(map(str.isdecimal, words))):
        return []  # The foot of a drawing.
    return [Item(ItemKind.PROSE)] if _PROMPT.match(text) else None


def signs_in(sketch: str, tokens: Tokens, names: frozenset[str]) -> Sign:
    signs = Sign.STRATEGY if "M" in sketch else Sign.NONE
    if "N" in sketch:
        signs |= Sign.DISPUTED if _RETRACTIONS.isdisjoint(tokens) else Sign.DISPUTED | Sign.RETRACTS
    if not _QUOTATIONS.isdisjoint(tokens):
        signs |= Sign.QUOTES
    if "moves" in tokens and _LATER_PART.search(" ".join(tokens)):
        signs |= Sign.LATER_PART
    if any(tokens[found.end() - 1] in names for found in re.finditer("[TFP>][pn]", sketch)):
        signs |= Sign.PEG
    return signs


def comment_item(sketch: str, tokens: Tokens, mark: int) -> Item:
    """For a line whose comment begins with the token at `mark`."""
    own, is_alone = sketch[mark + 1 :], not sketch[:mark].strip("[](),")
    if own.rstrip(".,)]/") == "E" or (is_alone and re.search(_LEFT_OUT, " ".join(tokens))):
        return Item(ItemKind.ELISION)
    signs = signs_in(own, tokens[mark + 1 :], frozenset()) | Sign.PEG * has_move(own)
    return Item(ItemKind.COMMENT if is_alone else ItemKind.REMARK, signs=signs)


def item_without_move(phrase: Phrase, tokens: Tokens, opening: str, names: frozenset[str]) -> Item:
    sketch = phrase.sketch
    if sketch in _MARKS:
        return Item(_MARKS[sketch])
    if sketch == "E":
        return Item(ItemKind.ELISION, phrase.before if tokens[0] == "..." else ",")
    signs = signs_in(sketch, tokens, names)
    if tokens[-1] in _LIST_NAMES and phrase.after in ("=", ":"):
        signs |= Sign.NAMES_THE_LIST * (phrase.after == "=" or phrase.before.endswith("{"))
    if tokens[-1] == "extend" or phrase.after == "+":
        signs |= Sign.ADDS_TO_THE_LIST
    is_broken = "M" not in sketch and (
        _FRAGMENT.fullmatch(sketch) or ("N" in sketch and has_move(sketch))
    )
    is_broken = is_broken or (sketch == "nww" and len(tokens[1] + tokens[2]) == 2)  # 2XY
    return Item(ItemKind.BROKEN if is_broken else ItemKind.PROSE, sketch, opening, signs)


def in_their_line(items: Sequence[Item], is_heading: bool) -> list[Item]:
    """A line's items, with the kind that each has beside the others."""
    moves = [n for n, item in enumerate(items) if item.kind is ItemKind.MOVE]
    if is_heading and len(moves) == 1:
        items = [i._replace(kind=ItemKind.MENTION) if i.kind is ItemKind.MOVE else i for i in items]
        moves = []
    if len(items) == len(moves):
        return list(items)
    if not moves:
        return _without_a_list(items, is_heading)
    signs = reduce(or_, (item.signs for item in items if item.kind is not ItemKind.MOVE))
    is_led_in = any(item.kind in _WORDS for item in items[: moves[0]])
    move_signs = (
        signs & (_ABOUT_A_LONE_MOVE if len(moves) == 1 else Sign.NONE) | Sign.LED_IN * is_led_in
    )
    placed = []
    for index, item in enumerate(items):
        is_in_a_list = len(moves) > 1 or items[index - 1].kind is ItemKind.OPENS
        if item.kind is ItemKind.MOVE:
            is_in_a_strategy = is_led_in and Sign.STRATEGY in move_signs
            kind = ItemKind.MENTION if is_in_a_strategy else ItemKind.MOVE
            item = item._replace(kind=kind, signs=item.signs | move_signs)
        elif (
            item.kind is ItemKind.ELISION and item.sketch[:1] not in (",", ";") and not is_in_a_list
        ):
            continue  # As in "Moving disk 1 from A to C... done".
        elif _is_only_words(item, is_in_a_list):
            kind = ItemKind.HEADING if index < moves[-1] else ItemKind.REMARK
            item = item._replace(kind=kind, move=None)
        placed.append(item)
    return placed


def _is_only_words(item: Item, is_in_a_list: bool) -> bool:
    """Whether an item beside a move is neither a broken move nor one that is mentioned in full."""
    if item.kind is ItemKind.BROKEN:
        return not is_in_a_list and item.sketch != "p"
    is_mentioned = item.kind is ItemKind.MENTION and item.move and item.move.source is not None
    return item.kind in _WORDS and not is_mentioned


def _without_a_list(items: Sequence[Item], is_heading: bool) -> list[Item]:
    """The prose of a line becomes one item, which stands before any move that the line mentions."""
    words = [item for item in items if item.kind in (ItemKind.PROSE, ItemKind.BROKEN)]
    mentions = [item for item in items if item.move]
    if not words:
        return list(items)
    signs = reduce(or_, (item.signs for item in words))
    is_prose = any(
        "w" in item.sketch or "M" in item.sketch for item in words if item.kind is ItemKind.PROSE
    )
    is_broken = any(
        item.kind is ItemKind.BROKEN and (len(item.sketch) > 2 or not is_prose) for item in words
    )
    if len(words) > 1 and not is_prose:
        is_broken |= bool(_FRAGMENT.fullmatch(",".join(item.sketch for item in words)))
    kind = (
        ItemKind.HEADING
        if is_heading or mentions
        else ItemKind.BROKEN
        if is_broken
        else ItemKind.PROSE
    )
    sketch = "".join(item.sketch for item in words)[:40]
    summary = Item(kind, sketch, words[0].opening, signs)
    if mentions:
        shared = signs & _ABOUT_A_LONE_MOVE
        return [summary, *(item._replace(signs=item.signs | shared) for item in mentions)]
    brackets = [item for item in items if item.kind in (ItemKind.OPENS, ItemKind.CLOSES)]
    depth = sum(1 if item.kind is ItemKind.OPENS else -1 for item in brackets)
    others = [item for item in items if item.kind in (ItemKind.POSITION, ItemKind.REMARK)]
    is_elided = depth and any(item.kind is ItemKind.ELISION for item in items)
    closing, opening = [Item(ItemKind.CLOSES)] * -depth, [Item(ItemKind.OPENS)] * depth
    return [*closing, summary, *opening, *[Item(ItemKind.ELISION)] * bool(is_elided), *others]
