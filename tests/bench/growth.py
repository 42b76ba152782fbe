#!/usr/bin/env python3
"""Times large solves on one thread, each from an empty store, and shows how the cost grows.

  growth.py                          all n up to 21, 27, 33 and 39
  growth.py --up-to 38 -- --memory 2G
  growth.py --single 47 --seeds 1    n=47 alone
"""

import argparse
import statistics
import tempfile
from pathlib import Path

from measure import argument_parser, measure, numbers, print_row


def median_cpu(args: argparse.Namespace, command: str, target: str) -> float:
    seconds = []
    for seed in args.seeds:
        with tempfile.TemporaryDirectory() as folder:
            run = measure([args.program, command, target, "--threads", 1, "--seed", seed, "--json",
                           "--db", Path(folder) / "db", *args.options])
        results = [result for result in run.results() if "outcome" in result]
        print_row(target, seed, run.cpu, run.wall, round(run.megabytes),
                  sum(result["expansions"] for result in results), results[-1]["facts"],
                  results[-1]["outcome"])
        seconds.append(run.cpu)
    return statistics.median(seconds)


def main() -> None:
    parser = argument_parser(__doc__)
    choice = parser.add_mutually_exclusive_group()
    choice.add_argument("--up-to", type=numbers, default=[21, 27, 33, 39], metavar="LIST")
    choice.add_argument("--single", type=numbers, metavar="LIST")
    args = parser.parse_args()
    command = "solve" if args.single else "campaign"
    targets = [str(n) for n in args.single] if args.single else [f"1..{n}" for n in args.up_to]

    print_row("n", "seed", "CPU s", "wall s", "peak MB", "expansions", "facts", "last outcome")
    medians = [median_cpu(args, command, target) for target in targets]
    print()
    print_row("n", "median CPU s", "growth")
    for step, target in enumerate(targets):
        print_row(target, medians[step], medians[step] / medians[step - 1] if step else "-")
    if len(medians) > 1:
        print(f"mean growth a step: {(medians[-1] / medians[0]) ** (1 / (len(medians) - 1)):.2f}")


if __name__ == "__main__":
    main()
