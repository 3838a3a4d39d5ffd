"""Charts of a run."""

import io
import itertools
from typing import Any

import matplotlib
from matplotlib.figure import Figure

from .results import BadInput, Row, Run, duration

# Puzzle names are users' text, never formulas.
matplotlib.rcParams.update({"text.parse_math": False, "font.size": 9, "svg.hashsalt": "decant",
                            "svg.fonttype": "none",
                            "axes.spines.top": False, "axes.spines.right": False})
BLUE, ORANGE, GREY = "#2b7bba", "#c2410c", "#9aa4ae"
# Okabe and Ito's colours, and a marker each, so that no reader needs colour to tell lines apart.
COLOURS = ["#000000", "#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9"]
MARKERS = "os^vDP*Xh<>"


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
    pairs = {puzzle: [run.rows[f"{puzzle}/{name}"] for name in ("bfs", "dfs", "auto")]
             for puzzle, rows in run.by_puzzle()
             if {"bfs", "dfs", "auto"} <= {row.strategy for row in rows}}
    if not pairs:
        raise BadInput("the run has no puzzle with bfs, dfs and auto")
    figure = Figure(figsize=(7, 0.9 + 0.55 * len(pairs)), layout="constrained")
    axes = figure.subplots()
    for side, (name, colour) in enumerate((("bfs", BLUE), ("dfs", ORANGE), ("auto", GREY))):
        places = [index + (side - 1) * 0.28 for index in range(len(pairs))]
        bars(axes, places, [rows[side] for rows in pairs.values()], 0.26, color=colour, label=name)
    finish_bars(axes, list(pairs), [row for rows in pairs.values() for row in rows])
    axes.legend(loc="lower center", bbox_to_anchor=(0.5, 1), ncols=3, frameon=False)
    return figure


def against_size(job: str, puzzles: list[list[Row]]) -> Any:
    points: dict[str, list[tuple[float, Row]]] = {}
    for rows in puzzles:
        timed = [row for row in rows if row.seconds]
        for row in timed:
            count = row.answer.split()[0]
            size = float(count) if count.isdigit() else max(other.expanded for other in timed)
            points.setdefault(row.strategy, []).append((min(max(size, 1), 1e100), row))
    figure = Figure(figsize=(11, 3.6), layout="constrained")
    time, memory = figure.subplots(1, 2)
    for index, (strategy, series) in enumerate(points.items()):
        sizes, rows = zip(*sorted(series, key=lambda point: point[0]))  # type: ignore[assignment]
        style = {"marker": MARKERS[index % len(MARKERS)], "linestyle": "", "markersize": 4,
                 "label": strategy}
        time.loglog(sizes, [row.median for row in rows], **style)
        memory.loglog(sizes, [max(row.peak_bytes, 1) / 2**20 for row in rows], **style)
    unit = {"solve": "most states expanded", "explore": "states"}.get(job, "solutions")
    for axes, name in ((time, "time"), (memory, "memory, MiB")):
        axes.set(xlabel=unit, ylabel=name)
        label_log_axis(axes.xaxis, "{:g}".format)
    label_log_axis(time.yaxis, duration)
    label_log_axis(memory.yaxis, "{:g}".format)
    memory.legend(loc="center left", bbox_to_anchor=(1.02, 0.5), frameon=False)
    return figure


def cactus(run: Run) -> Any:
    times: dict[str, list[float]] = {}
    for row in run.rows.values():
        if row.seconds:
            times.setdefault(row.strategy, []).append(row.median)
    figure = Figure(figsize=(8, 4.4), layout="constrained")
    axes = figure.subplots()
    ranked = sorted(times.items(), key=lambda item: -len(item[1]))
    for (strategy, series), colour, marker in zip(ranked, itertools.cycle(COLOURS),
                                                  itertools.cycle(MARKERS)):
        axes.plot(range(1, len(series) + 1), sorted(series), color=colour, marker=marker,
                  markevery=[len(series) - 1], linewidth=1.2, label=f"{strategy} ({len(series)})")
    axes.set(yscale="log", xlabel="puzzles answered", ylabel="time allowed for each")
    label_log_axis(axes.yaxis, duration)
    if ranked:
        axes.legend(loc="center left", bbox_to_anchor=(1.01, 0.5), frameon=False)
    return figure


def scatter(run: Run, first: str, second: str, families: dict[str, str]) -> Any | None:
    """None if the two have no puzzle in common. One that gave up is drawn on the dotted line."""
    pairs = [(run.rows[f"{puzzle}/{first}"], run.rows[f"{puzzle}/{second}"])
             for puzzle, rows in run.by_puzzle()
             if {first, second} <= {row.strategy for row in rows}]
    times = [row.median for pair in pairs for row in pair if row.seconds]
    if not times:
        return None
    low, gave_up = min(times) / 2, max(times) * 3
    points: dict[str, list[list[float]]] = {}
    for pair in pairs:
        points.setdefault(families.get(pair[0].puzzle, ""), []).append(
            [row.median if row.seconds else gave_up for row in pair])
    figure = Figure(figsize=(4.9, 3.7), layout="constrained")
    axes = figure.subplots()
    axes.plot([low, gave_up], [low, gave_up], color=GREY, linewidth=1)
    axes.plot([low, gave_up, gave_up], [gave_up, gave_up, low], ":", color=GREY)
    order = list(dict.fromkeys(["", *families.values()]))
    for family, series in points.items():
        index = order.index(family)
        axes.scatter(*zip(*series), s=12, alpha=0.7, color=COLOURS[index % len(COLOURS)],
                     marker=MARKERS[index % len(MARKERS)], label=family or "puzzles")
    axes.set(xscale="log", yscale="log", xlabel=first, ylabel=second)
    for axis in (axes.xaxis, axes.yaxis):
        label_log_axis(axis, duration)
    if 1 < len(points) <= 16:
        axes.legend(loc="center left", bbox_to_anchor=(1, 0.5), frameon=False, handletextpad=0)
    return figure


def overview(run: Run, families: dict[str, str]) -> dict[str, Any]:
    """The figures that sum a run up, by name."""
    strategies = list(dict.fromkeys(row.strategy for row in run.rows.values()))
    pairs = [("bfs", "dfs"), *((strategies[0], other) for other in strategies[1:])]
    figures = {"cactus": cactus(run)}
    for first, second in pairs:
        figures[f"{first}-against-{second}"] = scatter(run, first, second, families)
    return {name: figure for name, figure in figures.items() if figure is not None}
