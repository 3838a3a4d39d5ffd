"""A run as plain text."""

from . import wording
from .ranking import Ranking, rank
from .results import ANY_PLAN, BASELINE, Row, Run


def align(cells: list[list[str]]) -> str:
    """A row may be shorter than the first. Its last cell then runs on to the right."""
    columns = len(cells[0])
    widths = [max(len(row[column]) for row in cells if len(row) == columns or column < len(row) - 1)
              for column in range(columns)]
    return "\n".join("  ".join([row[0].ljust(widths[0]), *map(str.rjust, row[1:], widths[1:])])
                     .rstrip() for row in cells)


def baseline_of(ranking: Ranking) -> str:
    """One strategy for all of a question's puzzles, so that their ratios can be compared."""
    names = list(dict.fromkeys(name for rows in ranking.puzzles.values() for name in rows))
    return next((name for prefix in (BASELINE, "bfs", "dijkstra") for name in names
                 if name.partition("@")[0] == prefix), names[0])


def puzzle_table(run: Run, puzzle: str, rows: dict[str, Row], baseline: str) -> list[list[str]]:
    base = rows.get(baseline)
    has_spread = any(len(row.seconds) > 1 for row in rows.values())
    cells = [["strategy", "time", *["spread"] * has_spread, "expanded", "memory",
              f"speed against {baseline}", ""]]
    for name, row in rows.items():
        if not row.seconds:
            cells.append([name, row.answer])
            continue
        spread = (max(row.seconds) - min(row.seconds)) / row.median
        cells.append([
            name, wording.duration(row.median),
            *[f"{spread:.0%}" if len(row.seconds) > 1 else "-"] * has_spread,
            "-" if row.expanded is None else f"{row.expanded:,.0f}",
            wording.mebibytes(row.peak_bytes / 2**20) if row.peak_bytes else "-",
            f"{wording.three_digits(base.median / row.median)}x" if base and base.seconds else "-",
            f"cost {row.cost:.0f}" if row.answer == ANY_PLAN and row.cost is not None else ""])
    return cells + [[name, "does not apply"] for name in sorted(run.unsupported.get(puzzle, ()))]


def describe_puzzle(run: Run, puzzle: str, rows: dict[str, Row], baseline: str) -> str:
    lines = [wording.puzzle_as_flags(run.lines.get(puzzle, {})),
             *align(puzzle_table(run, puzzle, rows, baseline)).splitlines()]
    return "\n  ".join([f"{puzzle}: {wording.best_answer(rows.values())}", *filter(None, lines)])


def describe_run(run: Run) -> str:
    rankings = rank(run)
    return "\n\n".join([
        *(describe_puzzle(run, puzzle, rows, baseline) for ranking in rankings
          for baseline in [baseline_of(ranking)] for puzzle, rows in ranking.puzzles.items()),
        f"{wording.machine(run)}. {wording.conditions(run)}",
        *(f"{ranking.question}\n{align(ranking.table())}" for ranking in rankings)])


def as_markdown(run: Run) -> str:
    """Only the rankings, to paste into a document."""
    def line(cells: list[str], columns: int) -> str:
        texts = ["".join(f"\\{letter}" if letter in "\\`*_[]<>&|" else letter
                         for letter in " ".join(cell.split())) for cell in cells]
        texts = [f"*{texts[0]}*", *[""] * (columns - 1)] if len(cells) == 1 else texts
        return f"| {' | '.join(texts)} |"

    parts = [f"{wording.machine(run)}. {wording.conditions(run)}"]
    for ranking in rank(run):
        header, *rows = ranking.table()
        table = [[ranking.question, *header[1:]], ["---"] * len(header), *rows]
        parts.append("\n".join(line(cells, len(header)) for cells in table))
    return "\n\n".join(parts)
