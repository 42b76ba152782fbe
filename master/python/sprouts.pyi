"""Solves the game of Sprouts."""

from collections.abc import Iterable, Sequence
from os import PathLike
from typing import Literal, TypedDict

from typing_extensions import TypeAlias

# An integer counts spots, and a text is always a position.
_Given: TypeAlias = Position | str | int
_Path: TypeAlias = str | PathLike[str]
_Ranges: TypeAlias = dict[str, Iterable[int] | str]
_Row: TypeAlias = dict[str, str | int | list[int] | None]

__version__: str

class Error(Exception):
    exit_code: int

class BadInput(Error, ValueError): ...

class Position:
    def __init__(self, position: _Given) -> None: ...
    @property
    def text(self) -> str: ...
    def children(self) -> list[Position]: ...
    def _repr_svg_(self) -> str: ...
    def __eq__(self, other: object) -> bool: ...
    def __hash__(self) -> int: ...

class Answer:
    @property
    def outcome(self) -> Literal["win", "loss", "unknown"]: ...
    @property
    def nimber(self) -> int | None: ...
    @property
    def not_nimbers(self) -> list[int]: ...
    @property
    def winning_move(self) -> Position | None: ...
    @property
    def reason(self) -> str | None: ...
    @property
    def expansions(self) -> int: ...
    @property
    def cpu_seconds(self) -> float: ...
    def __eq__(self, other: object) -> bool: ...
    def __hash__(self) -> int: ...

class Session:
    def __init__(
        self, db: _Path | None = ..., *, threads: int = ..., memory: str | None = ...,
        time_limit: float | None = ..., expansion_limit: int | None = ..., seed: int = ...,
        model: _Path | None = ..., outlines: Sequence[_Path] = ...,
    ) -> None: ...
    def solve(self, position: _Given, *, misere: bool = ..., nimber: bool = ...) -> Answer: ...
    def nimber(self, position: _Given) -> int: ...
    def family(
        self, pattern: str, ranges: _Ranges, *, misere: bool = ..., limit_each: float | None = ...,
    ) -> list[_Row]: ...
    def close(self) -> None: ...
    def __enter__(self) -> Session: ...
    def __exit__(self, *exception: object) -> None: ...

class _LedgerEntry(TypedDict):
    spots: int
    outcome: Literal["win", "loss"]
    expansions: int
    seconds: float
    core_seconds: float
    cpu_seconds: float
    checked: bool
    proof_nimbers: int
    proof_lines: int
    certificate_bytes: int
    certificate_sha256: str

class Store:
    def __init__(self, db: _Path) -> None: ...
    def lookup(self, position: _Given, *, misere: bool = ...) -> Answer: ...
    def ledger(self, *, misere: bool = ..., surface: str = ...) -> list[_LedgerEntry]: ...
    @property
    def facts(self) -> int: ...

def solve(
    position: _Given, *, misere: bool = ..., nimber: bool = ...,
    db: _Path | None = ..., threads: int = ..., memory: str | None = ...,
    time_limit: float | None = ..., expansion_limit: int | None = ..., seed: int = ...,
    model: _Path | None = ..., outlines: Sequence[_Path] = ...,
) -> Answer: ...
def nimber(
    position: _Given, *,
    db: _Path | None = ..., threads: int = ..., memory: str | None = ...,
    time_limit: float | None = ..., expansion_limit: int | None = ..., seed: int = ...,
    model: _Path | None = ..., outlines: Sequence[_Path] = ...,
) -> int: ...
def family(
    pattern: str, ranges: _Ranges, *, misere: bool = ..., limit_each: float | None = ...,
    db: _Path | None = ..., threads: int = ..., memory: str | None = ...,
    time_limit: float | None = ..., expansion_limit: int | None = ..., seed: int = ...,
    model: _Path | None = ..., outlines: Sequence[_Path] = ...,
) -> list[_Row]: ...
