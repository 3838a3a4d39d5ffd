"""Scores for a language model's replies, in the shapes that trainers call."""

from collections.abc import Mapping, Sequence
from typing import Any

from ._grading import verify
from ._puzzle import Puzzle, to_json
from ._results import Verdict

# Text, or a chat: messages that have a `role` and a `content`, as keys or as attributes.
Reply = str | Sequence[Any]
# A Puzzle, its JSON, or its JSON as a dict.
AnyPuzzle = Puzzle | str | Mapping[str, Any]


def field(item: object, name: str, default: object = None) -> Any:
    return item.get(name, default) if isinstance(item, Mapping) else getattr(item, name, default)


def text_of_reply(reply: Reply) -> str | None:
    """The text of the last assistant message, or None if there is no such message."""
    if isinstance(reply, str):
        return reply
    if isinstance(reply, Mapping) or any(isinstance(message, (str, int)) for message in reply):
        raise ValueError("a reply must be text or a list of messages")
    for message in reversed(reply):
        if field(message, "role", "assistant") != "assistant":
            continue
        content = field(message, "content")
        if content is None or isinstance(content, str):
            return content or ""
        # Other parts hold thinking, images or calls of tools.
        return "".join(part if isinstance(part, str) else field(part, "text") for part in content
                       if field(part, "type", "text") in ("text", "output_text"))
    return None


def puzzle_of(given: AnyPuzzle) -> Puzzle:
    if isinstance(given, Puzzle):
        return given
    return Puzzle.from_json(given if isinstance(given, str) else to_json(dict(given)))


def verdict_on(reply: Reply, puzzle: AnyPuzzle, final: bool, allow_idle: bool) -> Verdict:
    asked, text = puzzle_of(puzzle), text_of_reply(reply)
    if text is None:
        return Verdict({"verdict": "unreadable", "score": 0.0})
    # A NUL would be taken for UTF-16, which is an error and no score.
    return verify(asked, text.replace("\0", "\ufffd"), score=True, final=final,
                  allow_idle=allow_idle)


def reward(reply: Reply, puzzle: AnyPuzzle, *, final: bool = False,
           allow_idle: bool = False) -> float:
    """Scores one reply from 0 to 1. Of a chat, only the last assistant message counts.

    `final` judges only the last answer in the text. `allow_idle` allows moves that shift no water.
    """
    return verdict_on(reply, puzzle, final, allow_idle).score or 0.0


def rewards(completions: Sequence[Reply], puzzle: AnyPuzzle | Sequence[AnyPuzzle | None], *,
            final: bool = False, allow_idle: bool = False,
            **other_columns: object) -> list[float | None]:
    """Scores a batch of replies, as TRL calls a reward function.

    `puzzle` is one for all the replies, or a column with one for each. A row of another task has
    None there, and gets None, which tells TRL to leave this reward out.
    """
    if isinstance(completions, (str, bytes)):
        raise ValueError("completions must be a list of replies; for one, use decant.reward")
    puzzles = ([puzzle_of(puzzle)] * len(completions) if isinstance(puzzle, (Puzzle, str, Mapping))
               else puzzle)
    if len(puzzles) != len(completions):
        raise ValueError(f"there are {len(completions)} replies, but {len(puzzles)} puzzles")
    return [None if asked is None else reward(reply, asked, final=final, allow_idle=allow_idle)
            for reply, asked in zip(completions, puzzles)]


def verl_reward(data_source: object, solution_str: str, ground_truth: AnyPuzzle,
                extra_info: object = None, *, final: bool = False, allow_idle: bool = False,
                **others: object) -> dict[str, float]:
    """Scores one reply, as verl calls a custom reward function. The ground truth is the puzzle.

    verl trains on "score", and reports "acc", which is 1 if the reply is accepted and otherwise 0.
    """
    verdict = verdict_on(solution_str, ground_truth, final, allow_idle)
    return {"score": verdict.score or 0.0, "acc": float(bool(verdict))}


def verifiers_reward(completion: Reply, answer: AnyPuzzle, *, final: bool = False,
                     allow_idle: bool = False, **others: object) -> float:
    """Scores one reply, as a Rubric of `verifiers` calls it. The column `answer` is the puzzle."""
    return reward(completion, answer, final=final, allow_idle=allow_idle)
