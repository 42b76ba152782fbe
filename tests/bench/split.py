#!/usr/bin/env python3
"""Measures what sharing a target between sites costs, in expansions on one thread.

All start from one backup, which is made after a share of the search. The whole is what one site
needs from there. The sites' total includes the search that ends the target after the merge.
"""

import argparse
import shutil
import statistics
import tempfile
from pathlib import Path

from measure import STOPPED, argument_parser, measure, print_row


# A part that rests on a wrong guess may have no end in sight. It counts at this.
MOST_WHOLES = 3


def try_target(args: argparse.Namespace, target: str, seed: int,
               folder: Path) -> tuple[float, float]:
    def solve(db: str, *words: object) -> int:
        if not (folder / db).exists() and (folder / "backup").exists():
            shutil.copytree(folder / "backup", folder / db)
        run = measure([args.program, "solve", *words, "--db", folder / db, "--threads", 1,
                       "--seed", seed, "--json", *args.options], accept=(0, STOPPED))
        return sum(result["expansions"] for result in run.results())

    if args.store:
        shutil.copytree(args.store, folder / "backup")
    alone = solve("alone", target)
    before = solve("backup", target, "--expansion-limit", int(alone * args.before) + 1)
    whole = solve("whole", target) if args.before > 0 else alone
    measure([args.program, "split", target, "--parts", args.parts, "-o", folder / "part",
             "--db", folder / "backup"])
    limit = ["--expansion-limit", MOST_WHOLES * whole]
    sites = [solve(f"site{k}", "--list", folder / f"part{k}.txt", *limit)
             for k in range(1, args.parts + 1)]
    for k in range(2, args.parts + 1):
        measure([args.program, "db", "merge", folder / f"site{k}", "--db", folder / "site1"])
    last = solve("site1", target, *limit)
    print_row(target, seed, before, whole, *(site / whole for site in sites), last / whole,
              (sum(sites) + last) / whole)
    return (sum(sites) + last) / whole, max(sites) / whole


def main() -> None:
    parser = argument_parser(__doc__)
    parser.add_argument("--targets", nargs="+", default=["0*19.1a1a"], help="default: 0*19.1a1a")
    parser.add_argument("--parts", type=int, default=2, help="default: 2")
    parser.add_argument("--before", type=float, default=0.25,
                        help="the share of the search before the backup (default: 0.25)")
    parser.add_argument("--store", type=Path, help="one at rest, to copy and start from")
    args = parser.parse_args()
    print_row("target", "seed", "before", "whole", *(f"site {k + 1}" for k in range(args.parts)),
              "after merge", "together")
    shares = []
    for target in args.targets:
        for seed in args.seeds:
            with tempfile.TemporaryDirectory() as folder:
                shares.append(try_target(args, target, seed, Path(folder)))
    together, busiest = (statistics.median(column) for column in zip(*shares))
    print(f"medians: {together:.2f} together, and {busiest:.2f} for the busiest site")


if __name__ == "__main__":
    main()
