#!/usr/bin/env python3
"""Times a checker on a made-up proof of any size, whole or in shards. It needs `zstd`.

The proof is many copies of a small real one. Each copy's lands carry a dead land with names of its
own, so no two lines have the same subject, and every link is held apart.
"""

import argparse
import hashlib
import subprocess
import tempfile
from pathlib import Path

from measure import DEFAULT_PROGRAM, measure, numbers, print_row

SEGMENT_LINES = 40_000
NAMES = 2000  # The format has no larger number in brackets.


def dead_lands(copy: int) -> str:
    """A land for each digit of the number, and at least two."""
    digits: list[int] = []
    while copy > 0 or len(digits) < 2:
        copy, digit = divmod(copy, NAMES)
        digits.insert(0, digit)
    return "".join(f"+Z({digit})|Z({digit})" for digit in digits)


def make_proof(small: list[str], lines: int, folder: Path) -> None:
    """`small` is a certificate of format 2 in one file."""
    lemmas = "".join(line + "\n" for line in small if line.startswith("lemma "))
    given_lemmas = "".join("given " + line for line in lemmas.splitlines(keepends=True))
    facts = [line.replace(" ", "@ ", 1) + "\n" for line in small if line[0] in "012A"]
    low, high = facts[:len(facts) // 2], facts[len(facts) // 2:]
    given = ["given " + line.split(" ;")[0].rstrip() + "\n" for line in low]
    names = []

    def add_segment(text: str) -> None:
        names.append(hashlib.sha256(text.encode()).hexdigest())
        subprocess.run(["zstd", "-1qo", folder / "segments" / f"{names[-1]}.zst"],
                       input=text.encode(), check=True)

    (folder / "segments").mkdir(parents=True)
    add_segment(lemmas)
    copies, at_once = lines // len(facts), SEGMENT_LINES // len(facts)
    for first in range(0, copies, at_once):
        marks = [dead_lands(copy) for copy in range(first, min(first + at_once, copies))]
        for template, end in (("".join(low), ""), ("".join(given + high), small[1] + "\n")):
            add_segment(given_lemmas + "".join(template.replace("@", m) for m in marks) + end)
    (folder / "manifest").write_text(
        "".join(line + "\n" for line in [*small[:2], *(f"segment {name}" for name in names)]))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--program", type=Path, default=DEFAULT_PROGRAM)
    parser.add_argument("--spots", type=int, default=4, help="of the real proof; default: 4")
    parser.add_argument("--lines", type=numbers, default=[10**6, 10**7], help="a list")
    parser.add_argument("--shards", type=numbers, default=[1, 16], help="default: 1,16")
    parser.add_argument("--memory", default="1G")
    parser.add_argument("--proved", action="store_true", help="time sprouts-check-proved")
    args = parser.parse_args()
    print_row("lines", "shard", "CPU s", "megabytes")
    for lines in args.lines:
        with tempfile.TemporaryDirectory() as name:
            folder = Path(name)
            measure([args.program, "certify", args.spots, "--format", 2, "-o", folder / "small",
                     "--threads", 1, "--db", folder / "db"])
            make_proof((folder / "small").read_text().splitlines(), lines, folder / "large")
            for shards in args.shards:
                checker = f"{args.program}-check{'-proved' if args.proved else ''}"
                common = [checker, folder / "large", "--threads", 1, "--memory", args.memory]
                links = folder / f"receipts-{shards}"
                run = measure([*common, "--shard", f"1/{shards}", "--receipts", links])
                print_row(lines, f"1/{shards}", run.cpu, run.megabytes)
                if shards == 1:
                    run = measure([*common, "--combine", links])
                    print_row(lines, "combine", run.cpu, run.megabytes)


if __name__ == "__main__":
    main()
