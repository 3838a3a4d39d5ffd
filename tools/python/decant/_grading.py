"""Making puzzles, and judging answers to them."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Unpack

from . import _core
from ._puzzle import Puzzle, to_json
from ._results import Solution, Verdict, fields_of
from ._search import Limits

# Text, a Solution, or anything that is a plan or a list of plans as JSON. None is "no solution".
Answer = str | bytes | Solution | Iterable[Any] | int | None
Reply = str | Sequence[Mapping[str, Any]]
Span = int | tuple[int, int]


def text_of(answer: Answer) -> bytes:
    if isinstance(answer, Solution):
        answer = answer.to_dict()
    if isinstance(answer, bytes):
        return answer
    return (answer if isinstance(answer, str) else to_json(answer)).encode(errors="replace")


def verify(puzzle: Puzzle, answer: Answer, *, expect: str = "any", answer_format: str = "auto",
           allow_idle: bool = False, score: bool = False, strict: bool = False,
           explain: bool = False, **limits: Unpack[Limits]) -> Verdict:
    """Judges an answer. `expect` is "any", "optimal", "all" or "all-optimal".

    Raises GaveUp, and gives no verdict, if decant cannot finish its own search.
    """
    return Verdict(fields_of(_core.verify(puzzle._handle, text_of(answer), {
        "expect": expect, "answer_format": answer_format, "allow_idle": allow_idle,
        "score": score, "strict": strict, "explain": explain, **limits})))


def assert_correct(puzzle: Puzzle, answer: Answer, **options: Any) -> None:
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


def rewards(completions: Sequence[Reply], puzzle: Puzzle | Sequence[Puzzle | str],
            **other_columns: object) -> list[float]:
    """Scores each reply from 0 to 1, as a reward function does.

    A reply is text, or a chat whose last message is judged. `puzzle` is one for all, or a column
    of them, each a Puzzle or its JSON. Trainers pass a data set's other columns too.
    """
    puzzles = [puzzle] * len(completions) if isinstance(puzzle, (Puzzle, str)) else puzzle
    scores = []
    for reply, asked in zip(completions, puzzles, strict=True):
        text = reply if isinstance(reply, str) else reply[-1]["content"] if reply else ""
        # A NUL would be taken for UTF-16, which is an error and no score.
        scores.append(verify(asked if isinstance(asked, Puzzle) else Puzzle.from_json(asked),
                             (text or "").replace("\0", "\ufffd"), score=True).score or 0.0)
    return scores


def generate(cases: int = 1, *, seed: int = 1, jugs: Span = 3, length: Span = 7,
             capacities: Span | None = None, moves: Sequence[str] | str | None = None,
             goal: str = "state", cost: str | None = None, unsolvable: float = 0,
             exclude: Iterable[Puzzle] = (), **limits: Unpack[Limits]) -> list[Puzzle]:
    """Makes distinct puzzles, the same as `decant generate`. A pair is a range, ends included.

    `goal` is "state", "jug", "any", "total" or "split". `unsolvable` is a share, from 0 to 1.
    """
    spans = {name: (span, span) if isinstance(span, int) else span
             for name, span in (("jugs", jugs), ("length", length), ("capacities", capacities))}
    line, puzzles = _core.generate(
        Puzzle([1], moves=moves, cost=cost)._handle, moves is not None,
        [puzzle._handle for puzzle in exclude],
        {"cases": cases, "seed": seed, "goal": goal, "unsolvable": unsolvable, **spans, **limits})
    fields_of(line)
    return list(map(Puzzle.from_json, puzzles))
