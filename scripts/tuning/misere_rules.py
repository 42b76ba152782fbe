#!/usr/bin/env python3
"""Keeps those of the plane's rules that sprouts-check proves for misère play.

    scripts/tuning/misere_rules.py build/bin/sprouts-check
"""

import argparse
import re
import subprocess
import tempfile
from pathlib import Path

GAME = Path(__file__).resolve().parents[2] / "common" / "game"
HEADER = "// Written by scripts/tuning/misere_rules.py from the plane's rules.\n"


def is_candidate(rule: str) -> bool:
    """Only heaps of one add up in misère play, and whole lands are left to their stand-ins."""
    left = rule.split(" = ")[0]
    has_connector = any(left.count(capital) == 1 for capital in re.findall("[A-Y]", left))
    return has_connector and (" + *" not in rule or rule.endswith(" + *1"))


def holds(rule: str, checker: str, certificate: Path) -> bool:
    lemma = rule.replace(" + *1", "+1")
    certificate.write_text(f"sprouts-certificate 1\nclaim ! misere win\nlemma {lemma}\n")
    run = subprocess.run([checker, certificate], capture_output=True, text=True, check=False)
    if run.returncode not in (0, 1):
        raise SystemExit(f"{rule}: {run.stderr}")
    return run.returncode == 0


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checker", help="the path of sprouts-check")
    checker = parser.parse_args().checker
    rules = re.findall(r'^"(.*)",$', (GAME / "plane" / "rules.inc").read_text(), re.MULTILINE)
    with tempfile.TemporaryDirectory() as folder:
        certificate = Path(folder) / "rule.cert"
        kept = [rule for rule in rules if is_candidate(rule) and holds(rule, checker, certificate)]
    (GAME / "misere" / "rules.inc").write_text(HEADER + "".join(f'"{rule}",\n' for rule in kept))
    print(f"kept {len(kept)} of {len(rules)} rules")


if __name__ == "__main__":
    main()
