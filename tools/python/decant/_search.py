"""The questions that decant answers."""

import os
import warnings
from collections.abc import Callable, Generator, Sequence
from typing import Unpack

from . import _core
from ._options import (CountOptions, DrawOptions, ExploreOptions, Limits, ListOptions,
                       SolveOptions, Span, SurveyOptions)
from ._puzzle import Plan, Puzzle, State
from ._results import Count, Exploration, GaveUp, Solution, SurveyRow, fields_of

Heuristic = Callable[[State], float]


def solve(puzzle: Puzzle, *, heuristic: Heuristic | str | None = None, admissible: bool = False,
          certificate: str | os.PathLike[str] | None = None,
          **options: Unpack[SolveOptions]) -> Solution:
    """Finds an optimal plan, or proves that there is none. Raises GaveUp at a limit.

    `within` accepts a plan that costs at most that many times the optimum, or with "any", any plan.
    `width` is for the strategy "beam", and `summary` leaves out the plan. `certificate` names a
    file for a proof of the answer, which `decant-check` verifies.

    `heuristic` names a built-in one, or is your own function from a state to a cost, which guides
    "astar" or "idastar". Under your own, a plan is called optimal only if you say `admissible`.
    """
    own, name = (None, heuristic) if isinstance(heuristic, str) else (heuristic, None)
    if admissible and own is None:
        warnings.warn("admissible has no effect without a heuristic of your own", stacklevel=2)
    path = None if certificate is None else os.fsencode(certificate)
    keywords: dict[str, object] = {**options}
    if name is not None:
        keywords["heuristic"] = name
    fields = fields_of(_core.solve(puzzle._handle, (own, admissible), path, keywords), puzzle)
    fields["puzzle"] = puzzle
    return Solution(fields)


def solutions(puzzle: Puzzle, **options: Unpack[ListOptions]) -> Generator[Plan, None, None]:
    """Yields each solution as a tuple of states, shortest first unless `order` is "any".

    `optimal` and `longest` keep only those solutions. `skip` passes over the first so many, `limit`
    stops after so many, and `sample` draws so many uniformly, as fixed by `seed`.

    The search keeps only a little ahead of you, and stops when the iterator is closed or dropped.
    At a limit it raises GaveUp, after the solutions that it found.
    """
    source = _core.Solutions(puzzle._handle, options)
    try:
        while plans := source.take():
            yield from plans
        fields_of(source.result())
    finally:
        # A traceback would keep it, and its search, alive.
        del source


def count(puzzle: Puzzle, **options: Unpack[CountOptions]) -> Count:
    """Counts the solutions, or the `optimal` ones, without listing them.

    `by_length` adds the count for each length. `estimate` samples instead, with `samples` and
    `seed`.
    """
    return Count(fields_of(_core.count(puzzle._handle, options)))


def explore(puzzle: Puzzle, **options: Unpack[ExploreOptions]) -> Exploration:
    """Visits every reachable state, ignoring the goal.

    `amounts` adds the least cost of each amount that some jug can hold, and `totals` does the same
    for what the jugs can hold together.
    """
    return Exploration(fields_of(_core.explore(puzzle._handle, options)))


def survey(capacities: Sequence[Span] | str, **options: Unpack[SurveyOptions]) -> list[SurveyRow]:
    """Finds the hardest goal for each choice of capacities, given a number or range for each jug.

    `goal` is "any", "total" or "state". `top` keeps so many of the hardest, hardest first. The
    other rules are given as to Puzzle. At a limit, GaveUp has the `rows` that were finished.
    """
    line, found = _core.survey({"capacities": capacities, **options})
    rows = [SurveyRow(Puzzle.from_json(text), cost, length) for text, cost, length in found]
    try:
        fields_of(line)
    except GaveUp as stop:
        stop.rows = rows
        raise
    return rows


def merge(shards: Sequence[str]) -> Count:
    """Joins the JSON that the shards of `decant all` or `decant count` printed."""
    return Count(fields_of(_core.merge(shards)))


def draw(puzzle: Puzzle, view: str = "strip", *, plan: Sequence[Sequence[int]] | None = None,
         **options: Unpack[DrawOptions]) -> str:
    """Returns SVG for "strip" and "lattice", DOT for "graph", and HTML for "search".

    The first three show `plan`, or else an optimal one. The last shows `strategies` at work.
    """
    line, picture = _core.draw(puzzle._handle, [] if plan is None else plan,
                               {"view": view, **options})
    fields = fields_of(line)
    if not picture:
        raise ValueError(f"there is no plan to draw: {fields['message']}")
    return picture


def export(puzzle: Puzzle, format: str, **limits: Unpack[Limits]) -> dict[str, str]:
    """Returns the files of a model, by name: "pddl", "promela", "tla", "murphi" or "edges"."""
    line, files = _core.export(puzzle._handle, format, limits)
    fields_of(line)
    return files
