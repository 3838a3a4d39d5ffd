"""A run's results, read from and saved as Google Benchmark's JSON."""

import datetime
import json
import os
import re
import statistics
import sys
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

FORMAT = 1
BASELINE = "textbook"
# The answer of a plan that is not proved optimal. Saved runs hold this word.
ANY_PLAN = "solved"


class BadInput(Exception):
    pass


@dataclass
class Row:
    """One strategy on one puzzle. Without times, `answer` says why it gave none."""

    name: str  # JOB/ID/STRATEGY
    answer: str
    seconds: list[float] = field(default_factory=list)
    peak_bytes: float = 0
    expanded: float | None = None
    cost: float | None = None
    lower_bound: float = 0
    strategy: str = ""  # Needed only for a name that holds a slash.

    def __post_init__(self) -> None:
        self.strategy = self.strategy or self.name.rpartition("/")[2]

    @property
    def puzzle(self) -> str:
        return self.name.removesuffix(f"/{self.strategy}")

    @property
    def median(self) -> float:
        return statistics.median(self.seconds)


@dataclass
class Run:
    raw: dict[str, Any]
    rows: dict[str, Row]
    # The suite's line for each JOB/ID, where it is known.
    lines: dict[str, dict[str, Any]] = field(default_factory=dict)
    # In seconds, with 0 for none. Rows from several files may have had several.
    time_limits: set[float] = field(default_factory=set)
    # For each JOB/ID, the strategies that were asked but do not apply. They have no rows.
    unsupported: dict[str, set[str]] = field(default_factory=dict)

    def by_puzzle(self) -> dict[str, dict[str, Row]]:
        """The rows by JOB/ID, and then by strategy."""
        puzzles: dict[str, dict[str, Row]] = {}
        for row in self.rows.values():
            puzzles.setdefault(row.puzzle, {})[row.strategy] = row
        return puzzles

    def strategies(self) -> list[str]:
        return list(dict.fromkeys(row.strategy for row in self.rows.values()))

    def family(self, puzzle: str) -> str:
        return str(self.lines.get(puzzle, {}).get("family") or "")


def parse(raw: dict[str, Any]) -> Run:
    rows: dict[str, Row] = {}
    unsupported: dict[str, set[str]] = {}
    for entry in sorted(raw["benchmarks"], key=lambda entry: int(entry["family_index"])):
        error = entry.get("error_message")
        if entry["run_type"] != "iteration":
            continue
        name = re.sub("/(real|manual)_time$", "", entry["run_name"])
        row = Row(name, error or entry["label"])
        if error == "unsupported":
            unsupported.setdefault(row.puzzle, set()).add(row.strategy)
            continue
        row = rows.setdefault(name, row)
        if not error:
            row.seconds.append(entry["real_time"] / 1e6)
            row.peak_bytes, row.expanded = entry["peak_bytes"], entry["expanded"]
            row.cost, row.lower_bound = entry.get("cost"), entry.get("lower_bound", 0)
    return Run(raw, rows, dict(raw.get("lines", {})), set(map(float, raw.get("time_limits", []))),
               unsupported)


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
    return json.dumps({"decant_format": FORMAT, "context": context, "benchmarks": entries,
                       "lines": run.lines, "time_limits": sorted(run.time_limits)}) + "\n"


def with_rows(run: Run | None, rows: list[Row]) -> Run:
    """Adds rows that Google Benchmark did not measure, in its format, so that they are saved."""
    raw = run.raw if run else {"benchmarks": [], "context": {
        "num_cpus": os.cpu_count(), "date": datetime.date.today().isoformat()}}
    for row in rows:
        figures = ({"label": row.answer, "real_time": row.median * 1e6, "peak_bytes": 0,
                    "expanded": None} if row.seconds else {"error_message": row.answer})
        raw["benchmarks"].append({"run_name": row.name, "run_type": "iteration",
                                  "family_index": sys.maxsize, **figures})
    return parse(raw)
