"""A puzzle, checked when it is made."""

import functools
import json
from collections.abc import Sequence
from typing import Any

from . import _core

State = tuple[int, ...]
Plan = tuple[State, ...]


def to_json(value: object) -> str:
    """Takes NumPy's numbers and arrays too, and any other iterable."""
    return json.dumps(value, default=lambda item: item.tolist() if hasattr(item, "tolist")
                      else list(item))


class Puzzle:
    """A water-jug puzzle. The arguments are the keys of decant's puzzle JSON.

    >>> Puzzle([3, 5], moves="all", goal="any:4")
    Puzzle([3, 5], moves=['pour', 'fill', 'empty'], goal='any:4')

    Raises ValueError, with decant's message, for one that is not valid.
    """

    def __init__(self, capacities: Sequence[int | str] | str, *,
                 moves: Sequence[str] | str | None = None,
                 start: Sequence[int] | str | None = None,
                 goal: Sequence[int] | str | int | None = None,
                 forbid: Sequence[Sequence[int] | str] | None = None,
                 max_moves: int | None = None, cost: str | None = None,
                 deny: Sequence[str] | None = None) -> None:
        self._handle = _core.Puzzle(to_json({
            "capacities": capacities, "moves": moves, "start": start, "goal": goal,
            "forbid": forbid, "max_moves": max_moves, "cost": cost, "deny": deny}))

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

    @property
    def capacities(self) -> tuple[int | str, ...]:
        """Each a number, or "inf"."""
        return tuple(self.to_dict()["capacities"])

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
