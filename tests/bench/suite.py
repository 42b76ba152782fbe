#!/usr/bin/env python3
"""Times the ten-start suite: one thread, an empty store for each start, store included.

The figure is the median, over the seeds, of the suite's total time.

  suite.py
  suite.py --peer 'other-solver {n} --seed {seed}'
  suite.py --peer 'other-solver {n} --seed {seed}' --peer-only --peer-rows peer.jsonl
  suite.py --peer-rows peer.jsonl

A peer prints "win" or "loss" for the first player; the last such word counts. With several
peers, each start is credited to the fastest. Outcomes that differ end in exit code 1.
"""

import argparse
import json
import re
import shlex
import statistics
import sys
import tempfile
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Optional

from measure import argument_parser, measure, numbers, print_row

STARTS = [12, 13, 14, 16, 17, 18, 19, 20, 22, 23]


@dataclass
class Row:
    solver: str
    n: int
    seed: int
    outcome: str
    cpu: float
    wall: float
    megabytes: float
    expansions: Optional[int] = None


def time_sprouts(args: argparse.Namespace, n: int, seed: int) -> Row:
    with tempfile.TemporaryDirectory() as folder:
        run = measure([args.program, "solve", n, "--threads", 1, "--seed", seed, "--json",
                       "--db", Path(folder) / "db", *args.options])
    result = run.results()[-1]
    return Row("sprouts", n, seed, result["outcome"], run.cpu, run.wall, run.megabytes,
               result["expansions"])


def time_peer(command: str, n: int, seed: int) -> Row:
    run = measure([word.replace("{n}", str(n)).replace("{seed}", str(seed))
                   for word in shlex.split(command)])
    words = re.findall(r"\b(win|loss)\b", run.output.lower())
    if not words:
        sys.exit(f"the peer printed neither 'win' nor 'loss' for n={n}:\n{run.output[-2000:]}")
    return Row(command, n, seed, words[-1], run.cpu, run.wall, run.megabytes)


def peer_rows(args: argparse.Namespace, n: int, seed: int) -> list[Row]:
    """The saved rows of one start, and new ones for the peers that have none yet."""
    rows: list[Row] = []
    if args.peer_rows and args.peer_rows.exists():
        saved = (Row(**json.loads(line)) for line in args.peer_rows.read_text().splitlines())
        rows = [row for row in saved if (row.n, row.seed) == (n, seed)
                and (not args.peer or row.solver in args.peer)]
    for command in args.peer:
        if all(row.solver != command for row in rows):
            rows.append(time_peer(command, n, seed))
            if args.peer_rows:
                with args.peer_rows.open("a") as file:
                    print(json.dumps(asdict(rows[-1])), file=file)
    if args.peer_rows and not rows:
        sys.exit(f"{args.peer_rows} has no row for n={n}, seed {seed}; give --peer to measure it")
    return rows


def summarise(name: str, rows: list[Row]) -> tuple[float, float]:
    """Prints and returns the medians of the seeds' total CPU and wall seconds."""
    seeds = sorted({row.seed for row in rows})
    cpu = [sum(row.cpu for row in rows if row.seed == seed) for seed in seeds]
    wall = [sum(row.wall for row in rows if row.seed == seed) for seed in seeds]
    print(f"{name}: median total {statistics.median(cpu):.3f} s CPU, "
          f"{statistics.median(wall):.3f} s wall, peak {max(row.megabytes for row in rows):.0f} MB"
          f" (CPU by seed: {', '.join(f'{total:.3f}' for total in cpu)})")
    return statistics.median(cpu), statistics.median(wall)


def parse_arguments() -> argparse.Namespace:
    parser = argument_parser(__doc__)
    parser.add_argument("--starts", type=numbers, default=STARTS, help="numbers of spots")
    parser.add_argument("--peer", action="append", default=[], metavar="COMMAND",
                        help="another solver, with {n} and {seed}; may be repeated")
    parser.add_argument("--peer-rows", type=Path, metavar="FILE",
                        help="reuse the peer's rows saved here, and add new ones")
    parser.add_argument("--peer-only", action="store_true", help="do not time sprouts")
    args = parser.parse_args()
    if args.peer_only and not (args.peer or args.peer_rows):
        parser.error("--peer-only needs --peer or --peer-rows")
    return args


def main() -> int:
    args = parse_arguments()
    ours: list[Row] = []
    theirs: list[Row] = []
    outcomes: dict[int, set[str]] = {n: set() for n in args.starts}
    print_row("solver", "seed", "n", "outcome", "CPU s", "wall s", "peak MB", "expansions")
    for seed in args.seeds:
        for n in args.starts:
            peers = peer_rows(args, n, seed)
            own = [] if args.peer_only else [time_sprouts(args, n, seed)]
            for row in own + peers:
                outcomes[n].add(row.outcome)
                print_row("sprouts" if row in own else "peer", seed, n, row.outcome, row.cpu,
                          row.wall, round(row.megabytes), row.expansions or "-")
            ours += own
            theirs += sorted(peers, key=lambda row: row.cpu)[:1]
    solvers = {"sprouts": ours, "peer": theirs}
    medians = [summarise(name, rows) for name, rows in solvers.items() if rows]
    if len(medians) == 2:
        (our_cpu, our_wall), (their_cpu, their_wall) = medians
        print(f"ratio: {their_cpu / our_cpu:.1f} in CPU time, {their_wall / our_wall:.1f} in wall")
    differing = [n for n, seen in outcomes.items() if len(seen) > 1]
    if differing:
        print(f"OUTCOMES DIFFER for n in {differing}", file=sys.stderr)
    return 1 if differing else 0


if __name__ == "__main__":
    sys.exit(main())
