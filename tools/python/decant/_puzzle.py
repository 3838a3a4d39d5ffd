"""A puzzle, checked when it is made."""

import functools
import json
import math
import re
import reprlib
from collections.abc import Sequence
from typing import Any

from . import _core

State = tuple[int, ...]
Plan = tuple[State, ...]


def as_list(item: Any) -> Any:
    if isinstance(item, (set, frozenset)):
        raise ValueError(f"{reprlib.repr(item)} is a set, which has no order; give a list")
    return item.tolist() if hasattr(item, "tolist") else list(item)


def to_json(value: object) -> str:
    """Takes NumPy's numbers and arrays too, and any other iterable that has an order."""
    return json.dumps(value, default=as_list)


def sorted_if_set(rules: object) -> object:
    """For rules whose order means nothing."""
    return sorted(rules, key=repr) if isinstance(rules, (set, frozenset)) else rules


class Puzzle:
    """A water-jug puzzle. The arguments are the keys of decant's puzzle JSON.

    >>> Puzzle([3, 5], moves="all", goal="any:4")
    Puzzle([3, 5], moves=['pour', 'fill', 'empty'], goal='any:4')

    Raises ValueError, with decant's message, for one that is not valid.
    """

    def __init__(self, capacities: Sequence[float | str] | str, *,
                 moves: Sequence[str] | str | None = None,
                 start: Sequence[int] | str | None = None,
                 goal: Sequence[int] | str | int | None = None,
                 forbid: Sequence[Sequence[int] | str] | None = None,
                 max_moves: int | None = None, cost: str | None = None,
                 deny: Sequence[str] | None = None) -> None:
        if isinstance(capacities, (list, tuple)):
            capacities = ["inf" if size == math.inf else size for size in capacities]
        self._handle = _core.Puzzle(to_json({
            "capacities": capacities, "moves": sorted_if_set(moves), "start": start, "goal": goal,
            "forbid": sorted_if_set(forbid), "max_moves": max_moves, "cost": cost,
            "deny": sorted_if_set(deny)}))

    @classmethod
    def from_json(cls, text: str) -> "Puzzle":
        """Reads a puzzle file, or a line of a batch, whose other keys are passed over."""
        puzzle = cls.__new__(cls)
        puzzle._handle = _core.Puzzle(text)
        return puzzle

    def to_json(self) -> str:
        """One line, without the keys that have their defaults."""
        return self._handle.json()

    def to_dict(self) -> dict[str, Any]:
        """The arguments that make this puzzle again."""
        return dict(json.loads(self.to_json()))

    # A heuristic may read the fields for every state, so each is worked out once.
    @functools.cached_property
    def _fields(self) -> dict[str, Any]:
        return self.to_dict()

    @property
    def capacities(self) -> tuple[int | str, ...]:
        """Each a number, or "inf"."""
        return tuple(self._fields["capacities"])

    @property
    def moves(self) -> tuple[str, ...]:
        """Which of "pour", "fill" and "empty" the puzzle has."""
        return tuple(self._fields.get("moves", ["pour"]))

    @property
    def goal(self) -> str | None:
        """The goal as text, whether stated or by default. A puzzle with fills may have none."""
        goal: str | None = self._fields.get("goal", None if "fill" in self.moves else "split:2")
        return goal

    @functools.cached_property
    def _target(self) -> tuple[int | None, ...] | None:
        goal = self._handle.goal()
        if not re.fullmatch(r"[\d_,]+", goal):
            return None
        return tuple(None if amount == "_" else int(amount) for amount in goal.split(","))

    @property
    def target(self) -> tuple[int | None, ...] | None:
        """For a goal such as "4,_,0", each jug's amount, or None at a blank. Otherwise None."""
        return self._target

    @property
    def forbid(self) -> tuple[str, ...]:
        """The states that may never be entered, such as "_,5"."""
        return tuple(self._fields.get("forbid", ()))

    @property
    def deny(self) -> tuple[str, ...]:
        """The moves that do not exist, such as "pour:A:B"."""
        return tuple(self._fields.get("deny", ()))

    @property
    def max_moves(self) -> int | None:
        """The most moves that a solution may have."""
        most: int | None = self._fields.get("max_moves")
        return most

    @property
    def cost(self) -> str:
        """What a plan is charged for, such as "moves", "poured" or "fill:A=2,pour=1+4/unit"."""
        return str(self._fields.get("cost", "moves"))

    @functools.cached_property
    def _space(self) -> _core.Space:
        return self._handle.space()

    @property
    def start(self) -> State:
        """The first state, whether stated or by default."""
        return self._space.start

    def is_goal(self, state: Sequence[int]) -> bool:
        """Whether the state meets the goal."""
        return self._space.is_goal(state)

    def successors(self, state: Sequence[int]) -> list[tuple[State, int]]:
        """The states one move away, in move order, each with the move's cost."""
        return self._space.successors(state)

    def prompt(self) -> str:
        """The puzzle in plain English, with how to answer so that `verify` can read it."""
        return self._handle.prompt()

    def __repr__(self) -> str:
        keys = self.to_dict()
        words = [repr(keys.pop("capacities")), *(f"{key}={keys[key]!r}" for key in keys)]
        return f"Puzzle({', '.join(words)})"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Puzzle) and self.to_json() == other.to_json()

    def __hash__(self) -> int:
        return hash(self.to_json())

    def __reduce__(self) -> tuple[object, tuple[str]]:
        return Puzzle.from_json, (self.to_json(),)
