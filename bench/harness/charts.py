"""Charts of a run."""

import io
import math
from collections import Counter
from typing import Any

import matplotlib
from matplotlib.figure import Figure

from .ranking import Ranking, rank
from .results import BadInput, Row, Run
from .tables import baseline_of
from .wording import duration, mebibytes

# Puzzle names are users' text, never formulas.
matplotlib.rcParams.update({"text.parse_math": False, "font.size": 10, "svg.hashsalt": "decant",
                            "svg.fonttype": "none",
                            "axes.spines.top": False, "axes.spines.right": False})
GREY = "#9aa4ae"
# Okabe and Ito's colours and four more. Each has a marker too, so that no reader needs colour.
COLOURS = ["#000000", "#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#6a3d9a",
           "#8c564b", "#7f7f7f", "#8a9a00"]
MARKERS = "os^vDP*Xh<>p"

Style = dict[str, str]


def styles(run: Run) -> dict[str, Style]:
    """One style for each strategy, for all of a run's plots. If the colours run out, they are
    shared by strategies that have no job in common."""
    jobs: dict[str, set[str]] = {}
    for row in run.rows.values():
        jobs.setdefault(row.strategy, set()).add(row.puzzle.partition("/")[0])
    chosen: dict[str, Style] = {}
    for index, strategy in enumerate(jobs):
        used = Counter(style["color"] for style in chosen.values())
        by_rivals = Counter(style["color"] for other, style in chosen.items()
                            if jobs[other] & jobs[strategy])
        colour = min(COLOURS, key=lambda colour: (by_rivals[colour], used[colour]))
        chosen[strategy] = {"color": colour, "marker": MARKERS[index % len(MARKERS)]}
    return chosen


def to_svg(figure: Any) -> str:
    text = io.StringIO()
    figure.savefig(text, format="svg", metadata={"Date": None, "Creator": None})
    return text.getvalue()


def label_log_axis(axis: Any, label: Any) -> None:
    axis.set_major_formatter(lambda value, _: label(value))
    axis.set_minor_formatter(lambda value, _: "")


def bars(axes: Any, places: list[float], rows: list[Row], height: float, **style: Any) -> None:
    times = [row.median if row.seconds else 0 for row in rows]
    axes.barh(places, times, height, **style)
    for place, row, seconds in zip(places, rows, times):
        if seconds:
            axes.text(seconds * 1.1, place, duration(seconds), va="center")
        else:
            axes.text(0.01, place, row.answer, va="center", transform=axes.get_yaxis_transform())


def finish_bars(axes: Any, names: list[str], rows: list[Row]) -> None:
    times = [row.median for row in rows if row.seconds] or [1]
    axes.set_xscale("log")
    axes.set_xlim(min(times) / 4, max(times) * 6)
    axes.set_yticks(range(len(names)), names)
    axes.set_ylim(len(names) - 0.4, -0.6)
    label_log_axis(axes.xaxis, duration)


def bfs_against_dfs(run: Run) -> Any:
    names = ("bfs", "dfs", "auto")
    pairs = {puzzle: [rows[name] for name in names]
             for puzzle, rows in run.by_puzzle().items() if set(names) <= set(rows)}
    if not pairs:
        raise BadInput("the run has no puzzle with bfs, dfs and auto")
    figure = Figure(figsize=(7, 0.9 + 0.55 * len(pairs)), layout="constrained")
    axes = figure.subplots()
    for side, name in enumerate(names):
        places = [index + (side - 1) * 0.28 for index in range(len(pairs))]
        bars(axes, places, [rows[side] for rows in pairs.values()], 0.26, label=name,
             color=styles(run)[name]["color"])
    finish_bars(axes, list(pairs), [row for rows in pairs.values() for row in rows])
    axes.legend(loc="lower center", bbox_to_anchor=(0.5, 1), ncols=3, frameon=False)
    return figure


def size_of(rows: dict[str, Row], job: str, baseline: str) -> float | None:
    """For `solve` one strategy measures all the puzzles. The most that any of them expanded would
    make a puzzle look small just because the blind searches gave up on it."""
    if job == "solve":
        size = rows[baseline].expanded if baseline in rows else None
    else:
        counts = [row.answer.partition(" ")[0].replace("unsolvable", "0")
                  for row in rows.values() if row.seconds]
        size = next((float(count) for count in counts if count.isdigit()), None)
    return None if size is None else min(max(size, 1), 1e100)


def against_size(ranking: Ranking, style: dict[str, Style]) -> list[Any]:
    """Time and memory, or nothing if no row says how much memory it took, as with the peers.
    Puzzles of unknown size have a panel of their own, on the right."""
    baseline = baseline_of(ranking)
    points = [(size_of(rows, ranking.job, baseline), row) for rows in ranking.puzzles.values()
              for row in rows.values() if row.seconds and row.peak_bytes]
    names = list(dict.fromkeys(row.strategy for _, row in points))
    unit = {"solve": f"states that {baseline} expanded", "explore": "states"}
    figures = []
    for title, label in (("time", duration), ("memory", mebibytes)) if points else ():
        figure = Figure(figsize=(6, 3.6), layout="constrained")
        known, unknown = figure.subplots(1, 2, sharey=True, width_ratios=[5, 1])
        for place, name in enumerate(names):
            own = [(size, row.median if title == "time" else row.peak_bytes / 2**20)
                   for size, row in points if row.strategy == name]
            marks = {"linestyle": "", "markersize": 4, **style[name]}
            known.loglog([size for size, _ in own if size], [value for size, value in own if size],
                         label=name, **marks)
            beyond = [value for size, value in own if not size]
            unknown.plot([place] * len(beyond), beyond, **marks)
        known.set(xlabel=unit.get(ranking.job, "solutions"), ylabel=title)
        label_log_axis(known.xaxis, "{:g}".format)
        label_log_axis(known.yaxis, label)
        unknown.set(xticks=[], xlim=(-1, len(names)), facecolor="#f3f5f7",
                    xlabel=f"no answer\nfrom {baseline}" if ranking.job == "solve" else "unknown")
        known.legend(loc="lower left", bbox_to_anchor=(0, 1), ncols=3, frameon=False,
                     handletextpad=0, columnspacing=0.5, labelspacing=0.2)
        if all(size for size, _ in points):
            unknown.set_visible(False)
        figures.append(figure)
    return figures


def cactus(rankings: list[Ranking], style: dict[str, Style]) -> Any:
    """A panel for each question, with the strategies that ran on all of its puzzles."""
    columns = min(max(len(rankings), 1), 2)
    rows = max(math.ceil(len(rankings) / columns), 1)
    figure = Figure(figsize=(5.4 * columns, 3.5 * rows), layout="constrained")
    for place, ranking in enumerate(rankings, 1):
        axes = figure.add_subplot(rows, columns, place)
        plotted = [standing for standing in ranking.ranked() if standing.times]
        for standing in plotted:
            count = len(standing.times)
            axes.plot(range(1, count + 1), sorted(standing.times), markevery=[count - 1],
                      linewidth=1.2, linestyle="-" if standing.is_optimal else "--",
                      label=f"{standing.strategy}: {count}", **style[standing.strategy])
        total = len(ranking.puzzles)
        axes.set(yscale="log", xlabel=f"puzzles answered, of {total}", xlim=(0, total * 1.03),
                 ylabel="time allowed for each")
        axes.set_title(ranking.question, loc="left", fontsize="medium", fontweight="bold")
        axes.locator_params(axis="x", integer=True, nbins=6)
        label_log_axis(axes.yaxis, duration)
        if plotted:
            axes.legend(loc="center left", bbox_to_anchor=(1, 0.5), frameon=False,
                        labelspacing=0.3, handletextpad=0.4)
    return figure


def scatter(run: Run, first: str, second: str) -> Any | None:
    """A panel for each job that both do, or None. One that gave up is on the dotted line."""
    jobs: dict[str, list[tuple[Row, Row]]] = {}
    for puzzle, rows in run.by_puzzle().items():
        if first in rows and second in rows and (rows[first].seconds or rows[second].seconds):
            jobs.setdefault(puzzle.partition("/")[0], []).append((rows[first], rows[second]))
    if not jobs:
        return None
    families = list(dict.fromkeys(map(run.family, run.by_puzzle())))
    figure = Figure(figsize=(5.2 * len(jobs), 3.9), layout="constrained")
    for axes, (job, pairs) in zip(figure.subplots(1, len(jobs), squeeze=False)[0], jobs.items()):
        times = [row.median for pair in pairs for row in pair if row.seconds]
        low, gave_up = min(times) / 2, max(times) * 3
        points: dict[str, list[list[float]]] = {}
        for pair in pairs:
            points.setdefault(run.family(pair[0].puzzle), []).append(
                [row.median if row.seconds else gave_up for row in pair])
        axes.plot([low, gave_up], [low, gave_up], color=GREY, linewidth=1)
        axes.plot([low, gave_up, gave_up], [gave_up, gave_up, low], ":", color=GREY)
        for family, series in points.items():
            axes.scatter(*zip(*series), s=14, alpha=0.7, color=COLOURS[0], label=family or "other",
                         marker=MARKERS[families.index(family) % len(MARKERS)])
        axes.set(xscale="log", yscale="log", xlabel=first, ylabel=second, title=job)
        for axis in (axes.xaxis, axes.yaxis):
            label_log_axis(axis, duration)
        if 1 < len(points) <= len(MARKERS):
            axes.legend(loc="center left", bbox_to_anchor=(1, 0.5), frameon=False, handletextpad=0)
    return figure


def overview(run: Run) -> dict[str, Any]:
    """The figures that --plots writes, by name."""
    first, *others = run.strategies()
    figures = {"cactus": cactus([ranking for ranking in rank(run) if ranking.ranked()],
                                styles(run))}
    for pair in [("bfs", "dfs"), *((first, other) for other in others)]:
        figures["-against-".join(pair)] = scatter(run, *pair)
    return {name: figure for name, figure in figures.items() if figure is not None}
