"""Runs strategies on a suite of puzzles, and reports which answer most and how fast."""

import argparse
import platform
import re
import sys
import tempfile
from pathlib import Path

from . import (coverage, gate, peers, pipe, ranking, results, rows, standard, startup, suite,
               tables, throughput)

# These only print.
TABLES = ("throughput", "survey", "pipe", "startup", "coverage", "make-standard",
          "make-standard-hard")
# What --from has no use for.
MEASURING = ("suite", "peers", "strategy", "filter", "repetitions", "time_limit", "threads",
             "handicap", "save", "against", "whole_processes")


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="tools/bench", description=__doc__)
    add = parser.add_argument
    add("suite", nargs="?", default="classic",
        help="classic, standard, standard-hard, listing, shortest, counting, scaling, ablation, or "
             f"a file in decant batch's format; or peers, or {', '.join(TABLES)}")
    add("peers_suite", nargs="?", default="peers", metavar="SUITE", help="after peers: any suite")
    add("--peers", action="store_true", help="run the peers beside the strategies")
    add("--whole-processes", action="store_true",
        help="for peers: also count starting each tool, and compiling or translating its model")
    add("--from", dest="sources", action="append", type=Path, metavar="FILE",
        help="run nothing, and report on the rows of compare (CSV or JSON) or on a saved run; "
             "may be repeated")
    add("--strategy", metavar="NAMES",
        help="such as textbook,bfs,astar:sums,astar:1.5; default: all that do the job")
    add("--filter", default=".", help="a regular expression over JOB/ID/STRATEGY")
    add("--repetitions", type=int, default=5, help="default: 5; the gate needs at least 4")
    add("--time-limit", default="1", metavar="SECONDS", help="for each run; default: 1")
    add("--seed", type=int, default=1, help="for coverage and make-standard; default: 1")
    add("--each", type=int, default=5, metavar="N",
        help="for coverage: the puzzles of each goal and cost; default: 5")
    add("--threads", metavar="N,N", help="default: all cores; for scaling, also one")
    add("--save", type=Path, metavar="FILE", help="keep the run as a baseline")
    add("--against", type=Path, metavar="FILE", help="exit 1 if slower than this baseline")
    add("--threshold", type=float, default=25, metavar="PERCENT", help="default: 25")
    add("--report", type=Path, metavar="FILE.html", help="write a self-contained page of charts")
    add("--markdown", action="store_true", help="print only the rankings, as Markdown tables")
    add("--plots", type=Path, metavar="FOLDER", help="write the report's plots as SVG and PDF")
    add("--chart", type=Path, metavar="FILE.svg", help="write a chart of bfs against dfs")
    add("--handicap", metavar="STRATEGY", help="slow one down four times, to try the gate")
    arguments = parser.parse_args()
    for name in MEASURING if arguments.sources else []:
        if getattr(arguments, name) != parser.get_default(name):
            word = "suite" if name == "suite" else "--" + name.replace("_", "-")
            parser.error(f"--from runs nothing, so it takes no {word}")
    if arguments.whole_processes and arguments.suite != "peers":
        parser.error("--whole-processes is only for the command peers")
    return arguments


def write_whole(path: Path, text: str) -> None:
    """A failed write leaves an earlier baseline as it was."""
    with tempfile.TemporaryDirectory(dir=path.parent) as folder:
        draft = Path(folder, "draft")
        draft.write_text(text, encoding="utf-8")
        draft.replace(path)


def print_table(arguments: argparse.Namespace) -> int:
    if arguments.suite == "coverage":
        return coverage.run(arguments.seed, arguments.each, float(arguments.time_limit))
    if arguments.suite.startswith("make-"):
        for line in standard.lines(arguments.seed, arguments.suite.removeprefix("make-")):
            print(line, flush=True)
        return 0
    if arguments.suite == "survey":
        return throughput.survey()
    if arguments.suite == "startup":
        return startup.run(arguments.repetitions)
    return pipe.run(arguments.repetitions) if arguments.suite == "pipe" else throughput.run()


def measure(arguments: argparse.Namespace) -> results.Run | None:
    """Returns None if answers disagree or nothing was measured."""
    run = None
    if arguments.suite == "peers":
        arguments.suite = arguments.peers_suite
    elif (run := suite.run(arguments)) is None:
        return None
    entries, limit = suite.read(arguments.suite), float(arguments.time_limit)
    if run is None or arguments.peers:
        measured = peers.measure(entries, limit, arguments.filter, arguments.whole_processes)
        if faults := peers.disagreements(measured) if measured else ["nothing was measured"]:
            print(*faults, sep="\n", file=sys.stderr)
            return None
        run = results.with_rows(run, measured)
    puzzles = run.by_puzzle()
    run.lines = {entry.name: entry.line for entry in entries if entry.name in puzzles}
    run.time_limits = {limit}
    run.raw["context"]["system"] = f"{platform.machine()}, {platform.system()}"
    return run


def draw(arguments: argparse.Namespace, run: results.Run) -> None:
    from . import charts, report  # Matplotlib is slow to load.
    if arguments.report:
        source = ", ".join(Path(path).name for path in arguments.sources or [arguments.suite])
        write_whole(arguments.report, report.page(run, source))
    if arguments.chart:
        write_whole(arguments.chart, charts.to_svg(charts.bfs_against_dfs(run)))
    for name, figure in charts.overview(run).items() if arguments.plots else []:
        stem = re.sub(r"[^\w.@-]", "-", name)
        write_whole(arguments.plots / f"{stem}.svg", charts.to_svg(figure))
        figure.savefig(arguments.plots / f"{stem}.pdf")


def main() -> int:
    arguments = parse_arguments()
    outputs = [path for path in (arguments.save, arguments.report, arguments.chart) if path]
    if arguments.peers_suite != "peers" and arguments.suite != "peers":
        raise results.BadInput("give one suite")
    if arguments.suite in TABLES:
        if outputs or arguments.against or arguments.plots or arguments.markdown:
            raise results.BadInput(f"{arguments.suite} only prints a table")
        return print_table(arguments)
    for path in outputs:
        if not path.parent.is_dir() or (path.exists() and not path.is_file()):
            raise results.BadInput(f"cannot write {path}")
        if path.resolve() in map(Path.resolve, arguments.sources or [Path(arguments.suite)]):
            raise results.BadInput(f"{path} is an input, and would be overwritten")
    if arguments.plots:
        arguments.plots.mkdir(parents=True, exist_ok=True)
    baseline = results.load(arguments.against) if arguments.against else None
    run = rows.read(arguments.sources) if arguments.sources else measure(arguments)
    if run is None:
        return 1
    print(tables.as_markdown(run) if arguments.markdown else tables.describe_run(run))
    if arguments.report or arguments.chart or arguments.plots:
        draw(arguments, run)
    if wrong := ranking.contradictions(run) if arguments.sources else []:
        print("The answers cannot all be right for", ", ".join(wrong), file=sys.stderr)
        return 1
    faults = gate.faults(baseline, run, arguments.threshold) if baseline else []
    if baseline:
        print("\n".join(faults) or f"No slowdown past {arguments.threshold:g}%, no changed answer.")
    if arguments.save and not (faults and arguments.save.resolve() == arguments.against.resolve()):
        write_whole(arguments.save, results.dump(run))
    return 1 if faults else 0


if __name__ == "__main__":
    try:
        sys.exit(main())
    except (results.BadInput, OSError, ValueError) as error:
        print(f"tools/bench: {error}", file=sys.stderr)
        sys.exit(2)
    except KeyboardInterrupt:
        sys.exit(20)
