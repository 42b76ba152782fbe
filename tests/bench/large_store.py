#!/usr/bin/env python3
"""Shows how a run starts, and what memory it takes, on a store of synthetic records.

It needs the target bench_large_store, and some 25 bytes of disk for each record.
"""

import json
import sys
import tempfile
from pathlib import Path

from measure import STOPPED, argument_parser, measure

ENDLESS = 123  # Spots. The run ends at its time limit.


def seconds_to_first_search(program: Path, store: Path, options: list[str]) -> float:
    """From the launch until a new position is solved and the process has ended."""
    run = measure([program, "solve", 11, "--json", "--db", store, *options])
    (result,) = run.results()
    if result["outcome"] != "win" or result["expansions"] == 0:
        sys.exit(f"expected a search that finds a win, not {result}")
    return run.wall


def main() -> None:
    parser = argument_parser(__doc__)
    parser.add_argument("--records", type=int, default=100_000_000)
    parser.add_argument("--megabytes", type=int, default=1024, help="the run's --memory")
    parser.add_argument("--seconds", type=int, default=120, help="the length of the long run")
    args = parser.parse_args()
    options = ["--memory", f"{args.megabytes}M", *args.options]
    with tempfile.TemporaryDirectory() as folder:
        store = Path(folder) / "db"
        filled = measure([args.program.with_name("bench_large_store"), store, args.records])
        status = measure([args.program, "status", "--json", "--db", store])
        size = json.loads(status.output)["bytes"]
        print(f"filled: {args.records} records in {filled.wall:.1f} s, {size / 2**20:.0f} MiB")
        print(f"status: {status.wall:.2f} s, {status.megabytes:.0f} MiB")
        first = seconds_to_first_search(args.program, store, options)
        print(f"start, solve 11 and exit: {first:.2f} s")
        run = measure([args.program, "solve", ENDLESS, "--json", "--db", store,
                       "--time-limit", f"{args.seconds}s", *options], accept=(STOPPED,))
        print(f"a run of {run.wall:.0f} s: {run.results()[0]['expansions']} expansions, "
              f"{run.megabytes:.0f} MiB at most, of {args.megabytes} allowed")
    if run.megabytes > args.megabytes:
        sys.exit("the run broke its memory cap")


if __name__ == "__main__":
    main()
