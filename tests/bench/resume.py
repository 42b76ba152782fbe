#!/usr/bin/env python3
"""Measures what it costs to lose nothing, on one thread.

Stops: the expansions of a solve that is stopped and resumed ten times, against one left alone.
Saving: the time to find a nimber with a store and its checkpoints, against none.
"""

import argparse
import statistics
import tempfile
from pathlib import Path

from measure import STOPPED, argument_parser, measure, print_row


def added_by_stops(args: argparse.Namespace, seed: int, folder: Path) -> float:
    solve = [args.program, "solve", args.spots, "--threads", 1, "--seed", seed, "--json",
             *args.options]
    whole = measure([*solve, "--db", folder / "whole"]).results()[-1]
    limit = ["--expansion-limit", max(1, whole["expansions"] // (args.stops + 1))]
    stops = expansions = 0
    while True:
        run = measure([*solve, "--db", folder / "legs", *(limit if stops < args.stops else [])],
                      accept=(0, STOPPED))
        expansions += run.results()[-1]["expansions"]
        if run.code == 0:
            break
        stops += 1
    if run.results()[-1]["outcome"] != whole["outcome"]:
        raise SystemExit(f"the outcomes differ for seed {seed}")
    added: float = 100 * (expansions / whole["expansions"] - 1)
    print_row(seed, whole["expansions"], stops, expansions, added)
    return added


def added_by_saving(args: argparse.Namespace, seed: int, folder: Path) -> float:
    (folder / "start").write_text(f"0*{args.spots}\n")
    nimbers = [args.program, "nimbers", folder / "start", "--threads", 1, "--seed", seed,
               *args.options]
    # The least of several alternating runs, since the difference is smaller than the noise.
    pairs = [(measure(nimbers).wall, measure([*nimbers, "--db", folder / f"db{repeat}"]).wall)
             for repeat in range(args.repeats)]
    bare, saved = (min(times) for times in zip(*pairs))
    added: float = 100 * (saved / bare - 1)
    print_row(seed, bare, saved, added)
    return added


def main() -> None:
    parser = argument_parser(__doc__)
    parser.add_argument("--spots", type=int, default=27)
    parser.add_argument("--stops", type=int, default=10)
    parser.add_argument("--repeats", type=int, default=3, help="of each timing")
    parser.add_argument("--only", choices=("stops", "saving"))
    args = parser.parse_args()
    parts = {"stops": (added_by_stops, ("left alone", "stops", "with stops")),
             "saving": (added_by_saving, ("no store s", "store s"))}
    for name in [args.only] if args.only else parts:
        added_by, columns = parts[name]
        print_row("seed", *columns, "added %")
        added = []
        for seed in args.seeds:
            with tempfile.TemporaryDirectory() as folder:
                added.append(added_by(args, seed, Path(folder)))
        print(f"{name}: median {statistics.median(added):+.1f}%\n")


if __name__ == "__main__":
    main()
