"""A run as one self-contained page."""

import base64
import html
from typing import Any

from . import charts
from .results import Row, Run, coverage, describe_machine, describe_puzzle

STYLE = ("body{font-family:sans-serif;max-width:1160px;margin:2em auto;padding:0 1em}"
         "figure{display:inline-block;margin:.6em;vertical-align:top}img{max-width:100%}"
         "figcaption{font-weight:bold}table{border-collapse:collapse}summary{cursor:pointer}"
         "td,th{padding:.2em .7em;text-align:right;border-bottom:1px solid #ddd}"
         "th:first-child{text-align:left}")


def picture(figure: Any, caption: str) -> str:
    data = base64.b64encode(charts.to_svg(figure).encode()).decode()
    return (f'<figure><figcaption>{html.escape(caption)}</figcaption><img '
            f'alt="{html.escape(caption)}" src="data:image/svg+xml;base64,{data}"></figure>')


def as_table(cells: list[list[str]]) -> str:
    def row(texts: list[str], tag: str) -> str:
        first, *rest = (html.escape(text) for text in texts)
        return f"<tr><th>{first}" + "".join(f"<{tag}>{text}" for text in rest)

    body = "".join(row(texts, "td") for texts in cells[1:])
    return f"<table>{row(cells[0], 'th')}{body}</table>"


def folded(title: str, body: str) -> str:
    return f"<details><summary>{html.escape(title)}</summary>{body}</details>"


def page(run: Run, suite: str, families: dict[str, str]) -> str:
    jobs: dict[str, list[list[Row]]] = {}
    details: dict[str, list[str]] = {}
    for puzzle, rows in run.by_puzzle():
        job = puzzle.split("/")[0]
        details.setdefault(families.get(puzzle) or job, []).append(describe_puzzle(puzzle, rows))
        if measured := [row for row in rows if row.seconds and row.peak_bytes]:
            jobs.setdefault(job, []).append(measured)
    cactus, *scatters = (picture(figure, name.replace("-against-", " against "))
                         for name, figure in charts.overview(run, families).items())
    title = html.escape(f"decant benchmarks: {suite}")
    return "\n".join([
        f'<!doctype html><html lang="en"><meta charset="utf-8"><title>{title}</title>',
        f"<style>{STYLE}</style><h1>{title}</h1><p>{html.escape(describe_machine(run))}</p>",
        "<h2>Puzzles answered</h2>", as_table(coverage(run, families)), cactus,
        "<h2>Strategy against strategy</h2><p>Median times. Above the diagonal, the first is "
        "faster. On a dotted line, one gave up.</p>", *scatters,
        "<h2>Details</h2>",
        *(folded(f"{job}: time and memory against size",
                 picture(charts.against_size(job, puzzles), job)) for job, puzzles in jobs.items()),
        *(folded(f"{family}: each puzzle", "<pre>" + html.escape("\n\n".join(texts)) + "</pre>")
          for family, texts in details.items()),
        "</html>\n",
    ])
