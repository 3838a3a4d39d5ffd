"""How times, puzzles and answers are written, in the terminal and in the report alike."""

from collections.abc import Iterable
from decimal import Decimal
from typing import Any

from .results import ANY_PLAN, Row, Run

PUZZLE_FLAGS = ("moves", "start", "goal", "cost", "forbid", "deny", "max_moves", "within")
DEFAULTS = {"moves": "pour", "cost": "moves"}


def duration(seconds: float) -> str:
    for unit, size in (("s", 1), ("ms", 1e-3)):
        if seconds >= size * 0.9995:
            return f"{seconds / size:.3g} {unit}"
    return f"{seconds * 1e6:.3g} us"


def three_digits(value: float) -> str:
    """With no exponent, and never rounded to 0."""
    return f"{Decimal(f'{value:.3g}'):,f}"


def mebibytes(size: float) -> str:
    return f"{three_digits(size)} MiB"


def joined(value: Any) -> str:
    return ",".join(map(str, value)) if isinstance(value, list) else str(value)


def puzzle_as_flags(line: dict[str, Any]) -> str:
    """As on the command line, without the defaults. Empty if the puzzle is not known."""
    if "capacities" not in line:
        return ""
    words = [joined(line["capacities"])]
    for key in PUZZLE_FLAGS:
        value = line.get(key)
        is_repeated = key in ("forbid", "deny") and isinstance(value, list)
        for item in value or [] if is_repeated else [value]:
            text = joined(item).replace("pour,fill,empty", "all")
            if item is not None and text != DEFAULTS.get(key):
                words += [f"--{key.replace('_', '-')}", text]
    return " ".join(words)


def best_answer(rows: Iterable[Row]) -> str:
    """The proved answer if there is one, else the cheapest plan's cost."""
    answered = [row for row in rows if row.seconds]
    if proved := [row.answer for row in answered if row.answer != ANY_PLAN]:
        return proved[0]
    if costs := [row.cost for row in answered if row.cost is not None]:
        return f"cost at most {min(costs):.0f}"
    return ANY_PLAN if answered else "no answer"


def machine(run: Run) -> str:
    context = run.raw.get("context", {})
    parts = [f"{context['num_cpus']} cores" if "num_cpus" in context else "",
             context.get("system", ""),
             f"decant {context['decant']}" if "decant" in context else "",
             context.get("date", "")[:10]]
    return "Machine: " + ("; ".join(filter(None, parts)) or "not recorded")


def conditions(run: Run) -> str:
    limits = [duration(limit) if limit else "none" for limit in sorted(run.time_limits)]
    counts = {len(row.seconds) for row in run.rows.values() if row.seconds} or {1}
    repetitions = " to ".join(map(str, sorted({min(counts), max(counts)})))
    return (f"Time limit for each run: {' or '.join(limits) or 'not recorded'}. "
            + "The limits differ, so the counts of answers are not comparable. " * (len(limits) > 1)
            + f"Repetitions: {repetitions}" + ("; times are medians." if max(counts) > 1 else "."))
