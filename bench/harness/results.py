"""A run's results, read from and saved as Google Benchmark's JSON."""

import datetime
import json
import os
import platform
import statistics
import sys
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

FORMAT = 1
BASELINE = "textbook"


class BadInput(Exception):
    pass


@dataclass
class Row:
    """One strategy on one puzzle. Without times, `answer` says which limit it hit."""

    name: str
    answer: str
    seconds: list[float] = field(default_factory=list)
    peak_bytes: float = 0
    expanded: float = 0

    @property
    def puzzle(self) -> str:
        return self.name.rpartition("/")[0]

    @property
    def strategy(self) -> str:
        return self.name.rpartition("/")[2]

    @property
    def median(self) -> float:
        return statistics.median(self.seconds)


@dataclass
class Run:
    raw: dict[str, Any]
    rows: dict[str, Row]

    def by_puzzle(self) -> Iterator[tuple[str, list[Row]]]:
        puzzles: dict[str, list[Row]] = {}
        for row in self.rows.values():
            puzzles.setdefault(row.puzzle, []).append(row)
        yield from puzzles.items()


def parse(raw: dict[str, Any]) -> Run:
    rows: dict[str, Row] = {}
    for entry in sorted(raw["benchmarks"], key=lambda entry: int(entry["family_index"])):
        error = entry.get("error_message")
        if entry["run_type"] != "iteration" or error == "unsupported":
            continue
        name = entry["run_name"].removesuffix("/real_time")
        row = rows.setdefault(name, Row(name, error or entry["label"]))
        if not error:
            row.seconds.append(entry["real_time"] / 1e6)
            row.peak_bytes, row.expanded = entry["peak_bytes"], entry["expanded"]
    return Run(raw, rows)


def load(path: Path) -> Run:
    try:
        raw = json.loads(path.read_bytes())
        if raw.get("decant_format", FORMAT) > FORMAT:
            raise BadInput(f"{path} was saved by a later release of decant")
        return parse(raw)
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError) as error:
        raise BadInput(f"{path} is not a whole run saved by --save ({error!r})") from error


def dump(run: Run) -> str:
    """Baselines get committed, so the host's name and paths are left out."""
    context = {key: value for key, value in run.raw["context"].items()
               if key not in ("host_name", "executable")}
    entries = [entry for entry in run.raw["benchmarks"] if entry["run_type"] == "iteration"]
    return json.dumps({"decant_format": FORMAT, "context": context, "benchmarks": entries}) + "\n"


def with_rows(run: Run | None, rows: list[Row]) -> Run:
    """Adds rows that Google Benchmark did not measure, in its format, so that they are saved."""
    raw = run.raw if run else {"benchmarks": [], "context": {
        "num_cpus": os.cpu_count(), "date": datetime.date.today().isoformat()}}
    for row in rows:
        figures = ({"label": row.answer, "real_time": row.median * 1e6, "peak_bytes": 0,
                    "expanded": 0} if row.seconds else {"error_message": row.answer})
        raw["benchmarks"].append({"run_name": row.name, "run_type": "iteration",
                                  "family_index": sys.maxsize, **figures})
    return parse(raw)


def describe_machine(run: Run) -> str:
    context = run.raw["context"]
    build = f"; decant {context['decant']}" if "decant" in context else ""
    return (f"{context['num_cpus']} cores of {platform.machine()}, {platform.system()}{build}; "
            f"{context['date'][:10]}")


def duration(seconds: float) -> str:
    for unit, size in (("s", 1), ("ms", 1e-3)):
        if seconds >= size * 0.9995:
            return f"{seconds / size:.3g} {unit}"
    return f"{seconds * 1e6:.3g} us"


def describe_puzzle(puzzle: str, rows: list[Row]) -> str:
    timed = [row for row in rows if row.seconds]
    base = next((row for row in timed if row.strategy.startswith(BASELINE)), None)
    if base is None and timed:
        base = max(timed, key=lambda other: other.median)
    lines = [puzzle + (f": {base.answer}" if base else ""),
             f"  {'strategy':<16}{'median':>10}{'spread':>8}{'memory':>12}"
             + (f"  speed against {base.strategy}" if base else "")]
    for row in rows:
        if not row.seconds or base is None:
            lines.append(f"  {row.strategy:<16}{row.answer}")
            continue
        spread = (max(row.seconds) - min(row.seconds)) / row.median
        memory = f"{row.peak_bytes / 2**20:.2f} MiB" if row.peak_bytes else "-"
        lines.append(f"  {row.strategy:<16}{duration(row.median):>10}{spread:>8.0%}"
                     f"{memory:>12}  {base.median / row.median:>9.2f}x")
    return "\n".join(lines)


def table(run: Run, families: dict[str, str]) -> str:
    puzzles = [describe_puzzle(puzzle, rows) for puzzle, rows in run.by_puzzle()]
    return "\n\n".join([describe_machine(run), *puzzles,
                        "Puzzles answered:\n" + align(coverage(run, families))])


def coverage(run: Run, families: dict[str, str]) -> list[list[str]]:
    """How many puzzles of each family each strategy answered; "-" where it was never run."""
    strategies = list(dict.fromkeys(row.strategy for row in run.rows.values()))
    groups: dict[str, list[list[Row]]] = {}
    for puzzle, rows in run.by_puzzle():
        groups.setdefault(families.get(puzzle) or puzzle.split("/")[0], []).append(rows)
    columns = [*groups.items(), ("all", [rows for group in groups.values() for rows in group])]

    def cell(strategy: str, puzzles: list[list[Row]]) -> str:
        tried = [row for rows in puzzles for row in rows if row.strategy == strategy]
        return str(sum(bool(row.seconds) for row in tried)) if tried else "-"

    return [["", *(name for name, _ in columns)],
            ["puzzles", *(str(len(puzzles)) for _, puzzles in columns)],
            *([name, *(cell(name, puzzles) for _, puzzles in columns)] for name in strategies)]


def align(cells: list[list[str]]) -> str:
    widths = [max(map(len, column)) for column in zip(*cells)]
    return "\n".join("  ".join([row[0].ljust(widths[0]), *map(str.rjust, row[1:], widths[1:])])
                     for row in cells)
