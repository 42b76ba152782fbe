#!/usr/bin/env python3
"""Real threads and real MPI workers against one thread, each run from an empty store.

A shape is worker ranks x threads, and one rank means no MPI. The ranks share a table, unless an
"a" after the shape keeps them apart, as if each had its own host. With more threads than cores
there is no speed-up to see, but the expansions and the CPU time show what the protocol wastes.
Times are the solver's own, so they leave out what mpirun takes to start.
"""

import argparse
import os
import shlex
import statistics
import tempfile
from collections.abc import Callable, Iterable
from typing import Any

from measure import argument_parser, measure, numbers, print_row

ALONE = "1x1"
KEYS = ("seconds", "expansions", "cpu_seconds")
AVERAGES: dict[str, Callable[[Iterable[float]], float]] = {
    "Geometric means": statistics.geometric_mean, "Medians": statistics.median}


def solve(args: argparse.Namespace, position: str, shape: str, seed: int) -> dict[str, Any]:
    workers, threads = map(int, shape.removesuffix("a").split("x"))
    apart = ["--no-shared-table"] if shape.endswith("a") else []
    launcher = [*shlex.split(args.mpirun), "-np", workers + 1] if workers > 1 else []
    with tempfile.TemporaryDirectory() as folder:
        result = measure([*launcher, args.program, "solve", "--position", position,
                          "--threads", threads, "--seed", seed, "--db", f"{folder}/db", "--json",
                          *apart, *args.options]).results()[-1]
    print_row(shape, seed, *(result[key] for key in KEYS))
    return result


def ratios(args: argparse.Namespace, position: str) -> dict[str, list[float]]:
    """For each shape, its medians over the seeds against those of one thread."""
    print(position)
    print_row("shape", "seed", *KEYS)
    runs = {shape: [solve(args, position, shape, seed) for seed in args.seeds]
            for shape in [ALONE, *args.shapes]}
    if len({result["outcome"] for results in runs.values() for result in results}) != 1:
        raise SystemExit(f"the outcomes differ for {position}")
    medians = {shape: [statistics.median(result[key] for result in results) for key in KEYS]
               for shape, results in runs.items()}
    return {shape: [ours / alone for ours, alone in zip(medians[shape], medians[ALONE])]
            for shape in args.shapes}


def main() -> None:
    parser = argument_parser(__doc__)
    parser.add_argument("--spots", type=numbers, default=[26, 27, 32], help="default: 26,27,32")
    parser.add_argument("--position", action="append", help="in place of the starts; repeatable")
    parser.add_argument("--shapes", type=lambda text: text.split(","), default=["1x2", "2x1"],
                        help="default: 1x2,2x1")
    parser.add_argument("--mpirun", default="mpirun --oversubscribe --bind-to none",
                        help="the launcher, without -np")
    args = parser.parse_args()
    if os.geteuid() == 0:
        os.environ.update(OMPI_ALLOW_RUN_AS_ROOT="1", OMPI_ALLOW_RUN_AS_ROOT_CONFIRM="1")
    problems = [ratios(args, position)
                for position in args.position or [f"0*{spots}" for spots in args.spots]]
    for name, average in AVERAGES.items():
        print(f"{name} over the problems, against one thread")
        print_row("shape", "speed-up", "expansions", "CPU time")
        for shape in args.shapes:
            seconds, expansions, cpu = map(average, zip(*(problem[shape] for problem in problems)))
            print_row(shape, 1 / seconds, expansions, cpu)


if __name__ == "__main__":
    main()
