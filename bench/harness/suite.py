"""Runs decant_bench on a suite."""

import argparse
import json
import os
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from . import results

BENCH = Path(__file__).resolve().parent.parent
BUILD = Path(os.environ.get("DECANT_BUILD", BENCH.parent / "build" / "release"))
# The suites whose default is not every strategy.
STRATEGIES = {"standard-hard": "auto,bfs,bidirectional,bi-astar,astar:receivers,astar:potentials,"
                               "astar:potentials:1.5,beam"}


@dataclass
class Entry:
    id: str
    line: dict[str, Any]

    @property
    def job(self) -> str:
        return str(self.line.get("ask") or "solve").lower()

    @property
    def name(self) -> str:
        return f"{self.job}/{self.id}"

    @property
    def family(self) -> str:
        return str(self.line.get("family") or "")


def path_of(suite: str) -> Path:
    shipped = BENCH / "suites" / f"{suite}.jsonl"
    return shipped if shipped.is_file() else Path(suite)


def read(suite: str) -> list[Entry]:
    """decant checks the puzzles. Lines that are no objects are its titles and comments."""
    entries = []
    for number, text in enumerate(path_of(suite).read_text("utf-8-sig").splitlines(), 1):
        if text.lstrip().startswith("{"):
            line = {key.lower(): value for key, value in json.loads(text).items()}
            name = line.get("id", f"line-{number}")
            entries.append(Entry(name if isinstance(name, str) else json.dumps(name), line))
    return entries


def run(arguments: argparse.Namespace) -> results.Run | None:
    """Returns None if answers disagree or nothing was measured."""
    threads = arguments.threads
    if threads is None and arguments.suite == "scaling":
        threads = ",".join(map(str, sorted({1, len(os.sched_getaffinity(0))})))
    flags = {
        "suite": path_of(arguments.suite),
        "time-limit": arguments.time_limit,
        "threads": threads,
        "strategy": arguments.strategy or STRATEGIES.get(arguments.suite),
        "ablation": 1 if arguments.suite == "ablation" else None,
        "handicap": arguments.handicap,
        "benchmark_filter": arguments.filter,
        "benchmark_repetitions": max(arguments.repetitions, 1),
        "benchmark_enable_random_interleaving": "true",
        # A short limit asks for a quick run, so fast puzzles are repeated less too.
        "benchmark_min_time": min(0.03, float(arguments.time_limit) / 30 or 0.03),
    }
    with tempfile.TemporaryDirectory() as folder:
        flags["benchmark_out"] = output = Path(folder, "run.json")
        words = [f"--{flag}={value}" for flag, value in flags.items() if value is not None]
        done = subprocess.run([str(BUILD / "decant_bench"), *words], capture_output=True,
                              encoding="utf-8", errors="replace", check=False)
        if done.returncode == 0:
            # Its other messages are Google Benchmark's description of the machine.
            sys.stderr.writelines(line for line in done.stderr.splitlines(keepends=True)
                                  if line.startswith("decant: warning"))
            return results.load(output)
    message = (done.stderr.splitlines() or [f"decant_bench ended with {done.returncode}"])[-1]
    if done.returncode == 2:
        raise results.BadInput(message)
    wrong = {line.split("/manual_time")[0] for line in done.stdout.splitlines() if "wrong:" in line}
    print(message, *sorted(wrong), sep="\n", file=sys.stderr)
    return None
