"""Comparing strategies, your own among them."""

import json
import re
import warnings
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from typing import Any, Unpack

from . import _core
from ._options import CompareOptions, Limits
from ._puzzle import Puzzle
from ._results import HeuristicReport, fields_of, with_counts
from ._search import Heuristic

Space = _core.Space
Strategy = Callable[[Space], Iterable[Sequence[int]] | None]
HeuristicMaker = Callable[[Puzzle], Heuristic]
Puzzles = Puzzle | Iterable[Puzzle] | Mapping[Any, Puzzle]

# The columns of `decant compare --csv`, and then those that only Python's rows have.
COLUMNS = (*_core.CSV_HEADER.strip().split(","), "message", "agree")


def strategies() -> dict[str, str]:
    """The name and summary of each built-in strategy."""
    return {name: summary for name, summary, _ in _core.strategies()}


def with_own_heuristics(chosen: Sequence[str] | str | None,
                        heuristics: Collection[str]) -> list[str] | None:
    """Adds "astar:NAME" for each heuristic that no chosen strategy uses."""
    if chosen is None and not heuristics:
        return None
    names = ([name for name, _, solves in _core.strategies() if solves] if chosen is None
             else chosen.split(",") if isinstance(chosen, str) else list(chosen))
    used = set(map(_core.heuristic_of, names))
    return names + [f"astar:{name}" for name in heuristics if name not in used]


def check_names(heuristics: Collection[str], admissible: Collection[str]) -> None:
    for name in heuristics:
        if not re.fullmatch(r"[a-z][a-z0-9_-]*", name) or name == "any":
            raise ValueError(f"heuristics: {name!r} cannot be part of a strategy's name; use "
                             "lower-case letters, digits, _ and -, starting with a letter")
    for name in admissible:
        if name not in heuristics:
            raise ValueError(f"admissible: {name!r} is not one of your heuristics")


def with_ids(puzzles: Puzzles) -> Iterable[tuple[object, Puzzle]]:
    if isinstance(puzzles, Mapping):
        return puzzles.items()
    return enumerate([puzzles] if isinstance(puzzles, Puzzle) else puzzles, 1)


def compare(puzzles: Puzzles, strategies: Sequence[str] | None = None, *, job: str = "solve",
            heuristic: Heuristic | str | None = None,
            heuristics: Mapping[str, HeuristicMaker] | None = None,
            admissible: bool | Collection[str] = False, own: Mapping[str, Strategy] | None = None,
            **options: Unpack[CompareOptions]) -> list[dict[str, Any]]:
    """Returns a row for each puzzle and strategy, with the columns of `decant compare --csv`.

    The puzzles' ids count from 1, or are the keys of a mapping. The limits apply to each run, and
    one that hits them has the status "limit". `agree` is false in a puzzle's rows if their answers
    cannot all be right.

    Each of `heuristics` takes a Puzzle and returns a heuristic for it. It runs as "astar:NAME",
    unless `strategies` uses it in another way, such as "idastar:NAME". A single `heuristic` that
    needs no puzzle has the name "own". `admissible` is true for all of them, or lists their names.

    Each of `own` takes a Space and returns a plan's states, or None. Its plan is replayed.
    """
    def listed(search: Strategy) -> Strategy:
        return lambda space: list(search(space) or ())

    makers = dict(heuristics or {})
    if callable(heuristic):
        single: Heuristic = heuristic
        makers["own"] = lambda puzzle: single
    trusted = (makers if admissible else ()) if isinstance(admissible, int) else (
        [admissible] if isinstance(admissible, str) else admissible)
    check_names(makers, trusted)
    if admissible and not makers:
        warnings.warn("admissible has no effect without a heuristic of your own", stacklevel=2)
    searches = {name: listed(search) for name, search in (own or {}).items()}
    keywords: dict[str, object] = {
        "job": job, "strategies": with_own_heuristics(strategies, makers),
        "heuristic": None if callable(heuristic) else heuristic, **options}

    rows = []
    for name, puzzle in with_ids(puzzles):
        made = {key: (make(puzzle), key in trusted) for key, make in makers.items()}
        for key, (function, _) in made.items():
            if not callable(function):
                raise ValueError(f"heuristics: {key!r} must take a puzzle and return a function")
        line, agree, trials = _core.compare(puzzle._handle, made, searches, keywords)
        fields_of(line)
        for trial in map(json.loads, trials):
            row = {**with_counts(trial), "id": name, "puzzle": puzzle.to_json(), "agree": agree}
            rows.append({column: row.get(column) for column in COLUMNS})
    return rows


def check_heuristic(puzzle: Puzzle, heuristic: Heuristic,
                    **limits: Unpack[Limits]) -> HeuristicReport:
    """Holds a heuristic to the exact cost from every reachable state."""
    line, admissible, consistent, state, message = _core.check_heuristic(
        puzzle._handle, heuristic, limits)
    fields_of(line)
    return HeuristicReport(admissible, consistent, state or None, message)
