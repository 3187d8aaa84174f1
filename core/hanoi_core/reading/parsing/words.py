"""The words and marks that the reader knows. `tokens.py` explains sketches, with these letters:

    n  a number             V  a verb of moving        F  "from", before its peg
    p  a peg's name         D  "disk"                  T  "to", before its peg
    w  an unknown word      P  "peg"                   G  "from", after its peg
    f  a filler: "the"      S  "step"                  U  "to", after its peg
    >  an arrow, rightward  Z  a size: "largest"       M  many disks: "disks"
    <  an arrow, leftward   E  "..." or "and so on"    N  a denial: "not", "wrong"
    C  a colour's name      K  "size" or "colour", before its value

Most punctuation stands for itself; `_MARKS` has the exceptions.
"""

import re

PEG_WORDS = "peg rod pole post tower stack pillar column needle spindle"
PEG_WORD = rf"(?:{PEG_WORDS.replace(' ', '|')})[ _]?#? ?"
DISK_WORDS = (
    "disk disc ring plate disco disque scheibe schijf dysk krążek диск кольцо 盘 盘子 盤 円盤 碟 "
    "원반 வட்டு"
)
# Each entry names the pegs from left to right. A slash separates words for the same peg.
PEGS_IN_A_ROW = (
    "L C/M R", "left middle/center/centre/mid right", "X Y Z", "P Q R", "I II III IV V VI",
    "first second third fourth fifth", "one two three four five", "links mitte rechts",
    "gauche milieu/centre droite", "izquierda centro/medio derecha", "左 中 右", "甲 乙 丙 丁",
    "А Б В Г", "α β γ δ", "அ ஆ இ ஈ",
)  # fmt: skip
# The words for the peg that a tower leaves, for the spare peg, and for the peg that it goes to.
PEGS_BY_ROLE = (
    "source/src/start/origin/beg/begin/initial/origen/origem",
    "auxiliary/aux/spare/helper/temp/tmp/temporary/intermediate/buffer/middle/mid/via/auxiliar",
    "destination/dest/dst/target/end/goal/final/finish/destino",
)
SIDE = re.compile(r"(left|right|middle)[- ]?(?:most|hand)\b")
ORDINAL_ENDING = "st|nd|rd|th"
STEP_WORD, MOVE_WORD, TO, IT = r"step|no\.", "move", "to", "it"

# The names of a table's columns and of an object's keys, by their role. A `note` is harmless.
COLUMN_NAMES = {
    "disk": "disk disc ring",
    "from": "from source src start origin",
    "to": "to target dst dest destination end",
    "size": "size",
    "color": "color colour",
    "moves": "moves move",
    "number": "number step moveid moveno movenumber",
    "state": "state position pegs stateafter board",
    "note": "note notes comment comments remark player user participant subject result outcome "
    "action event type status valid legal correct error ok",
}
STACK_COLUMN = rf"{PEG_WORD}[a-z\d]{{1,8}}|[a-p]|left|middle|right"
COLUMN_NAME_ENDINGS = "id no number name label index"
MISSING = frozenset({"", "na", "n/a", "#n/a", "nan", "<na>", "null", "none", "nil", "-", "."})
REVERSALS = frozenset({"undo", "undone", "redo", "reset", "restart"})
TOTALS = frozenset({"total", "totals", "sum", "mean", "average"})
COLOR_WORDS = "yellow blue red green white black orange purple pink gray grey brown gold dark light"
LIST_NAMES = frozenset({"moves", "answer", "solution"})
GOAL_WORDS = frozenset({"goal", "target", "desired", "expected"})
ET_CETERA = r"and so on\b|etc\b"
LEFT_OUT = r"\b(?:omitted|truncated|more moves|remaining moves|and so on)\b"
DONE = r"(?:done|ok|finished|solved)\b"
LATER_PART = r"\b(?:last|middle|final) (?:few|\d+) moves"

SIZES = {
    "smallest": "smallest small little tiny tiniest",
    "middle": "medium middle mid",
    "largest": "largest large big biggest",
    "relative": "smaller larger bigger second third next bottom",
}
SIZE_OF = {word: size for size, words in SIZES.items() for word in words.split()}
NUMBER_WORDS = "one two three four five six seven eight nine ten"
_RETRACTIONS = "wait oops mistake wrong incorrect instead redo restart scratch sorry revised"
_QUOTATIONS = "example instance e.g recap summary verify verification check note notice highlights"
RETRACTIONS = frozenset(_RETRACTIONS.split())
QUOTATIONS = frozenset({*_QUOTATIONS.split(), "key", "explanation", "means"})

_WORDS_BY_LETTER = {
    # A verb of moving.
    "V": "move moves moved moving take takes taken transfer transferred put puts place placed "
    "shift carry bring go goes slide lift pick drop push pop",
    # What stands before a disk's number.
    "D": DISK_WORDS + " d diskid disknumber diskno",
    "K": "size color colour",
    # What stands beside a peg's name.
    "P": PEG_WORDS + " torre tour turm stab pino varilla poste стержня стержень 柱",
    # What stands before a number that only counts.
    "S": "step stage phase part turn round player paso passo schritt zug étape coup шаг ход",
    # "From" and "to" before the peg...
    "F": "from off source src origin frompeg sourcepeg fromrod de del du desde da dal "
    "von vom van z ze fra från с со из от з 从 從 由 自",
    "T": "to onto into target destination dest dst topeg targetpeg torod vers sur hacia al à para "
    "nach auf zu naar na til till на в к 到 至",
    # ...and after it.
    "G": "から 에서 से",
    "U": "へ に 로 으로 पर",
    # Many disks: a phrase with one of these is a strategy or a title.
    "M": "disks discs rings plates discos disques scheiben дисков диска hanoi subtower substack",
    # A phrase with one of these does not say that a move is made.
    "N": _RETRACTIONS + " not never cannot illegal invalid undo undone skip avoid refuse refused "
    "rejected pretend twice times if unless would nicht pas não не 不 ない",
    # A word that changes nothing.
    "f": "the one top topmost then and now first firstly finally lastly last after that so we i "
    "it its is was s ll will let of over directly just back id number name action ok done up",
    # These two depend on their neighbours, and `tokens.py` settles them.
    "a": "a",
    "o": "on",
}
_MARKS = {
    **{mark: mark for mark in "[](){},;.:=|/-#"},
    "、": ",",
    **dict.fromkeys("。!", "."),
    **dict.fromkeys("^+?", "w"),
    "│": "|",
    "//": "#",
    "/*": "#",
    "+=": "+",
    "~~": "N",
}

LETTERS = {
    **dict.fromkeys(SIZE_OF, "Z"),
    **{word: letter for letter, words in _WORDS_BY_LETTER.items() for word in words.split()},
    **_MARKS,
}
