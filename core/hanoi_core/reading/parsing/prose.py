"""Work out what the words that are not moves say about the moves beside them.

What they say is kept as signs: flags such as `Sign.DISPUTED` for a word like "not". `items.py`
defines each sign and each kind of item, and `words.py` lists the letters of a sketch.
"""

import re
from collections.abc import Sequence
from functools import reduce
from operator import or_

from hanoi_core.reading.items import Item, ItemKind, Sign
from hanoi_core.reading.parsing import words as known
from hanoi_core.reading.parsing.dialect import Dialect
from hanoi_core.reading.parsing.phrases import Phrase, has_move
from hanoi_core.reading.parsing.tokens import Tokens

_ELIDING_LINE = re.compile(
    rf"""[ (*_|"'-]*+(?:\.{{3}}(?! ?{known.DONE})|⋮|\. \. \.)|[(\[].{{0,80}}{known.LEFT_OUT}"""
)
_RULE = re.compile(r"[-=_+|:*#~^/\\ █▄▀■▒│─═]*")
_DRAWING = re.compile(r"(?:(?!->)[^\w,:;→]|[\d_])*+")
# The sketch of a part of a move, which is a broken move and not prose.
_FRAGMENT = re.compile(
    r"""(?![FT]P?[pn]$)[^wfMS]*(?:p|n[^w]*n|Dn|n[>T])[^wfMS]*   # 1C, "Move disk 1 from C"
      | .*(?:Dn.{0,4}[FT]P?[pn]|VD?n?FP?[pn]).*     # "Lleva el disco 1 de C"
      | [pn],w | w,p
    """,
    re.VERBOSE,
)
_BRACKET_KINDS = {"[": ItemKind.OPENS, "]": ItemKind.CLOSES}
# The signs that pass from a line's words to its only move, or to the moves that it mentions.
_ABOUT_A_LONE_MOVE = Sign.DISPUTED | Sign.QUOTES | Sign.STRATEGY
_WORDS = (ItemKind.PROSE, ItemKind.MENTION, ItemKind.PAIR)


def whole_line_items(text: str, dialect: Dialect) -> list[Item] | None:
    """Return the items of a plain line that need not be cut into phrases, or None if it must be.

    A ruled line or a drawing, with the names at its foot, has no items, and `...` is an elision.
    """
    if _ELIDING_LINE.match(text):
        return [Item(ItemKind.ELISION)]
    if _RULE.fullmatch(text) or (dialect.has_drawings and _DRAWING.fullmatch(text)):
        return []
    words = text.replace("|", " ").split(None, 17)
    has_only_names = len(words) > 2 and len(dialect.names.intersection(words)) == len(words)
    is_a_foot = has_only_names and (dialect.has_drawings or not any(map(str.isdecimal, words)))
    return [] if is_a_foot else None


def signs_in(sketch: str, tokens: Tokens, names: frozenset[str]) -> Sign:
    """Return the signs that these words carry. `names` are the tokens that may be pegs."""
    signs = Sign.STRATEGY if "M" in sketch else Sign.NONE
    if "N" in sketch:
        signs |= Sign.DISPUTED
    if "N" in sketch and not known.RETRACTIONS.isdisjoint(tokens):
        signs |= Sign.RETRACTS
    if not known.QUOTATIONS.isdisjoint(tokens):
        signs |= Sign.QUOTES
    if "V" in sketch and re.search(known.LATER_PART, " ".join(tokens)):
        signs |= Sign.LATER_PART
    named = (tokens[found.end() - 1] for found in re.finditer("[TFP>]f?[pn]", sketch))
    if not names.isdisjoint(named) or re.match("f*V[fZ]*Dn?[fw]?[TF]", sketch):
        signs |= Sign.PEG
    return signs


def comment_item(sketch: str, tokens: Tokens, mark_index: int) -> Item:
    """Return the item for a line's comment, whose `#` is the token at `mark_index`.

    It is an elision if it says that moves are left out. Otherwise it is a `COMMENT` if it has the
    line to itself, and a `REMARK` if not.
    """
    comment_sketch = sketch[mark_index + 1 :]
    is_alone = not sketch[:mark_index].strip("[](),")
    says_so = is_alone and re.search(known.LEFT_OUT, " ".join(tokens))
    if says_so or comment_sketch.rstrip(".,)]/") == "E":
        return Item(ItemKind.ELISION)
    signs = signs_in(comment_sketch, tokens[mark_index + 1 :], names=frozenset())
    if has_move(comment_sketch):
        signs |= Sign.PEG
    return Item(ItemKind.COMMENT if is_alone else ItemKind.REMARK, signs=signs)


def item_without_move(phrase: Phrase, tokens: Tokens, opening: str, names: frozenset[str]) -> Item:
    """Return the item for a phrase with no move: a bracket, an elision, a broken move or prose.

    An elision's `sketch` holds the separators before its dots, or a comma for other forms such as
    "etc". `with_line_context` uses it to tell `A to C, ...` from `A to C... done`.
    """
    sketch = phrase.sketch
    if sketch in _BRACKET_KINDS:
        return Item(_BRACKET_KINDS[sketch])
    if sketch == "E":
        return Item(ItemKind.ELISION, sketch=phrase.before if tokens[0] == "..." else ",")
    signs = signs_in(sketch, tokens, names)
    is_a_key = phrase.after == ":" and phrase.before.endswith("{")
    if tokens[-1] in known.LIST_NAMES and (phrase.after == "=" or is_a_key):
        signs |= Sign.NAMES_THE_LIST
    is_denied = "N" in sketch and has_move(sketch)
    is_broken = "M" not in sketch and (is_denied or _FRAGMENT.fullmatch(sketch))
    is_broken = is_broken or (sketch == "nww" and len(tokens[1] + tokens[2]) == 2)  # 2XY
    return Item(ItemKind.BROKEN if is_broken else ItemKind.PROSE, sketch, opening, signs)


def with_line_context(items: Sequence[Item], is_heading: bool) -> list[Item]:
    """Return a line's items, with each one's kind and signs adjusted to the rest of the line.

    Phrases are read one at a time, so this is where they affect each other:

    - The only move of a heading becomes a `MENTION`.
    - Words before the last move become a `HEADING`, and words after it a `REMARK`.
    - If words come before the first move, every move gets the sign `LED_IN`.
    - A lone move takes the signs `DISPUTED`, `QUOTES` and `STRATEGY` from the words beside it.
      One that is led in and has `STRATEGY` becomes a `MENTION`.

    So `Oops: A to C` becomes a `HEADING`, and a `MOVE` that is `LED_IN` and `DISPUTED`.
    """
    move_indexes = [n for n, item in enumerate(items) if item.kind is ItemKind.MOVE]
    if is_heading and len(move_indexes) == 1:
        items = [i._replace(kind=ItemKind.MENTION) if i.kind is ItemKind.MOVE else i for i in items]
        move_indexes = []
    if len(items) == len(move_indexes):
        return list(items)
    if not move_indexes:
        return _with_prose_merged(items, is_heading)
    word_signs = reduce(or_, (item.signs for item in items if item.kind is not ItemKind.MOVE))
    move_signs = word_signs & _ABOUT_A_LONE_MOVE if len(move_indexes) == 1 else Sign.NONE
    is_led_in = any(item.kind in _WORDS for item in items[: move_indexes[0]])
    if is_led_in:
        move_signs |= Sign.LED_IN
    placed = []
    for index, item in enumerate(items):
        follows_a_bracket = index > 0 and items[index - 1].kind is ItemKind.OPENS
        is_in_a_list = len(move_indexes) > 1 or follows_a_bracket
        if item.kind is ItemKind.MOVE:
            is_in_a_strategy = is_led_in and Sign.STRATEGY in move_signs
            kind = ItemKind.MENTION if is_in_a_strategy else ItemKind.MOVE
            item = item._replace(kind=kind, signs=item.signs | move_signs)
        elif item.kind is ItemKind.ELISION and not (is_in_a_list or item.sketch[:1] in (",", ";")):
            continue  # As in "Moving disk 1 from A to C... done".
        elif _is_only_words(item, is_in_a_list):
            kind = ItemKind.HEADING if index < move_indexes[-1] else ItemKind.REMARK
            item = item._replace(kind=kind, move=None)
        placed.append(item)
    return placed


def _is_only_words(item: Item, is_in_a_list: bool) -> bool:
    """Return whether an item beside a move is mere words, and no broken or mentioned move."""
    if item.kind is ItemKind.BROKEN:
        return not is_in_a_list and item.sketch != "p"
    is_mentioned = item.kind is ItemKind.MENTION and item.move and item.move.source is not None
    return item.kind in _WORDS and not is_mentioned


def _with_prose_merged(items: Sequence[Item], is_heading: bool) -> list[Item]:
    """Return the items of a line that has no `MOVE`, with all its words merged into one item.

    That item stands before any move that the line mentions. If it mentions none, brackets that pair
    up within the line are dropped.
    """
    words = [item for item in items if item.kind in (ItemKind.PROSE, ItemKind.BROKEN)]
    mentions = [item for item in items if item.move]
    if not words:
        return list(items)
    signs = reduce(or_, (item.signs for item in words))
    is_prose = any(re.search("[wM]", item.sketch) for item in words if item.kind is ItemKind.PROSE)
    broken = (item for item in words if item.kind is ItemKind.BROKEN)
    is_broken = any(len(item.sketch) > 2 or not is_prose for item in broken)
    is_broken |= not is_prose and bool(_FRAGMENT.fullmatch(",".join(i.sketch for i in words)))
    kind = ItemKind.BROKEN if is_broken else ItemKind.PROSE
    kind = ItemKind.HEADING if is_heading or mentions else kind
    sketch = "".join(item.sketch for item in words)[:40]
    summary = Item(kind, sketch, words[0].opening, signs)
    if mentions:
        shared = signs & _ABOUT_A_LONE_MOVE
        return [summary, *(item._replace(signs=item.signs | shared) for item in mentions)]
    brackets = [item for item in items if item.kind in (ItemKind.OPENS, ItemKind.CLOSES)]
    depth = sum(1 if item.kind is ItemKind.OPENS else -1 for item in brackets)
    others = [item for item in items if item.kind in (ItemKind.POSITION, ItemKind.REMARK)]
    # `depth` is negative if the line closes more brackets than it opens. One of these is empty.
    closing, opening = [Item(ItemKind.CLOSES)] * -depth, [Item(ItemKind.OPENS)] * depth
    return [*closing, summary, *opening, *others]
