"""A run as one self-contained page. page/ has its frame, and the script that compares a pair."""

import base64
import json
from html import escape
from pathlib import Path
from string import Template
from typing import Any

from . import charts, tables, wording
from .ranking import Ranking, bound_of, contradictions, cost_ratio, rank
from .results import Run

PAGE = Path(__file__).with_name("page")


def picture(figure: Any, description: str) -> str:
    data = base64.b64encode(charts.to_svg(figure).encode()).decode()
    return f'<img alt="{escape(description)}" src="data:image/svg+xml;base64,{data}">'


def as_table(cells: list[list[str]]) -> str:
    header, *rows = [[escape(text) for text in row] for row in cells]
    body = "".join(f'<tr class="group"><td colspan="{len(header)}"><p>{first}' if not rest else
                   f"<tr><th><span>{first}</span>" + "".join(f"<td>{text}" for text in rest)
                   for first, *rest in rows)
    return f'<div class="scroll"><table><tr><th>{"<th>".join(header)}{body}</table></div>'


def folded(title: str, body: str) -> str:
    return f"<details><summary>{escape(title)}</summary>{body}</details>"


def section(number: int, ranking: Ranking, style: dict[str, charts.Style]) -> str:
    cactus = (picture(charts.cactus([ranking], style), f"cactus plot for {ranking.question}")
              if any(standing.times for standing in ranking.ranked()) else "")
    return (f'<h2 id="question-{number}">{escape(ranking.question)}</h2>'
            f'<div class="beside">{as_table(ranking.table())}{cactus}</div>')


def details(ranking: Ranking, style: dict[str, charts.Style]) -> str:
    run, baseline = ranking.run, tables.baseline_of(ranking)
    families: dict[str, list[str]] = {}
    for puzzle, rows in ranking.puzzles.items():
        answer = wording.best_answer(rows.values())
        flags = wording.puzzle_as_flags(run.lines.get(puzzle, {}))
        families.setdefault(run.family(puzzle), []).append(
            f"<p><strong>{escape(puzzle)}</strong>: {escape(answer)}<br>"
            f"<code>{escape(flags)}</code></p>"
            + as_table(tables.puzzle_table(run, puzzle, rows, baseline)))
    parts = [folded(f"each puzzle of {family}" if family else "each puzzle", "".join(texts))
             for family, texts in families.items()]
    if figures := charts.against_size(ranking, style):
        pictures = "".join(picture(figure, f"{figure.axes[0].get_ylabel()} against size")
                           for figure in figures)
        parts.append(folded("time and memory against size",
                            f'<div class="beside">{pictures}</div>'))
    return f"<h3>{escape(ranking.question)}</h3>{''.join(parts)}"


def script_data(run: Run, style: dict[str, charts.Style]) -> str:
    """The types are at the top of page/pair.js."""
    puzzles = []
    for puzzle, rows in run.by_puzzle().items():
        job, _, name = puzzle.partition("/")
        bound = bound_of(run, puzzle, rows.values())
        results = [{"strategy": strategy, "failure": "" if row.seconds else row.answer,
                    "time": row.median if row.seconds else None, "expanded": row.expanded,
                    "memory": row.peak_bytes / 2**20 or None, "cost": cost_ratio(row, bound),
                    "planCost": row.cost}
                   for strategy, row in rows.items()]
        puzzles.append({"job": job, "name": name, "answer": wording.best_answer(rows.values()),
                        "flags": wording.puzzle_as_flags(run.lines.get(puzzle, {})),
                        "results": results,
                        "unsupported": sorted(run.unsupported.get(puzzle, ()))})
    colours = [[strategy, look["color"]] for strategy, look in style.items()]
    # Without "<", no name can end the script element.
    return json.dumps({"puzzles": puzzles, "colours": colours}).replace("<", "\\u003c")


def page(run: Run, source: str) -> str:
    rankings, style = rank(run), charts.styles(run)
    wrong = contradictions(run)
    return Template((PAGE / "report.html").read_text(encoding="utf-8")).substitute(
        title=escape(f"decant benchmarks: {source}"),
        conditions=escape(f"{wording.conditions(run)} {wording.machine(run)}."),
        warning=('<p class="warning">The answers to these puzzles cannot all be right: '
                 f'{escape(", ".join(wrong))}.</p>' if wrong else ""),
        headlines="".join(f'<li><a href="#question-{number}">{escape(ranking.question)}</a>. '
                          f"{escape(ranking.headline())}"
                          for number, ranking in enumerate(rankings, 1)),
        sections="\n".join(section(number, ranking, style)
                           for number, ranking in enumerate(rankings, 1)),
        details="\n".join(details(ranking, style) for ranking in rankings),
        data=script_data(run, style),
        script=(PAGE / "pair.js").read_text(encoding="utf-8"))
