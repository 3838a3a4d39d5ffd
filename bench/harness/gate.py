"""Holds a run to a saved one. Google Benchmark's compare.py does the statistics."""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from .results import BASELINE, BadInput, Run
from .wording import duration

COMPARE = Path(os.environ.get("BENCHMARK_COMPARE", "/usr/share/benchmark/compare.py"))
SIGNIFICANCE = 0.05
FEWEST_REPETITIONS = 4  # With fewer, the U test can never reach that significance.


def p_values(baseline: Run, run: Run, names: list[str]) -> dict[str, float]:
    if not COMPARE.is_file():
        raise BadInput("compare.py is missing; install libbenchmark-tools or set BENCHMARK_COMPARE")
    with tempfile.TemporaryDirectory() as folder:
        files = [Path(folder, name) for name in ("out.json", "before.json", "after.json")]
        for file, source in zip(files[1:], (baseline, run)):
            entries = [
                {"name": name, "real_time": seconds, "cpu_time": seconds, "time_unit": "s"}
                for name in names for seconds in source.rows[name].seconds
            ]
            file.write_text(json.dumps({"context": {}, "benchmarks": entries}), encoding="utf-8")
        subprocess.run([sys.executable, "-B", COMPARE, "--dump_to_json", files[0], "benchmarks",
                        *files[1:]], stdout=subprocess.DEVNULL, check=True)
        return {entry["name"]: entry["utest"]["time_pvalue"]
                for entry in json.loads(files[0].read_bytes()) if entry["utest"]}


def faults(baseline: Run, run: Run, threshold_percent: float) -> list[str]:
    shared = [name for name in run.rows if name in baseline.rows and baseline.rows[name].seconds]
    if not shared:
        return ["FAIL: the baseline has none of this run's benchmarks"]
    timed = [name for name in shared if run.rows[name].seconds]
    if any(len(side.rows[name].seconds) < FEWEST_REPETITIONS
           for side in (baseline, run) for name in timed):
        raise BadInput(f"the gate needs at least {FEWEST_REPETITIONS} repetitions in both runs")
    chances = p_values(baseline, run, timed) if timed else {}
    found = []
    for name in shared:
        before, after = baseline.rows[name], run.rows[name]
        is_own = not after.strategy.startswith(BASELINE)
        if not after.seconds:
            found += [f"SLOWER {name}: was {duration(before.median)}, now {after.answer}"] * is_own
        elif before.answer != after.answer:
            found.append(f"CHANGED {name}: was {before.answer}, now {after.answer}")
        elif (is_own and after.median > before.median * (1 + threshold_percent / 100)
              and chances[name] < SIGNIFICANCE):
            found.append(f"SLOWER {name}: was {duration(before.median)}, now "
                         f"{duration(after.median)} (p = {chances[name]:.3f})")
    return found
