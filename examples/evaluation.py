#!/usr/bin/env python3
"""An evaluation, from seeded puzzles to a table and a spreadsheet.

First: pip install ./clients/python
Usage: [HANOI_URL=http://127.0.0.1:8000] [HANOI_KEY=...] examples/evaluation.py [results.csv]

The three players are scripts that stand in for models. Put your own model's call in `PLAYERS`.
"""

import json
import sys

from hanoi_client import Client

PUZZLES_PER_SIZE = 10


def as_reply(moves: list[dict]) -> str:
    listed = json.dumps([[move["disk"], move["from"], move["to"]] for move in moves])
    return f"<think>Perhaps A -> B first?</think>\nHere is my answer.\nmoves = {listed}"


# Each takes a puzzle and gives a reply. These peek at the solution, which a model would not get.
PLAYERS = {
    "careful": lambda puzzle: as_reply(puzzle["moves"]),
    "cut off": lambda puzzle: as_reply(puzzle["moves"])[:200],
    "forgetful": lambda puzzle: as_reply(puzzle["moves"][:5] + puzzle["moves"][6:]),
}


def main(spreadsheet: str = "results.csv") -> None:
    client, items = Client(), []
    for disks in (3, 5):
        drawn = client.puzzles(disks=disks, count=PUZZLES_PER_SIZE, seed=1, solution=True)
        for puzzle in drawn["items"]:
            ends = {"start": puzzle["start"], "goal": puzzle["goal"]}
            for model, play in PLAYERS.items():
                items.append({**ends, "moves": play(puzzle), "meta": {"model": model}})

    job = client.submit(
        kind="verify", extract=True, group_by=["model", "disks"], items=items
    ).wait()
    job.result.download(spreadsheet, format="csv")

    print("model      disks  answers  solved  truncated  score")
    for group in job.summary["groups"]:
        row = "{model:<9}  {disks:>5}  {items:>7}  {solved:>6}  {truncated:>9}  {score:>5.2f}"
        print(row.format(**group, **group["key"]))


if __name__ == "__main__":
    main(*sys.argv[1:])
