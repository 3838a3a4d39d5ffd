"""The types of each call's keywords. They are the command's flags, and have the same defaults.

The calls read them through decant's own table of options, to which a test holds these types.
"""

from collections.abc import Sequence
from typing import TypedDict

# A number, or a range with both ends included: 3, (2, 4) or "2-4".
Span = int | tuple[int, int] | str


class Limits(TypedDict, total=False):
    threads: int | None
    time_limit: float | str | None  # In seconds.
    memory_limit: int | str | None  # In bytes, or such as "2G".


class SearchOptions(Limits, total=False):
    strategy: str | None
    shortcuts: bool


class GuidedOptions(SearchOptions, total=False):
    heuristic: str | None


class SolveOptions(SearchOptions, total=False):
    summary: bool
    within: float | str | None  # A factor, or "any".
    width: int | None


class ListOptions(GuidedOptions, total=False):
    optimal: bool
    order: str | None
    limit: int | None
    skip: int | None
    longest: bool
    sample: int | None
    seed: int | None


class CountOptions(GuidedOptions, total=False):
    optimal: bool
    by_length: bool
    estimate: bool
    samples: int | None
    seed: int | None


class ExploreOptions(GuidedOptions, total=False):
    amounts: bool
    totals: bool


class VerifyOptions(GuidedOptions, total=False):
    expect: str | None
    answer_format: str | None
    final: bool
    strict: bool
    allow_idle: bool
    score: bool
    explain: bool


class SurveyOptions(Limits, total=False):
    goal: str | None
    top: int | None
    moves: Sequence[str] | str | None
    start: Sequence[int] | str | None
    forbid: Sequence[Sequence[int] | str] | None
    max_moves: int | None
    cost: str | None
    deny: Sequence[str] | None


class CompareOptions(Limits, total=False):
    shortcuts: bool
    optimal: bool
    by_length: bool
    within: float | str | None


class DrawOptions(GuidedOptions, total=False):
    strategies: Sequence[str] | None


class GenerateOptions(Limits, total=False):
    heuristic: str | None
    shortcuts: bool
    seed: int | None
    jugs: Span | None
    length: Span | None
    capacities: Span | None
    moves: Sequence[str] | str | None
    goal: str | None
    cost: str | None
    unsolvable: float | str | None
    walk: bool
