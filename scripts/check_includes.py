#!/usr/bin/env python3
"""Holds the layering: includes point one way, and RocksDB and MPI stay behind their folders."""

import re
import sys
from pathlib import Path
from typing import Iterator, Optional

# What each layer builds on. It may include those, and all that they may.
USES: dict[str, list[str]] = {
    "common/checker": [],
    "common/base": [],
    "common/io": ["common/base"],
    "common/host": ["common/io"],
    "common/game": ["common/host"],
    "common/facts": ["common/game"],
    "common/guide": ["common/facts"],
    "common/search": ["common/guide"],
    "common/protocol": ["common/search"],
    "common/proof": ["common/protocol"],
    "common/study": ["common/paper"],
    "common/paper": ["common/game"],
    "common/picture": ["common/paper"],
    "worker": ["common/proof"],
    "master/schedule": ["common/protocol"],
    "master/store": ["common/proof"],
    "master/certify": ["master/store"],
    "master/outline": ["master/store"],
    "master/training": ["master/store"],
    "master/run": ["master/certify", "master/schedule", "master/training", "worker"],
    "master/session": ["master/run", "common/picture"],
    "master/inspect": ["master/session"],
    "master/query": ["master/inspect"],
    "master/split": ["master/query"],
    "master/campaign": ["master/query"],
    "master/bundle": ["master/campaign"],
    "master/family": ["master/query"],
    "master/play": ["master/session", "common/study"],
    "master/cli": ["master/bundle", "master/family", "master/outline", "master/play",
                   "master/split"],
    "master/python": ["master/family"],
    "master/tuning": ["master/training", "common/study"],
}
LIBRARY_HOMES = {"rocksdb/": ["master/store"], "mpi.h": ["common/protocol"],
                 "pybind11/": ["master/python"]}
INCLUDE = re.compile(r'\s*#\s*include\s*([<"])([^>"]+)')


def layer_of(path: str) -> Optional[str]:
    return next((name for name in USES if path.startswith(name + "/")), None)


def may_include(layer: str, target: str) -> bool:
    return layer == target or any(may_include(used, target) for used in USES[layer])


def fault_of(layer: str, included: str, quoted: bool) -> Optional[str]:
    for library, homes in LIBRARY_HOMES.items():
        if included.startswith(library) and layer not in homes:
            return f"only {' and '.join(homes)} may include {included}"
    if included == "fmt/core.h":
        return "since fmt 12.2, fmt/core.h lacks fmt::format: include fmt/format.h"
    target = layer_of(included)
    if ".." in included or (quoted and target is None):
        return f"{included} is not a path from the root to one of the layers"
    if target is not None and not may_include(layer, target):
        return f"{layer} may not include {included}"
    return None


def faults(root: Path) -> Iterator[str]:
    # A source and its header count as one.
    includes: set[tuple[str, str]] = set()
    for folder in ("common", "master", "worker"):
        for file in sorted((root / folder).rglob("*")):
            if file.suffix not in (".h", ".cpp"):
                continue
            path = file.relative_to(root).as_posix()
            layer = layer_of(path)
            if layer is None:
                yield f"{path}: belongs to no layer"
                continue
            for number, line in enumerate(file.read_text().splitlines(), 1):
                match = INCLUDE.match(line)
                fault = match and fault_of(layer, match[2], match[1] == '"')
                if fault:
                    yield f"{path}:{number}: {fault}"
                if match:
                    includes.add((path.rpartition(".")[0], match[2].rpartition(".")[0]))
    yield from (f"{one} and {other} include each other" for one, other in sorted(includes)
                if one < other and (other, one) in includes)


if __name__ == "__main__":
    found = list(faults(Path(sys.argv[1]) if sys.argv[1:] else Path(__file__).resolve().parents[1]))
    sys.exit("\n".join(found) or 0)
