# Written from tools/options/option_table.cc by the target decant_option_lists. Do not edit.
"""The types of each call's keywords. They are the command's flags, and have the same defaults."""

from collections.abc import Sequence
from typing import TypedDict

# A number, or a range with both ends included: 3, (2, 4) or "2-4".
Span = int | tuple[int, int] | str


class Limits(TypedDict, total=False):
    threads: int | None
    time_limit: float | str | None
    memory_limit: int | str | None


class SolveOptions(Limits, total=False):
    strategy: str | None
    shortcuts: bool
    summary: bool
    within: float | str | None
    width: int | None


class ListOptions(Limits, total=False):
    strategy: str | None
    heuristic: str | None
    shortcuts: bool
    optimal: bool
    longest: bool
    skip: int | None
    limit: int | None
    sample: int | None
    order: str | None
    seed: int | None


class CountOptions(Limits, total=False):
    strategy: str | None
    heuristic: str | None
    shortcuts: bool
    optimal: bool
    by_length: bool
    estimate: bool
    samples: int | None
    seed: int | None


class ExploreOptions(Limits, total=False):
    strategy: str | None
    heuristic: str | None
    shortcuts: bool
    amounts: bool
    totals: bool


class VerifyOptions(Limits, total=False):
    strategy: str | None
    heuristic: str | None
    shortcuts: bool
    expect: str | None
    answer_format: str | None
    final: bool
    strict: bool
    allow_idle: bool
    score: bool
    explain: bool


class SurveyOptions(Limits, total=False):
    moves: Sequence[str] | str | None
    start: Sequence[int] | str | None
    forbid: Sequence[Sequence[int] | str] | None
    max_moves: int | None
    cost: str | None
    deny: Sequence[str] | None
    goal: str | None
    top: int | None


class CompareOptions(Limits, total=False):
    shortcuts: bool
    within: float | str | None
    optimal: bool
    by_length: bool


class DrawOptions(Limits, total=False):
    strategy: str | None
    heuristic: str | None
    shortcuts: bool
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
