"""Making puzzles, and judging answers to them."""

from collections.abc import Iterable
from typing import Any, Unpack

from . import _core
from ._options import GenerateOptions, VerifyOptions
from ._puzzle import Puzzle, to_json
from ._results import Solution, Verdict, fields_of

# Text, a Solution, or anything that is a plan or a list of plans as JSON. None is "no solution".
Answer = str | bytes | Solution | Iterable[Any] | int | None


def text_of(answer: Answer) -> bytes:
    if isinstance(answer, Solution):
        answer = answer.to_dict()
    if isinstance(answer, bytes):
        return answer
    return (answer if isinstance(answer, str) else to_json(answer)).encode(errors="replace")


def verify(puzzle: Puzzle, answer: Answer, **options: Unpack[VerifyOptions]) -> Verdict:
    """Judges an answer. `expect` is "any" (the default), "optimal", "all" or "all-optimal".

    `answer_format`, `final`, `strict`, `allow_idle`, `score` and `explain` are as for the command.
    Raises GaveUp, and gives no verdict, if decant cannot finish its own search.
    """
    # The order matters within a plan, but not among plans.
    if isinstance(answer, (set, frozenset)) and options.get("expect") in ("all", "all-optimal"):
        answer = sorted(answer, key=repr)
    return Verdict(fields_of(_core.verify(puzzle._handle, text_of(answer), options)))


def assert_correct(puzzle: Puzzle, answer: Answer, **options: Unpack[VerifyOptions]) -> None:
    """Fails a test, with the reason and what was read, unless `verify` accepts the answer."""
    __tracebackhide__ = True  # noqa: F841 (pytest reads it)
    options["explain"] = True
    result = verify(puzzle, answer, **options)
    if result:
        return
    lines = [f"{result.verdict}: {result.message}", f"puzzle: {puzzle!r}"]
    lines += [f"line {row['line']}: {row['text']!r} = {row['read']}"
              for row in (result.explanation or [])[:40]]
    if result.example:
        lines.append(f"for example: {result.example}")
    raise AssertionError("\n".join(lines))


def generate(cases: int = 1, *, exclude: Iterable[Puzzle] = (),
             **options: Unpack[GenerateOptions]) -> list[Puzzle]:
    """Makes distinct puzzles, the same as `decant generate` does from the same `seed`.

    `jugs`, `length` and `capacities` are each a number, or a pair that is a range with its ends.
    `goal` is "state", "jug", "any", "total" or "split". `unsolvable` is a share, from 0 to 1.
    """
    line, puzzles = _core.generate([puzzle._handle for puzzle in exclude],
                                   {"cases": cases, **options})
    fields_of(line)
    return list(map(Puzzle.from_json, puzzles))
