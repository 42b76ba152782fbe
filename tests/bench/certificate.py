#!/usr/bin/env python3
"""Times `certify` from an empty store, solve included, and `sprouts-check` on its certificate."""

import statistics
import tempfile
from pathlib import Path

from measure import argument_parser, measure, print_row


def count_nimbers(certificate: Path) -> int:
    """The line of an exact fact begins POSITION NIMBER, and every position has a digit or a `|`."""
    with certificate.open() as file:
        rows = (line.split()[:2] for line in file if not line.startswith("#"))
        return sum(len(row) == 2 and row[1].isdigit() and any(c in "012|" for c in row[0])
                   for row in rows)


def main() -> None:
    parser = argument_parser(__doc__)
    parser.add_argument("--spots", type=int, default=21)
    args = parser.parse_args()
    print_row("seed", "certify s", "check s", "total wall s", "total CPU s", "nimbers", "bytes")
    totals = []
    for seed in args.seeds:
        with tempfile.TemporaryDirectory() as folder:
            proof = Path(folder) / "proof"
            made = measure([args.program, "certify", args.spots, "-o", proof, "--seed", seed,
                            "--db", Path(folder) / "db", *args.options])
            checked = measure([f"{args.program}-check", proof])
            totals.append(made.wall + checked.wall)
            print_row(seed, made.wall, checked.wall, totals[-1], made.cpu + checked.cpu,
                      count_nimbers(proof), proof.stat().st_size)
    print(f"median: {statistics.median(totals):.2f} s to certify and check {args.spots} spots")


if __name__ == "__main__":
    main()
