"""Chat replies that give known moves in stages, with all that a writer puts around them."""

from itertools import count, pairwise

from tests.support.printed_answers import shortest

FORMS = [
    "Move disk {d} from {a} to {b}",
    "Move disk {d} from peg {a} to peg {b}.",
    "Disk {d}: {a} → {b}",
    "{a} → {b}",
    "{a} -> {b} (disk {d})",
    "Move the top disk from {a} to {b}",
    "**Disk {d}** from {a} to {b}",
    "[{d}, {a}, {b}]",
    "Mueve el disco {d} de {a} a {b}",
]
OPENINGS = [
    "",
    "Sure! Here is how to solve it.",
    "To move {disks} disks from {A} to {C}, we use {B} as a spare peg.",
    "# Tower of Hanoi\n\nThe answer takes 2^{disks} - 1 = {total} moves.",
    "The strategy is:\n1. Move the top {smaller} disks from {A} to {B}.\n"
    "2. Move disk {disks} from {A} to {C}.\n3. Move the {smaller} disks from {B} to {C}."
    "\n\nIn full:",
    "The idea: first get the smaller disks to {B}, then move disk {disks} from {A} to {C}, "
    "then bring the smaller disks back.",
    "Plan:\n- Move n-1 disks from source to auxiliary\n- Move the largest disk from source to "
    "target\n- Move n-1 disks from auxiliary to target",
    "We cannot move disk {disks} from {A} to {C} yet, because it is covered.",
    "Initial state: {A}=[{tower}] {B}=[] {C}=[]",
]
HEADINGS = [
    "Stage {stage}:",
    "### Phase {stage}",
    "**Part {stage}**",
    "Step {stage}: carry on with the smaller disks.",
    "Do the same again:",
    "We use the same trick again for the next disks.",
    "That is correct so far. The answer goes on:",
    "Next, try to free the larger disk.",
    "Now the way is clear.",
    "Luego:",
    "Weiter geht es so.",
    "Actually this part is the easy one.",
    "Note that {B} is only a spare here.",
    "**Step {stage}: Move {size} disks towards {C}**",
    "",
]
ANNOUNCEMENTS = [
    "**Step {stage}: Move disk {d} from {a} to {b}**",
    "### Move disk {d} from {a} to {b}",
    "Now we are free to move disk {d} from {a} to {b}:",
]
SENTENCES = [
    "Then move disk {d} from {a} to {b}.",
    "Now move disk {d} from {a} to {b}.",
    "With that done, we can move disk {d} from {a} to {b}.",
    "Disk {d} is free, so it goes from {a} to {b}.",
]
CLOSINGS = [
    "",
    "That is {total} moves.",
    "All disks are now on {C}. Let me know if you want the recursion explained!",
    "The key step was moving disk {disks} from {A} to {C}.",
    "Total: {total} moves, which is the minimum (2^{disks} - 1).",
    "To check: no larger disk ever lies on a smaller one.",
    "Final state: {A}=[] {B}=[] {C}=[{tower}]",
    "In short: move {smaller} disks from {A} to {B}, move disk {disks} from {A} to {C}, "
    "and move {smaller} disks from {B} to {C}.",
]


def with_one_wrong_move(moves, rng):
    at = rng.randrange(len(moves))
    disk, source, target = moves[at]
    spare = 3 - source - target
    wrong = rng.choice([(disk, source, spare), (disk, spare, target), (disk, target, source)])
    return [*moves[:at], wrong, *moves[at + 1 :]]


def stages_of(moves, disks, rng):
    """Cut around the largest disks, as the recursion does, or anywhere."""
    if rng.random() < 0.7:
        least = rng.choice([disks, max(2, disks - 1)])
        cuts = {n + side for n, move in enumerate(moves) if move[0] >= least for side in (0, 1)}
    else:
        cuts = set(rng.sample(range(1, len(moves)), rng.randint(1, 4)))
    return [moves[begin:end] for begin, end in pairwise(sorted({0, *cuts, len(moves)}))]


def staged_reply(rng):
    """The disks, the pegs' names, the moves that the writer means, and the reply."""
    disks, names, form = (
        rng.randint(3, 5),
        rng.choice(["ABC", "ABC", "123", "012"]),
        rng.choice(FORMS),
    )
    moves = shortest(disks)
    if rng.random() < 0.35:
        moves = with_one_wrong_move(moves, rng)
    facts = dict(zip("ABC", names, strict=True), disks=disks, smaller=disks - 1, total=len(moves))
    facts["tower"] = ", ".join(map(str, range(disks, 0, -1)))
    layout = rng.choice(["- ", "", "numbered", "renumbered", "inline", "fenced"])
    parts, numbers = [rng.choice(OPENINGS).format(**facts)], count(1)
    for stage, own in enumerate(stages_of(moves, disks, rng), 1):
        values = [{"d": d, "a": names[a], "b": names[b]} for d, a, b in own]
        lines = [form.format(**each) for each in values]
        heading = rng.choice(HEADINGS).format(stage=stage, size=max(2, disks - stage), **facts)
        if len(own) == 1 and rng.random() < 0.3 and layout != "numbered":
            parts.append(rng.choice(SENTENCES).format(**values[0]))
            continue
        if len(own) == 1 and rng.random() < 0.4:
            heading = rng.choice(ANNOUNCEMENTS).format(stage=stage, **values[0])
        if layout == "renumbered":
            numbers = count(1)
        if layout.endswith("numbered"):
            lines = [f"{next(numbers)}. {line}" for line in lines]
        elif layout == "inline":
            lines = [", ".join(line.rstrip(".") for line in lines) + "."]
        elif layout == "fenced":
            lines = ["```", *lines, "```"]
        else:
            lines = [layout + line for line in lines]
        between = (
            " " if layout == "inline" and heading.endswith(":") else rng.choice(["\n", "\n\n"])
        )
        parts.append(heading + between + "\n".join(lines))
    parts.append(rng.choice(CLOSINGS).format(**facts))
    return disks, list(names), moves, "\n\n".join(filter(None, parts))
