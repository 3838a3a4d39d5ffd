"""Results, whose attributes are the fields of decant's JSON. One that does not apply is None."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from . import _core
from ._puzzle import Puzzle, State


class GaveUp(Exception):
    """A search hit a limit. Its attributes say what it had found or proved by then."""

    best: "Solution | None" = None  # The best plan that `solve` found; see its `optimal`.
    upper_bound: int | None = None  # That plan's cost.
    unsolvable: str | None = None  # Why there is no solution, if only the certificate gave up.
    rows: "Sequence[SurveyRow]" = ()  # What `survey` had finished.
    estimate: str | None = None  # About how many solutions `count` faced, such as "6.4e138".
    reliable: bool | None = None  # If not, there are probably far more.
    by_length: dict[int, int] | None = None  # Exact, for the lengths up to `exact_up_to`.
    exact_up_to: int | None = None

    def __init__(self, message: str, reason: str, lower_bound: int = 0) -> None:
        super().__init__(message, reason, lower_bound)
        self.reason = reason  # "time", "memory", "size" or "interrupted"
        self.lower_bound = lower_bound  # No solution costs less.

    def __str__(self) -> str:
        return str(self.args[0])


def with_counts(fields: dict[str, Any]) -> dict[str, Any]:
    """JSON has counts as strings, since they outgrow its numbers."""
    for key in ("count", "standard_error", "expanded", "generated", "listed", "solutions"):
        if key in fields:
            fields[key] = parse_count(fields[key])
    return fields


def parse_count(digits: str) -> int:
    """int() refuses more than 4300 digits."""
    return int(digits) if len(digits) < 4000 else (
        parse_count(digits[:-2000]) * 10**2000 + int(digits[-2000:]))


def lengths_of(fields: dict[str, Any]) -> dict[int, int] | None:
    if "by_length" not in fields:
        return None
    return {int(length): parse_count(count) for length, count in fields["by_length"].items()}


def fields_of(line: str, puzzle: Puzzle | None = None) -> dict[str, Any]:
    """Raises for a limit or an error."""
    fields: dict[str, Any] = json.loads(line)
    status = fields.get("status")
    if status == "limit":
        stop = GaveUp(fields["message"], fields["reason"], fields.get("lower_bound", 0))
        stop.upper_bound = fields.get("upper_bound")
        stop.unsolvable = fields.get("unsolvable")
        stop.estimate, stop.reliable = fields.get("estimate"), fields.get("reliable")
        stop.by_length, stop.exact_up_to = lengths_of(fields), fields.get("exact_up_to")
        if "best" in fields:
            stop.best = Solution({"status": "solved", "optimal": False, **fields["best"],
                                  "stats": with_counts(fields["stats"]), "puzzle": puzzle})
        raise stop
    if status == "error":
        error = {"internal": RuntimeError, "output": OSError}.get(fields["reason"], ValueError)
        raise error(fields["message"])
    if "stats" in fields:
        for stage in with_counts(fields["stats"]).get("stages", ()):
            with_counts(stage)
    return fields


class Result:
    """What every result has. `stats` holds the strategy, its counters, time and memory."""

    message: str | None = None
    stats: dict[str, Any]

    def __init__(self, fields: dict[str, Any]) -> None:
        self.__dict__ = fields

    def to_dict(self) -> dict[str, Any]:
        """The fields that apply, without the measurements."""
        return {key: value for key, value in vars(self).items() if key not in ("stats", "puzzle")}

    def __eq__(self, other: object) -> bool:
        return isinstance(other, type(self)) and self.to_dict() == other.to_dict()

    def __repr__(self) -> str:
        shown = (f"{key}={value!r}" for key, value in self.to_dict().items()
                 if not isinstance(value, (list, dict)))
        return f"{type(self).__name__}({', '.join(shown)})"


class Solution(Result):
    """One plan, or proof that there is none. True if there is a plan."""

    puzzle: Puzzle
    status: str
    reason: str | None = None
    optimal: bool | None = None
    cost: int | None = None
    length: int | None = None
    lower_bound: int | None = None  # With `within`: no solution costs less.
    certified_bound: int | None = None  # The certificate's lower bound, if that is less.
    states: list[list[int]] | None = None
    moves: list[dict[str, Any]] | None = None

    def __bool__(self) -> bool:
        return self.status == "solved"

    def _repr_svg_(self) -> str | None:
        """A notebook shows the plan, unless it is too long to draw."""
        if not self.states:
            return None
        return _core.draw(self.puzzle._handle, self.states, {})[1] or None


class Count(Result):
    """How many solutions there are."""

    status: str
    reason: str | None = None
    count: int
    exact: bool = True
    by_length: dict[int, int] | None = None
    standard_error: int | None = None
    reliable: bool | None = None
    digest: str | None = None  # Only from merging lists.

    def __init__(self, fields: dict[str, Any]) -> None:
        super().__init__(with_counts(fields))
        if "by_length" in fields:
            self.by_length = lengths_of(fields)

    def __int__(self) -> int:
        return self.count


class Exploration(Result):
    """The reachable states. `layers` counts those first reached after 0, 1, 2... moves."""

    status: str
    states: int
    depth: int
    layers: list[int]
    farthest: list[int] | None = None  # A state of the last layer.
    amounts: dict[int, int] | None = None
    totals: dict[int, int] | None = None

    def __init__(self, fields: dict[str, Any]) -> None:
        super().__init__(fields)
        for table in ("amounts", "totals"):
            if table in fields:
                fields[table] = {int(amount): cost for amount, cost in fields[table].items()}


class Verdict(Result):
    """The judgement of an answer. True only if it is accepted."""

    verdict: str
    step: int | None = None
    line: int | None = None
    reading: str | None = None
    example: list[list[int]] | None = None
    legal_moves: int | None = None
    moves_left: int | None = None
    optimal_cost: int | None = None
    score: float | None = None
    explanation: list[dict[str, Any]] | None = None
    first_line: int | None = None  # With `final`, where the answer that was judged begins and ends.
    last_line: int | None = None
    listed: int | None = None  # For "incomplete": how many solutions the answer has,
    solutions: int | None = None  # how many the puzzle has, if that is cheap to count,
    missing: list[list[list[int]]] | None = None  # and the shortest few that the answer lacks.

    def __init__(self, fields: dict[str, Any]) -> None:
        super().__init__(with_counts(fields) if "listed" in fields else fields)

    def __bool__(self) -> bool:
        return self.verdict == "accepted"


@dataclass(frozen=True)
class SurveyRow:
    """A puzzle with the hardest goal for its jugs, and its optimal plan's cost and length."""

    puzzle: Puzzle
    cost: int
    length: int


@dataclass(frozen=True)
class HeuristicReport:
    """`state` is where the heuristic fails, and `message` gives the figures."""

    admissible: bool
    consistent: bool
    state: State | None
    message: str
