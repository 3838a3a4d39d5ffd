"""Runs a suite of benchmarks, and prints the median, spread and ratio to the baseline of each."""

import argparse
import sys
import tempfile
from pathlib import Path

from . import coverage, gate, peers, pipe, results, standard, suite, throughput

# These only print.
TABLES = ("throughput", "pipe", "coverage", "make-standard")


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="tools/bench", description=__doc__)
    add = parser.add_argument
    add("suite", nargs="?", default="classic",
        help="classic, standard, listing, shortest, counting, scaling, ablation, or a file in "
             f"decant batch's format; or peers, or {', '.join(TABLES)}")
    add("peers_suite", nargs="?", default="peers", metavar="SUITE", help="after peers: any suite")
    add("--peers", action="store_true", help="run the peers beside the strategies")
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
    add("--plots", type=Path, metavar="FOLDER", help="write the report's plots as SVG and PDF")
    add("--chart", type=Path, metavar="FILE.svg", help="write a chart of bfs against dfs")
    add("--handicap", metavar="STRATEGY", help="slow one down four times, to try the gate")
    return parser.parse_args()


def write_whole(path: Path, text: str) -> None:
    """A failed write leaves an earlier baseline as it was."""
    with tempfile.TemporaryDirectory(dir=path.parent) as folder:
        draft = Path(folder, "draft")
        draft.write_text(text, encoding="utf-8")
        draft.replace(path)


def print_table(arguments: argparse.Namespace) -> int:
    if arguments.suite == "coverage":
        return coverage.run(arguments.seed, arguments.each, float(arguments.time_limit))
    if arguments.suite == "make-standard":
        print(*standard.lines(arguments.seed), sep="\n")
        return 0
    return pipe.run(arguments.repetitions) if arguments.suite == "pipe" else throughput.run()


def measure(arguments: argparse.Namespace) -> results.Run | None:
    """Returns None if answers disagree or nothing was measured."""
    run = None
    if arguments.suite == "peers":
        arguments.suite = arguments.peers_suite
    elif (run := suite.run(arguments)) is None or not arguments.peers:
        return run
    rows = peers.measure(suite.read(arguments.suite), float(arguments.time_limit), arguments.filter)
    if faults := peers.disagreements(rows) if rows else ["nothing was measured"]:
        print(*faults, sep="\n", file=sys.stderr)
        return None
    return results.with_rows(run, rows)


def draw(arguments: argparse.Namespace, run: results.Run, families: dict[str, str]) -> None:
    from . import charts, report  # Matplotlib is slow to load.
    if arguments.report:
        write_whole(arguments.report, report.page(run, Path(arguments.suite).name, families))
    if arguments.chart:
        write_whole(arguments.chart, charts.to_svg(charts.bfs_against_dfs(run)))
    for name, figure in charts.overview(run, families).items() if arguments.plots else []:
        write_whole(arguments.plots / f"{name}.svg", charts.to_svg(figure))
        figure.savefig(arguments.plots / f"{name}.pdf")


def main() -> int:
    arguments = parse_arguments()
    outputs = [path for path in (arguments.save, arguments.report, arguments.chart) if path]
    if arguments.peers_suite != "peers" and arguments.suite != "peers":
        raise results.BadInput("give one suite")
    if arguments.suite in TABLES:
        if outputs or arguments.against or arguments.plots:
            raise results.BadInput(f"{arguments.suite} only prints a table")
        return print_table(arguments)
    for path in outputs:
        if not path.parent.is_dir() or (path.exists() and not path.is_file()):
            raise results.BadInput(f"cannot write {path}")
    if arguments.plots:
        arguments.plots.mkdir(parents=True, exist_ok=True)
    baseline = results.load(arguments.against) if arguments.against else None
    run = measure(arguments)
    if run is None:
        return 1
    families = {entry.name: entry.family for entry in suite.read(arguments.suite)}
    print(results.table(run, families))
    if arguments.report or arguments.chart or arguments.plots:
        draw(arguments, run, families)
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
