#!/usr/bin/env python3
"""Tests `estimate` backwards, on one thread.

It solves a problem once to learn its cost. Then it solves it again, and stops to estimate at a
hundredth, a tenth and half of that. The truth is what the search still took after each stop.

The problems are those of compare.py, or first solutions: starts after a campaign of the smaller
ones, with a model that began blank, and with none of the shipped costs.
"""

import argparse
import shutil
import statistics
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from measure import STOPPED, argument_parser, measure, numbers, print_row
from problems import QUESTIONS, problem_sets

SHARES = (0.01, 0.1, 0.5)


@dataclass
class Case:
    share: float
    low: float
    middle: float
    high: float
    truth: float = 0


def try_problem(args: argparse.Namespace, question: list[str], options: list[object],
                store: Path) -> list[Case]:
    """Solves it in `store` too. Ranges are in expansions, which repeat exactly."""
    def run(command: str, db: Path, *more: object) -> dict[str, Any]:
        return measure([args.program, command, *question, "--db", db, "--json", "--outline", "none",
                        *more], accept=(0, STOPPED)).results()[-1]

    again = store.with_name("again")
    shutil.rmtree(again, ignore_errors=True)
    if store.exists():
        shutil.copytree(store, again)
    whole = run("solve", store, *options)["expansions"]
    cases: list[Case] = []
    spent = 0
    for share in SHARES:
        leg = run("solve", again, *options, "--expansion-limit", max(1, int(share * whole) - spent))
        spent += leg["expansions"]
        if "reason" not in leg:
            break
        row = run("estimate", again, "--costs", store.with_name("none.csv"))
        if row["core_hours"]:
            scale = row["expansions"] / row["core_hours"]
            cases.append(Case(share, row["low"] * scale, row["expansions"], row["high"] * scale,
                              -spent))
    spent += run("solve", again, *options)["expansions"]
    for case in cases:
        case.truth += spent
        print_row(" ".join(question), case.share, *(round(figure) for figure in (
            case.low, case.middle, case.high, case.truth)))
    return cases


def try_seed(args: argparse.Namespace, seed: int, folder: Path) -> list[Case]:
    (folder / "none.csv").touch()
    store = folder / "store"
    options: list[object] = ["--threads", 1, "--seed", seed, *args.options]
    cases = []
    if not args.spots:
        for problem in problem_sets()[args.set]:
            shutil.rmtree(store, ignore_errors=True)
            cases += try_problem(args, problem.arguments[1:], options, store)
    play = ["--misere"] if args.set == "misere" else []
    for spots in args.spots:
        blank = [*options, "--model", "blank"]
        measure([args.program, "campaign", f"1..{spots - 1}", "--db", store, "--outline", "none",
                 *play, *blank])
        cases += try_problem(args, [str(spots), *play], blank, store)
    return cases


def main() -> None:
    parser = argument_parser(__doc__)
    parser.add_argument("--set", choices=QUESTIONS, default="hard", help="default: hard")
    parser.add_argument("--spots", type=numbers, default=[],
                        help="first solutions of these starts, in the play of the set")
    args = parser.parse_args()
    print_row("problem", "share", "low", "median", "high", "truth")
    cases = []
    for seed in args.seeds:
        with tempfile.TemporaryDirectory() as folder:
            cases += try_seed(args, seed, Path(folder))
    for share in SHARES:
        if some := [case for case in cases if case.share == share]:
            print(f"at {share}: {sum(case.low <= case.truth <= case.high for case in some)} of "
                  f"{len(some)} in range; high over low is at most "
                  f"{max(case.high / case.low for case in some):.1f}; the truth is "
                  f"{statistics.median(case.truth / case.middle for case in some):.2f} times the "
                  "median")


if __name__ == "__main__":
    main()
