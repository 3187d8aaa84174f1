"""The words and marks that the reader knows, each with the letter that stands for it in a sketch.

`tokens.py` explains sketches. These are their letters:

    n  a number             V  a verb of moving        F  "from", before its peg
    p  a peg's name         D  "disk"                  T  "to", before its peg
    w  an unknown word      P  "peg"                   G  "from", after its peg
    f  a filler: "the"      S  "step"                  U  "to", after its peg
    >  an arrow, rightward  Z  a size: "largest"       M  many disks: "disks"
    <  an arrow, leftward   E  "..." or "and so on"    N  a denial: "not", "wrong"

Most punctuation stands for itself; `_MARKS` has the exceptions.
"""

PEG_WORDS = "peg rod pole post tower stack pillar column needle spindle"

SIZES = {
    "smallest": "smallest small little tiny tiniest",
    "middle": "medium middle mid",
    "largest": "largest large big biggest",
    "relative": "smaller larger bigger second third next bottom",
}
NUMBER_WORDS = "one two three four five six seven eight nine ten"
RETRACTIONS = "wait oops mistake wrong incorrect instead redo restart scratch sorry revised"
QUOTATIONS = (
    "example instance e.g recap summary verify verification check note notice highlights key "
    "explanation means"
)

_WORDS_BY_LETTER = {
    # A verb of moving.
    "V": "move moves moved moving take takes taken transfer transferred put puts place placed "
    "shift carry bring go goes slide lift pick drop push pop",
    # What stands before a disk's number.
    "D": "disk disc ring plate d diskid disknumber diskno disco disque scheibe schijf dysk krążek "
    "диск кольцо 盘 盘子 盤 円盤 碟 원반 வட்டு",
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
    "N": RETRACTIONS + " not never cannot illegal invalid undo undone skip avoid refuse refused "
    "rejected pretend twice times if unless would nicht pas não не 不 ない",
    # A word that changes nothing.
    "f": "the one top topmost then and now first firstly finally lastly last after that so we i "
    "it its is was s ll will let of over directly just back id number action ok done up",
    # These two depend on their neighbours, and `tokens.py` settles them.
    "a": "a",
    "o": "on",
}
_MARKS = {
    **{mark: mark for mark in "[](){},;.:=|/-#"},
    **dict.fromkeys("、", ","),
    **dict.fromkeys("。!", "."),
    **dict.fromkeys("^+?", "w"),
    "│": "|",
    "//": "#",
    "/*": "#",
    "+=": "+",
    "~~": "N",
}

LETTERS = {
    **{word: "Z" for words in SIZES.values() for word in words.split()},
    **{word: letter for letter, words in _WORDS_BY_LETTER.items() for word in words.split()},
    **_MARKS,
}
