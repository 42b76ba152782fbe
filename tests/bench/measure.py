"""Runs a program as a user would and measures it. Shared by the benchmarks of this folder."""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Container, Optional, Sequence

DEFAULT_PROGRAM = Path(__file__).resolve().parents[2] / "build" / "bin" / "sprouts"
STOPPED = 75


@dataclass
class Run:
    """One finished process. CPU time includes its children; memory is that of the largest."""

    code: int
    output: str
    wall: float
    cpu: float
    megabytes: float

    def results(self) -> list[dict[str, Any]]:
        return [json.loads(line) for line in self.output.splitlines() if line.startswith("{")]


def measure(command: Sequence[object], accept: Container[int] = (0,)) -> Run:
    """Runs a command. An exit code that is not accepted ends the benchmark."""
    words = [str(word) for word in command]
    with tempfile.TemporaryFile("w+") as output, tempfile.TemporaryFile("w+") as errors:
        start = time.perf_counter()
        try:
            process = subprocess.Popen(
                words, stdin=subprocess.DEVNULL, stdout=output, stderr=errors
            )
        except OSError as error:
            sys.exit(f"cannot run {words[0]}: {error.strerror}")
        _, status, usage = os.wait4(process.pid, 0)
        wall = time.perf_counter() - start
        process.returncode = os.waitstatus_to_exitcode(status)
        output.seek(0)
        errors.seek(0)
        if process.returncode not in accept:
            sys.exit(f"{' '.join(words)} ended with {process.returncode}:\n{errors.read()[-2000:]}")
        cpu = usage.ru_utime + usage.ru_stime
        return Run(process.returncode, output.read(), wall, cpu, usage.ru_maxrss / 1024)


def numbers(text: str) -> list[int]:
    """Reads a list such as 1,2,5..9."""
    result: list[int] = []
    for part in text.split(","):
        first, _, last = part.partition("..")
        result.extend(range(int(first), int(last or first) + 1))
    if not result:
        raise ValueError(text)
    return result


def argument_parser(description: Optional[str]) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        description=description, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--program", type=Path, default=DEFAULT_PROGRAM, help="the sprouts to time")
    parser.add_argument("--seeds", type=numbers, default=[1, 2, 3], help="default: 1,2,3")
    parser.add_argument("options", nargs="*", help="after --, further options for sprouts")
    return parser


def print_row(*cells: object) -> None:
    texts = (f"{cell:.3f}" if isinstance(cell, float) else str(cell) for cell in cells)
    print("".join(f"{text:>13}" for text in texts), flush=True)
