"""Reads results that were measured earlier: the rows of `compare`, or a saved run."""

import ast
import csv
import io
import json
import math
import re
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from . import results, wording
from .results import BadInput, Row, Run

Record = dict[str, Any]
REQUIRED = ("strategy", "status", "seconds")
JOBS = ("solve", "all", "count", "explore")
ANSWERED = ("solved", "explored", "unsolvable")
SHORTEST_SECONDS = 1e-9  # A time of 0 has no place on a logarithmic axis.


def csv_records(text: str) -> Iterator[tuple[str, Record]]:
    csv.field_size_limit(sys.maxsize)  # A count can have any number of digits.
    reader = csv.reader(io.StringIO(text, newline=""), strict=True)
    header: list[str] = []
    for cells in reader:
        names = [cell.strip().lower().replace(" ", "_") for cell in cells]
        if set(REQUIRED) <= set(names):
            # Files that were joined have the header more than once.
            header = names
        elif header and any(names):
            if len(cells) != len(header):
                raise BadInput(f"line {reader.line_num} has {len(cells)} cells, and the header "
                               f"has {len(header)}")
            # `compare` writes an apostrophe before what a spreadsheet would run as a formula.
            yield f"line {reader.line_num}", {
                name: cell[1:] if cell[:2] in ("'=", "'+", "'-", "'@") else cell.strip()
                for name, cell in zip(header, cells)}
    if not header:
        raise BadInput(f"no header with commas names the columns {', '.join(REQUIRED)}")


def json_records(text: str) -> Iterator[tuple[str, Record]]:
    """A list of rows, a row on each line, or the object of `compare --json`."""
    position, rows = 0, []
    text = text.strip()
    while position < len(text):
        value, position = json.JSONDecoder().raw_decode(text, position)
        rows += value if isinstance(value, list) else value.get("rows", [value])
        while text[position:position + 1].isspace():
            position += 1
    return ((f"row {number}", row) for number, row in enumerate(rows, 1))


def number(record: Record, name: str) -> float | None:
    if name not in record:
        return None
    try:
        if 0 <= (value := float(record[name])) < math.inf:
            return value
    except (ValueError, TypeError):
        pass
    raise BadInput(f"{name} is {record[name]!r}, not a number such as 1234.5")


def answer_of(record: Record, job: str, cost: float | None) -> str:
    """In the words of decant_bench."""
    status = str(record["status"]).lower()
    if status in ("limit", "error"):
        return f"{status}: {str(record.get('reason', 'unknown')).lower()}"
    if status not in ANSWERED:
        raise BadInput(f"{status!r} is not a status of compare")
    if status == "unsolvable":
        return status
    if job != "solve":
        return str(record.get("count", "")).removesuffix(".0")
    if cost is None:
        raise BadInput("a solved puzzle has no cost")
    is_optimal = str(record.get("optimal")).lower() in ("true", "1", "1.0")
    return f"cost {cost:.0f}" if is_optimal else results.ANY_PLAN


def line_of(record: Record) -> Record:
    puzzle = record.get("puzzle", {})
    try:
        if isinstance(puzzle, str):
            # Python's csv module and pandas write a dict with single quotes.
            puzzle = ast.literal_eval(puzzle) if puzzle.startswith("{'") else json.loads(puzzle)
    except (ValueError, SyntaxError) as error:
        raise BadInput(f"puzzle is {puzzle[:80]!r}, not a JSON object") from error
    # A factor in a name such as astar:1.5 belongs to the strategy, and not to the question.
    # The column `within` does not say where its factor came from, so only the name can tell.
    has_own_factor = re.search(r"(?<!^beam):(any|[\d.]+)(:|$)", str(record["strategy"]))
    names = ("family",) if has_own_factor else ("family", "within")
    return {**puzzle, **{name: record[name] for name in names if name in record}}


def record_to_run(record: Record) -> Run:
    states_limit = "time_limit" in record
    record = {name: value for name, value in record.items() if value not in (None, "")}
    if missing := [name for name in REQUIRED[:2] if name not in record]:
        raise BadInput(f"it has no {missing[0]}")
    job, strategy = str(record.get("job", "")).lower(), str(record["strategy"])
    if job not in JOBS:
        raise BadInput(f"the column job has {job!r}, not one of {', '.join(JOBS)}")
    puzzle = f"{job}/{record.get('id', 1)}"
    if str(record.get("reason")).lower() == "unsupported":
        return Run({}, {}, unsupported={puzzle: {strategy}})
    row = Row(f"{puzzle}/{strategy}", answer_of(record, job, number(record, "cost")),
              lower_bound=number(record, "lower_bound") or 0, strategy=strategy)
    if str(record["status"]).lower() in ANSWERED:
        if (seconds := number(record, "seconds")) is None:
            raise BadInput("it has no seconds")
        row.seconds = [max(seconds, SHORTEST_SECONDS)]
        row.peak_bytes, row.expanded = number(record, "peak_bytes") or 0, number(record, "expanded")
        row.cost = number(record, "cost") if job == "solve" and row.answer != "unsolvable" else None
    limits = {number(record, "time_limit") or 0} if states_limit else set()
    return Run({}, {row.name: row}, {puzzle: line_of(record)}, limits)


def merge(run: Run, more: Run) -> None:
    """A row that comes again is a repetition. It has an answer only if every repetition has."""
    for puzzle, line in more.lines.items():
        known, new = map(wording.puzzle_as_flags, (run.lines.get(puzzle, {}), line))
        if known and new and known != new:
            raise BadInput(f"{puzzle} names two puzzles, {known} and {new}; give each its own id")
        run.lines[puzzle] = {**line, **run.lines.get(puzzle, {})}
    for name, row in more.rows.items():
        first = run.rows.setdefault(name, row)
        if first is row or not first.seconds:
            continue
        if not row.seconds:
            run.rows[name] = row
        elif row.answer != first.answer:
            raise BadInput(f"{name} has two answers, {first.answer} and {row.answer}")
        else:
            first.seconds += row.seconds
    for puzzle, names in more.unsupported.items():
        run.unsupported.setdefault(puzzle, set()).update(names)
    run.time_limits |= more.time_limits
    run.raw = run.raw or more.raw


def add_file(run: Run, path: Path) -> None:
    text = path.read_text(encoding="utf-8-sig")
    is_json = text.lstrip().startswith(("{", "["))
    for place, record in json_records(text) if is_json else csv_records(text):
        try:
            merge(run, results.load(path) if "benchmarks" in record else record_to_run(record))
        except BadInput as error:
            raise BadInput(f"{place}: {error}") from error


def read(paths: list[Path]) -> Run:
    run = Run({}, {})
    for path in paths:
        try:
            add_file(run, path)
        except UnicodeDecodeError as error:
            raise BadInput(f"{path} is not UTF-8 text; save it as UTF-8") from error
        except (BadInput, ValueError, csv.Error) as error:
            raise BadInput(f"{path}: {error}") from error
        except (TypeError, AttributeError, RecursionError) as error:
            raise BadInput(f"{path} does not hold the rows of compare ({error})") from error
    if not run.rows:
        raise BadInput("there is no row of a strategy that applies")
    return run
