"""`make chaos`: a long seeded run of faults against one service."""

import argparse
from collections import defaultdict
from random import Random
from statistics import median

from tests.faults.faults import FAULTS, RESUME_SECONDS, survive
from tests.faults.workload import check_no_finished_chunk_was_computed_again
from tests.support.stack import Stack


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1883)
    parser.add_argument("--rounds", type=int, default=17, help="how often each fault strikes")
    parser.add_argument("--lease", type=int, default=3, help="HANOI_LEASE_SECONDS")
    options = parser.parse_args()
    rng, times, jobs = Random(options.seed), defaultdict(list), 0
    faults = FAULTS * options.rounds
    rng.shuffle(faults)
    with Stack(relayed=True, log_level="debug", lease_seconds=options.lease) as stack:
        for number, fault in enumerate(faults, 1):
            count, seconds = survive(stack, fault, rng)
            jobs += count
            times[fault.__name__.replace("_", " ")].append(seconds)
            print(f"{number}/{len(faults)} {fault.__name__}: {seconds:.1f} s", flush=True)
        check_no_finished_chunk_was_computed_again(stack)
    print(
        f"\n{len(faults)} faults; all {jobs} jobs succeeded with the right bytes and one event.\n"
    )
    print("| fault | times | seconds until every job had ended: median | most |")
    print("| --- | --- | --- | --- |")
    for name, seconds in sorted(times.items()):
        print(f"| {name} | {len(seconds)} | {median(seconds):.1f} | {max(seconds):.1f} |")
    if max(map(max, times.values())) > RESUME_SECONDS:
        raise SystemExit(f"Some jobs took more than {RESUME_SECONDS} s to recover.")


if __name__ == "__main__":
    main()
