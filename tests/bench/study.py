#!/usr/bin/env python3
"""Times the analyses that are too slow for the tests, and checks each against what is published."""

import sys
import tempfile
from typing import Any, Optional

from measure import argument_parser, measure, print_row

PUBLISHED_TREES = {2: 10, 3: 55, 4: 713, 5: 10461, 6: 150147}
SURFACES = ["plane", "torus", "2-handles", "projective", "klein", "3-crosscaps"]


def main() -> None:
    parser = argument_parser(__doc__)
    parser.add_argument("--spots", type=int, default=6, help="of the complete game, 2 to 7")
    parser.add_argument("--surface-spots", type=int, default=8, help="the last start on surfaces")
    args = parser.parse_args()

    def study(name: str, spots: int, expected: Optional[Any]) -> None:
        run = measure([args.program, "study", name, spots, "--json", *args.options])
        value = run.results()[0][name]
        shown = f"{value[0]}..{value[-1]}" if name == "lengths" else value
        print_row(name, spots, shown, run.cpu, round(run.megabytes))
        if expected is not None and value != expected:
            sys.exit(f"expected {expected}, not {value}")

    print_row("study", "spots", "result", "CPU s", "MB")
    study("trees", args.spots, PUBLISHED_TREES.get(args.spots))
    study("lengths", args.spots, list(range(2 * args.spots, 3 * args.spots)))

    print_row("surface", "winners", "CPU s")
    winners: dict[str, str] = {}
    for surface in SURFACES:
        with tempfile.TemporaryDirectory() as folder:
            runs = [measure([args.program, "solve", spots, "--surface", surface, "--db", folder,
                             "--threads", 1, "--json", *args.options])
                    for spots in range(1, args.surface_spots + 1)]
        winners[surface] = "".join(run.results()[0]["outcome"][0].upper() for run in runs)
        print_row(surface, winners[surface], sum(run.cpu for run in runs))
    if not winners["plane"] == winners["torus"] == winners["2-handles"]:
        sys.exit("an orientable surface differs from the plane")


if __name__ == "__main__":
    main()
