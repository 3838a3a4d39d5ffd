"""The questions that decant answers about one puzzle."""

from collections.abc import Callable, Generator, Sequence
from typing import TypedDict, Unpack

from . import _core
from ._puzzle import Plan, Puzzle, State
from ._results import Count, Exploration, Solution, fields_of

Heuristic = Callable[[State], float]


class Limits(TypedDict, total=False):
    """Keywords that every search takes."""

    strategy: str
    threads: int
    time_limit: float  # In seconds.
    memory_limit: int  # In bytes.
    shortcuts: bool


def solve(puzzle: Puzzle, *, summary: bool = False, heuristic: Heuristic | str | None = None,
          admissible: bool = False, **limits: Unpack[Limits]) -> Solution:
    """Finds an optimal plan, or proves that there is none. Raises GaveUp at a limit.

    `heuristic` is "receivers", "sums", or your own function from a state to a cost, which guides
    "astar" or "idastar". Under your own, a plan is called optimal only if you say `admissible`.
    """
    own, name = (None, heuristic) if isinstance(heuristic, str) else (heuristic, None)
    fields = fields_of(_core.solve(puzzle._handle, own, {
        "summary": summary, "heuristic": name, "admissible": admissible, **limits}))
    fields["puzzle"] = puzzle
    return Solution(fields)


def solutions(puzzle: Puzzle, *, optimal: bool = False, order: str = "shortest",
              limit: int | None = None, **limits: Unpack[Limits]) -> Generator[Plan, None, None]:
    """Yields each solution as a tuple of states, shortest first unless `order` is "any".

    The search keeps only a little ahead of you, and stops when the iterator is closed or dropped.
    At a limit it raises GaveUp, after the solutions that it found.
    """
    source = _core.Solutions(puzzle._handle,
                             {"optimal": optimal, "order": order, "limit": limit, **limits})
    try:
        while plans := source.take():
            yield from plans
        fields_of(source.result())
    finally:
        # A traceback would keep it, and its search, alive.
        del source


def count(puzzle: Puzzle, *, optimal: bool = False, by_length: bool = False,
          estimate: bool = False, seed: int = 1, samples: int = 100,
          **limits: Unpack[Limits]) -> Count:
    """Counts the solutions without listing them, or with `estimate`, samples them."""
    return Count(fields_of(_core.count(puzzle._handle, {
        "optimal": optimal, "by_length": by_length, "estimate": estimate, "seed": seed,
        "samples": samples, **limits})))


def explore(puzzle: Puzzle, *, amounts: bool = False, **limits: Unpack[Limits]) -> Exploration:
    """Visits every reachable state. `amounts` adds the fewest moves for each amount."""
    return Exploration(fields_of(_core.explore(puzzle._handle, amounts, limits)))


def merge(shards: Sequence[str]) -> Count:
    """Joins the JSON that the shards of `decant all` or `decant count` printed."""
    return Count(fields_of(_core.merge(shards)))


def draw(puzzle: Puzzle, view: str = "strip", *, plan: Sequence[Sequence[int]] | None = None,
         strategies: Sequence[str] | None = None, **limits: Unpack[Limits]) -> str:
    """Returns SVG for "strip" and "lattice", DOT for "graph", and HTML for "search"."""
    line, picture = _core.draw(puzzle._handle,
                               {"view": view, "plan": plan, "strategies": strategies, **limits})
    fields = fields_of(line)
    if not picture:
        raise ValueError(f"there is no plan to draw: {fields['message']}")
    return picture


def export(puzzle: Puzzle, format: str) -> dict[str, str]:
    """Returns the files of a model, by name: "pddl", "promela", "tla", "murphi" or "edges"."""
    return _core.export(puzzle._handle, format)
