"""Runs a suite of benchmarks, and prints the median, spread and ratio to the baseline of each."""

import argparse
import sys
import tempfile
from pathlib import Path

from . import coverage, gate, peers, results, suite, throughput


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="tools/bench", description=__doc__)
    add = parser.add_argument
    add("suite", nargs="?", default="classic",
        help="classic, listing, shortest, counting, scaling, ablation, or a file in decant batch's "
             "format; or peers, throughput or coverage")
    add("--filter", default=".", help="a regular expression over JOB/ID/STRATEGY")
    add("--repetitions", type=int, default=5, help="default: 5; the gate needs at least 4")
    add("--time-limit", default="1", metavar="SECONDS", help="for each run; default: 1")
    add("--seed", type=int, default=1, help="for coverage; default: 1")
    add("--each", type=int, default=5, metavar="N",
        help="for coverage: the puzzles of each goal and cost; default: 5")
    add("--threads", metavar="N,N", help="default: all cores; for scaling, also one")
    add("--save", type=Path, metavar="FILE", help="keep the run as a baseline")
    add("--against", type=Path, metavar="FILE", help="exit 1 if slower than this baseline")
    add("--threshold", type=float, default=25, metavar="PERCENT", help="default: 25")
    add("--report", type=Path, metavar="FILE.html", help="write a self-contained page of charts")
    add("--chart", type=Path, metavar="FILE.svg", help="write a chart of bfs against dfs")
    add("--handicap", metavar="STRATEGY", help="slow one down four times, to try the gate")
    return parser.parse_args()


def write_whole(path: Path, text: str) -> None:
    """A failed write leaves an earlier baseline as it was."""
    with tempfile.TemporaryDirectory(dir=path.parent) as folder:
        draft = Path(folder, "draft")
        draft.write_text(text, encoding="utf-8")
        draft.replace(path)


def main() -> int:
    arguments = parse_arguments()
    outputs = [path for path in (arguments.save, arguments.report, arguments.chart) if path]
    if arguments.suite in ("peers", "throughput", "coverage"):
        if outputs or arguments.against:
            raise results.BadInput(f"{arguments.suite} only prints a table")
        if arguments.suite == "coverage":
            return coverage.run(arguments.seed, arguments.each, float(arguments.time_limit))
        return peers.run() if arguments.suite == "peers" else throughput.run()
    for path in outputs:
        if not path.parent.is_dir() or (path.exists() and not path.is_file()):
            raise results.BadInput(f"cannot write {path}")
    baseline = results.load(arguments.against) if arguments.against else None
    run = suite.run(arguments)
    if run is None:
        return 1
    print(results.table(run))
    if arguments.report or arguments.chart:
        from . import report  # Matplotlib is slow to load.
        if arguments.report:
            write_whole(arguments.report, report.page(run, arguments.suite))
        if arguments.chart:
            write_whole(arguments.chart, report.bfs_against_dfs(run))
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
