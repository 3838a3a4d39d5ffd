"""Comparing strategies, your own among them."""

import json
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, Unpack

from . import _core
from ._puzzle import Puzzle
from ._results import HeuristicReport, fields_of, with_counts
from ._search import Heuristic, Limits

Space = _core.Space
Strategy = Callable[[Space], Iterable[Sequence[int]] | None]


def strategies() -> dict[str, str]:
    """The name and summary of each built-in strategy."""
    return dict(_core.strategies())


def compare(puzzles: Puzzle | Iterable[Puzzle], strategies: Sequence[str] | None = None, *,
            job: str = "solve", optimal: bool = False, heuristic: Heuristic | None = None,
            admissible: bool = False, own: Mapping[str, Strategy] | None = None,
            **limits: Unpack[Limits]) -> list[dict[str, Any]]:
    """Returns a row for each puzzle and strategy, as `pandas.DataFrame` takes them.

    The limits apply to each run, and one that hits them has the status "limit". "astar:own" uses
    `heuristic`. Each of `own` takes a Space and returns a plan's states, or None; its plan is
    replayed. `agree` is false in a puzzle's rows if their answers cannot all be right.
    """
    def listed(search: Strategy) -> Strategy:
        return lambda space: list(search(space) or ())

    rows = []
    for number, puzzle in enumerate([puzzles] if isinstance(puzzles, Puzzle) else puzzles, 1):
        line, agree, trials = _core.compare(
            puzzle._handle, heuristic,
            {name: listed(search) for name, search in (own or {}).items()},
            {"job": job, "strategies": strategies, "optimal": optimal, "admissible": admissible,
             **limits})
        fields_of(line)
        rows += [{"id": number, **with_counts(json.loads(trial)), "agree": agree}
                 for trial in trials]
    return rows


def check_heuristic(puzzle: Puzzle, heuristic: Heuristic,
                    **limits: Unpack[Limits]) -> HeuristicReport:
    """Holds a heuristic to the exact cost from every reachable state."""
    line, admissible, consistent, state, message = _core.check_heuristic(
        puzzle._handle, heuristic, limits)
    fields_of(line)
    return HeuristicReport(admissible, consistent, state or None, message)
