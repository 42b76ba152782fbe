#!/usr/bin/env python3
"""Compares two builds, or two settings, on the same problems and seeds.

  compare.py 'old/sprouts' 'build/bin/sprouts' --quick
  compare.py 'sprouts --no-learning' 'sprouts --learning' --sets hard --seeds 1,2
  compare.py 'sprouts' 'sprouts --threads 2' --sets large

Each side is a program with any options. It gets one thread, no learning, no outline and an empty
store, unless its options say otherwise. The two take turns, so that a drift in the machine's speed
hits both.

For each set it prints how many times less the second side takes, as a geometric mean over the
pairs of runs, with an interval that holds 95 times in 100. A run that reaches --limit counts at
what it had spent, so a side with open runs is flattered. Answers that differ from each other, or
from those on record, end in exit code 1.
"""

import argparse
import functools
import json
import math
import random
import shlex
import statistics
import sys
import tempfile
from collections import Counter
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Callable, Optional

from measure import STOPPED, measure, numbers
from problems import Problem, problem_sets, value_of

USUAL_SETS = "hard,large,suite,misere,misere-starts,45"
QUICK_SETS = "hard,large,suite,misere"
QUICK_PROBLEMS = 15
RESAMPLES = 2000


@dataclass
class Row:
    side: str
    problem: str
    seed: int
    value: str
    cpu: float
    wall: float
    expansions: int
    counters: dict[str, int]


@functools.cache
def knows_outlines(program: str) -> bool:
    return "--outline" in measure([program, "solve", "--help"]).output


def without_outlines(program: str, options: list[str]) -> list[str]:
    return ["--outline", "none"] if knows_outlines(program) and "--outline" not in options else []


def run_once(side: str, problem: Problem, seed: int, limit: int) -> Row:
    program, *options = shlex.split(side)
    with tempfile.TemporaryDirectory() as folder:
        common = ["--threads", 1, "--no-learning", "--seed", seed, "--json",
                  "--db", Path(folder) / "db", *without_outlines(program, options), *options]
        if problem.before:
            measure([program, *problem.before, *common])
        run = measure([program, *problem.arguments, *common, "--expansion-limit", limit],
                      accept=(0, STOPPED))
    results = [result for result in run.results() if "outcome" in result]
    counters: Counter[str] = Counter()
    for result in results:
        counters.update(result["counters"])
    return Row(side, problem.name, seed, value_of(results[-1], problem.kind), run.cpu, run.wall,
               sum(result["expansions"] for result in results), dict(counters))


def ratio(pairs: list[tuple[Row, Row]], cost: Callable[[Row], float]) -> str:
    """Seeds of one problem are alike, so it resamples problems where there are several."""
    several = len({first.problem for first, _ in pairs}) > 1
    groups: dict[object, list[float]] = {}
    for first, second in pairs:
        groups.setdefault(first.problem if several else first.seed, []).append(
            math.log(max(cost(first), 1e-3) / max(cost(second), 1e-3)))
    logs = [statistics.fmean(group) for group in groups.values()]
    mean = f"{math.exp(statistics.fmean(logs)):.2f}"
    if len(logs) < 3:
        return f"{mean} (too few for an interval)"
    dice = random.Random(0)
    means = [statistics.fmean(dice.choices(logs, k=len(logs))) for _ in range(RESAMPLES)]
    low, *_, high = statistics.quantiles(means, n=40)
    return f"{mean} ({math.exp(low):.2f} to {math.exp(high):.2f})"


def print_shares(rows: list[Row], measure_name: str) -> None:
    prefix = f"expansions_at_{measure_name}_"
    total: Counter[int] = Counter()
    for row in rows:
        total.update({int(name.removeprefix(prefix)): count
                      for name, count in row.counters.items() if name.startswith(prefix)})
    if total.total():
        print(f"    by {measure_name}:", ", ".join(
            f"{least}: {count / total.total():.0%}"
            for least, count in sorted(total.items()) if 200 * count > total.total()))


def summarise(name: str, pairs: list[tuple[Row, Row]]) -> None:
    print(f"{name}, {len(pairs)} pairs. The second side takes this many times less:")
    print("  CPU time    ", ratio(pairs, lambda row: row.cpu))
    print("  wall time   ", ratio(pairs, lambda row: row.wall))
    print("  expansions  ", ratio(pairs, lambda row: row.expansions))
    for index, label in enumerate(("first", "second")):
        rows = [pair[index] for pair in pairs]
        print(f"  {label}: {sum(row.cpu for row in rows):.1f} s of CPU, "
              f"{sum(row.expansions for row in rows):,} expansions, "
              f"{sum(row.value == '?' for row in rows)} left open")
        print_shares(rows, "heap")
        print_shares(rows, "lives")
    sys.stdout.flush()


class Runner:
    """Runs a side on a problem, unless the file of rows has that run already."""

    def __init__(self, file: Optional[Path], limit: int) -> None:
        self.file = file
        self.limit = limit
        lines = file.read_text().splitlines() if file and file.exists() else []
        rows = (Row(**json.loads(line)) for line in lines)
        self.saved = {(row.side, row.problem, row.seed): row for row in rows}

    def row(self, side: str, problem: Problem, seed: int) -> Row:
        if saved := self.saved.get((side, problem.name, seed)):
            return saved
        row = run_once(side, problem, seed, self.limit)
        if self.file:
            with self.file.open("a") as file:
                print(json.dumps(asdict(row)), file=file)
        return row


def main() -> int:
    sets = problem_sets()
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("first")
    parser.add_argument("second")
    parser.add_argument("--sets", help=f"some of {','.join(sets)}; default: {USUAL_SETS}")
    parser.add_argument("--quick", action="store_true",
                        help=f"the {QUICK_PROBLEMS} cheapest problems of {QUICK_SETS}")
    parser.add_argument("--seeds", type=numbers, default=[1], help="default: 1")
    parser.add_argument("--limit", type=int, default=30_000_000, help="expansions for one run")
    parser.add_argument("--rows", type=Path, metavar="FILE",
                        help="keep each run here, and do not repeat those that it has")
    args = parser.parse_args()
    names = (args.sets or (QUICK_SETS if args.quick else USUAL_SETS)).split(",")
    if unknown := set(names) - set(sets):
        parser.error(f"no set is called {', '.join(sorted(unknown))}")

    runner = Runner(args.rows, args.limit)
    wrong = False
    for name in names:
        problems = sorted(sets[name], key=lambda problem: problem.expansions)
        pairs = []
        for problem in problems[:QUICK_PROBLEMS if args.quick else None]:
            for seed in args.seeds:
                first = runner.row(args.first, problem, seed)
                second = runner.row(args.second, problem, seed)
                pairs.append((first, second))
                if len({first.value, second.value, problem.value} - {"?", None}) > 1:
                    print(f"ANSWERS DIFFER for {problem.name}: {first.value}, {second.value}, "
                          f"and {problem.value or 'none'} on record", file=sys.stderr)
                    wrong = True
        summarise(name, pairs)
    return 1 if wrong else 0


if __name__ == "__main__":
    sys.exit(main())
