#!/usr/bin/env python3
"""Real speed-up on two cores: two threads, and two MPI workers, against one thread.

Times are the solver's own, so they leave out the half second that mpirun takes to start.
"""

import os
import shlex
import tempfile

from measure import argument_parser, measure, numbers, print_row


def main() -> None:
    parser = argument_parser(__doc__)
    parser.add_argument("--spots", type=numbers, default=[26, 27, 32], help="default: 26,27,32")
    parser.add_argument("--mpirun", default="mpirun --oversubscribe --bind-to none",
                        help="the launcher, without -np")
    args = parser.parse_args()
    if os.geteuid() == 0:
        os.environ.update(OMPI_ALLOW_RUN_AS_ROOT="1", OMPI_ALLOW_RUN_AS_ROOT_CONFIRM="1")
    shapes: dict[str, tuple[list[str], int]] = {
        "1 thread": ([], 1),
        "2 threads": ([], 2),
        "2 workers": ([*shlex.split(args.mpirun), "-np", "3"], 1),
    }
    seconds = dict.fromkeys(shapes, 0.0)
    expansions = dict.fromkeys(shapes, 0)
    print_row("spots", "seed", *shapes)
    for spots in args.spots:
        for seed in args.seeds:
            results = []
            for name, (launcher, threads) in shapes.items():
                with tempfile.TemporaryDirectory() as folder:
                    result = measure([*launcher, args.program, "solve", spots, "--threads", threads,
                                      "--seed", seed, "--db", f"{folder}/db", "--json",
                                      *args.options]).results()[-1]
                seconds[name] += result["seconds"]
                expansions[name] += result["expansions"]
                results.append(result)
            if len({result["outcome"] for result in results}) != 1:
                raise SystemExit(f"the outcomes differ for {spots} spots and seed {seed}")
            print_row(spots, seed, *(float(result["seconds"]) for result in results))
    print_row("total", "", *seconds.values())
    print_row("work", "", *(count / expansions["1 thread"] for count in expansions.values()))
    print_row("speed-up", "", *(seconds["1 thread"] / total for total in seconds.values()))


if __name__ == "__main__":
    main()
