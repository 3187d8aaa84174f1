"""`make fuzz`: post mutated answers, listings and bodies for some minutes; none may get a 500."""

import argparse
import json
import time
from collections import Counter
from random import Random

from tests.core.test_reading import FORMS, LINE_FORMS, LIST, TAMIL, WORDS, written
from tests.support.stack import Stack

_LABELS = [
    "",
    "",
    "1,2,3",
    "0,1,2",
    "அ,ஆ,இ",
    "to,from,move",
    '",[,#',
    "A,AA,AAA",
    "\u200b,*,`",
    "_,*,`",
]
_TEMPLATES = ["", "", "", "", TAMIL, "{from}{to}", "{disk} {from} {to}", ". {to}.{size}{from};"]
_ODD = [
    "\x00",
    "\ufeff",
    "\u0301",
    "\ufdfa",
    "٣",
    "²",
    "İ",
    "\\u",
    "\\ud800",
    "<answer>",
    "</answer>",
    "9" * 5000,
]
_VALUES = [None, True, -1, 1.5, 1e300, 10**400, "", "\ud800", [], {}, [[]], {"from": {}, "to": 1}]


def mutated(text, rng):
    for _ in range(rng.randrange(5)):
        begin = rng.randint(0, len(text))
        end = min(len(text), begin + rng.randrange(12))
        piece = rng.choice(
            [rng.choice(WORDS + _ODD), "", text[begin:end], chr(rng.randrange(0xD7FF))]
        )
        text = text[:begin] + piece * rng.choice([1, 1, 1, 2, 50, 3000]) + text[end:]
    return text[:400_000]


def answer(rng):
    text = written(rng.choice(FORMS + LINE_FORMS), rng.choice(["ABC", "012"]), rng.choice("\n\n ,"))
    frames = ["{}", "{}", "```\n{}\n```", "disk,from,to\n{}", "3\n1872\n1 {}", "moves = [{}]"]
    return mutated(rng.choice(frames).format(rng.choice([text, text, LIST])), rng)


def request(rng):
    query = {"disks": rng.choice([0, 3, 3, 12]), "labels": rng.choice(_LABELS)}
    if rng.random() < 0.04:
        return "/v1/jobs", {**query, "kind": "audit"}, answer(rng).encode()
    query |= {"template": rng.choice(_TEMPLATES), "extract": rng.choice(["", "true"])}
    if rng.random() < 0.25:
        moves = [
            rng.choice([rng.choices(_VALUES, k=3), rng.choice(_VALUES), answer(rng)]) for _ in "abc"
        ]
        moves = rng.choice([moves, {"items": moves}, {"moves": rng.choice(_VALUES)}])
        body = {name: value for name, value in query.items() if value != ""} | {"moves": moves}
        return "/v1/verify", {}, json.dumps(body).encode()
    return "/v1/verify", query, answer(rng).encode(rng.choice(["utf-8", "utf-8", "utf-16"]))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=int, default=240)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    rng, statuses, slowest = Random(options.seed), Counter(), (0, "")
    with Stack() as stack:
        deadline = time.monotonic() + options.seconds
        while (began := time.monotonic()) < deadline:
            path, query, body = request(rng)
            given = {name: value for name, value in query.items() if value != ""}
            response = stack.client.post(
                path, params=given, content=body, headers={"Prefer": "wait=30"}
            )
            statuses[response.status_code] += 1
            slowest = max(slowest, (time.monotonic() - began, f"{given} {body[:120]}"))
        faults = {
            e["exception"][-600:]
            for role in ("api", "worker")
            for e in stack.log(role, level="error")
        }
    print(
        f"Statuses: {dict(statuses)}. Slowest: {slowest[0]:.2f} s for {slowest[1]}",
        *faults,
        sep="\n\n",
    )
    raise SystemExit(bool(faults) or max(statuses) >= 500)


if __name__ == "__main__":
    main()
