"""Other tools on a suite's puzzles, each through `decant export`.

Every tool, decant included, runs on one core and is timed for its search alone: without starting
its process, compiling or translating its model, or building its graph. With --whole-processes all
of that counts, from the exported model to the answer. Where a tool has several settings that suit
these puzzles, the fastest on each puzzle counts.
"""

import contextlib
import importlib.util
import json
import os
import re
import resource
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from .results import Row
from .suite import BUILD, Entry

DECANT = str(BUILD / "decant")
PREPARING_SECONDS = 20
# What a run may take beyond its time limit, to start and to load its input.
LOADING_SECONDS = 2
MEMORY_BYTES = 4 << 30
# A family is graded, so a peer that has missed this many in a row is spared the rest.
MOST_MISSES = 3
PUZZLE_KEYS = ("capacities", "moves", "start", "goal", "forbid", "deny", "max_moves", "cost")
SPIN_TABLE_SIZES = ("-w18", "-w24")
FAST_DOWNWARD_SEARCHES = ("astar(pdb())", "astar(ipdb())", "astar(blind())")
IGRAPH = """
import igraph, sys, time
graph, most = igraph.Graph.Read_Ncol("jugs.ncol"), int(sys.argv[1])
began = time.perf_counter()
found = len(graph.get_all_simple_paths(0, to=graph.vs.select(name="goal"), cutoff=most))
print(time.perf_counter() - began, found)
"""


class Unsupported(Exception):
    pass


class GaveUp(Exception):
    pass


@dataclass
class Attempt:
    """One peer on one puzzle, in a folder of its own. Answers are spelled as decant's are."""

    entry: Entry
    folder: Path
    limit: float
    is_whole: bool
    preparing_seconds: float = 0

    def run(self, *command: str, limit: float = PREPARING_SECONDS) -> tuple[float, str]:
        began = time.perf_counter()
        with subprocess.Popen(
                command, cwd=self.folder, stdout=subprocess.PIPE, stderr=subprocess.STDOUT,
                encoding="utf-8", errors="replace", start_new_session=True,
                preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_DATA, (MEMORY_BYTES,) * 2)
        ) as process:
            try:
                output = process.communicate(timeout=limit)[0]
            except subprocess.TimeoutExpired as error:
                raise GaveUp from error
            finally:
                with contextlib.suppress(ProcessLookupError):
                    os.killpg(process.pid, signal.SIGKILL)
        return time.perf_counter() - began, output

    def prepare(self, *command: str) -> str:
        seconds, output = self.run(*command)
        self.preparing_seconds += seconds
        return output

    def counted(self, search_seconds: float, process_seconds: float) -> float:
        return self.preparing_seconds + process_seconds if self.is_whole else search_seconds

    def time_program(self, *command: str, limit: float) -> tuple[float, str]:
        """For a tool whose own clock is too coarse. Its search takes what any process does not."""
        start_up = min(self.run("true")[0] for _ in range(3))
        seconds, output = self.run(*command, limit=limit + start_up)
        return self.counted(max(seconds - start_up, 1e-6), seconds), output

    def fastest(self, settings: Sequence[str],
                run: Callable[[str, float], tuple[float, str]]) -> tuple[float, str]:
        """Tries each setting, for no longer than the best so far took."""
        finished: list[tuple[float, str, str]] = []
        for setting in settings:
            with contextlib.suppress(GaveUp):
                finished.append((*run(setting, min(finished)[0] if finished else self.limit),
                                 setting))
        if not finished:
            raise GaveUp
        seconds, answer, setting = min(finished)
        if len({other for _, other, _ in finished}) > 1:
            answer = " or ".join(other for _, other, _ in finished)
        print(f"{self.entry.name}: the fastest setting was {setting}", file=sys.stderr)
        return seconds, answer

    def export(self, model_format: str) -> None:
        puzzle = {key: value for key, value in self.entry.line.items() if key in PUZZLE_KEYS}
        if self.entry.job == "explore":
            # No state meets this, so that a checker visits them all.
            puzzle["goal"] = "total:1000000000"
        (self.folder / "puzzle.json").write_text(json.dumps(puzzle), encoding="utf-8")
        output = self.run(DECANT, "export", "--puzzle=puzzle.json", f"--format={model_format}",
                          "--out=.", "--memory-limit=1G")[1]
        if output:
            raise GaveUp if "gave up" in output else Unsupported

    def cost_of(self, plan: str) -> str:
        (self.folder / "plan").write_text(plan, encoding="utf-8")
        result = json.loads(self.run(DECANT, "verify", "--puzzle=puzzle.json", "--answer=plan",
                                     "--expect=optimal", "--score", "--json")[1])
        if result["verdict"] != "accepted":
            return str(result["verdict"])
        return f"cost {result['optimal_cost']}"


def find(pattern: str, output: str) -> str:
    if (found := re.search(pattern, output)) is None:
        raise GaveUp
    return found[1]


def require(condition: bool) -> None:
    if not condition:
        raise Unsupported


def by_decant(attempt: Attempt) -> tuple[float, str]:
    (attempt.folder / "line").write_text(json.dumps(attempt.entry.line), encoding="utf-8")
    whole, output = attempt.run(DECANT, "batch", "line", "--summary", "--stats", "--threads=1",
                                limit=attempt.limit + LOADING_SECONDS)
    result: dict[str, Any] = json.loads(find(r"(\{.*\})", output))
    if result["status"] in ("limit", "error"):
        raise GaveUp
    seconds = attempt.counted(float(result["stats"]["seconds"]), whole)
    if result["status"] == "unsolvable":
        return seconds, "unsolvable"
    if attempt.entry.job == "solve":
        return seconds, f"cost {result['cost']}"
    return seconds, str(result.get("count", result.get("states")))


def by_igraph(attempt: Attempt) -> tuple[float, str]:
    line = attempt.entry.line
    require(attempt.entry.job in ("all", "count") and not line.get("optimal"))
    require(line.get("limit") is None)
    most = line.get("max_moves")
    # It takes the bound itself, and the edge list has one more move, to "goal".
    attempt.entry = Entry(attempt.entry.id, {**line, "max_moves": None})
    attempt.export("edges")
    whole, output = attempt.run(sys.executable, "-c", IGRAPH, str(-1 if most is None else most + 1),
                                limit=attempt.limit + LOADING_SECONDS)
    seconds, count = find(r"^(\S+ \d+)$", output).split()
    return attempt.counted(float(seconds), whole), count if count != "0" else "unsolvable"


def require_a_checkers_job(entry: Entry) -> None:
    is_by_moves = entry.job == "solve" and entry.line.get("cost", "moves") == "moves"
    require(is_by_moves or (entry.job == "explore" and entry.line.get("max_moves") is None))


def by_spin(attempt: Attempt) -> tuple[float, str]:
    require_a_checkers_job(attempt.entry)
    attempt.export("promela")
    attempt.prepare("spin", "-a", "jugs.pml")
    attempt.prepare("cc", "-O2", "-DSAFETY", "-DBFS", "-DNOREDUCE", "pan.c", "-o", "pan")

    def search(table_size: str, limit: float) -> tuple[float, str]:
        seconds, output = attempt.time_program("./pan", table_size, "-m1000000000", limit=limit)
        if "assertion violated" in output:
            return seconds, attempt.cost_of(attempt.run("spin", "-t", "jugs.pml")[1])
        if "not completed" in output:
            raise GaveUp
        states = find(r"(\d+) states, stored", output)
        return seconds, states if attempt.entry.job == "explore" else "unsolvable"

    return attempt.fastest(SPIN_TABLE_SIZES, search)


def by_rumur(attempt: Attempt) -> tuple[float, str]:
    require_a_checkers_job(attempt.entry)
    attempt.export("murphi")
    attempt.prepare("rumur", "--threads=1", "jugs.m", "--output=jugs.c")
    attempt.prepare("cc", "-std=c11", "-O2", "-march=native", "jugs.c", "-o", "jugs", "-lpthread",
                    "-latomic")
    seconds, output = attempt.time_program("./jugs", limit=attempt.limit)
    if "not at a goal" in output:
        return seconds, attempt.cost_of("\n".join(re.findall(r'Rule "(.*)" fired', output)))
    states = find(r"(?s)No error found.*?(\d+) states, \d+ rules fired", output)
    return seconds, states if attempt.entry.job == "explore" else "unsolvable"


def by_fast_downward(attempt: Attempt) -> tuple[float, str]:
    require(attempt.entry.job == "solve")
    attempt.export("pddl")
    find("(translate exit code: 0)",
         attempt.prepare("fast-downward.py", "--translate", "domain.pddl", "problem.pddl"))

    def search(configuration: str, limit: float) -> tuple[float, str]:
        whole, output = attempt.run("fast-downward.py", "output.sas", "--search", configuration,
                                    limit=limit + LOADING_SECONDS)
        seconds = attempt.counted(float(find(r"Total time: ([\d.]+)s", output)), whole)
        if "Completely explored state space" in output:
            return seconds, "unsolvable"
        find("(Solution found)", output)
        return seconds, attempt.cost_of((attempt.folder / "sas_plan").read_text(encoding="utf-8"))

    return attempt.fastest(FAST_DOWNWARD_SEARCHES, search)


def by_kstar(attempt: Attempt) -> tuple[float, str]:
    """Its plans may repeat a state, so only their number can be compared with decant's."""
    line = attempt.entry.line
    require(attempt.entry.job == "all" and line.get("limit") is not None)
    require(line.get("cost", "moves") == "moves" and not line.get("optimal"))
    attempt.export("pddl")
    search = f"kstar(blind(),k={int(line['limit'])},dump_plans=false,dump_plan_files=false)"
    # Its driver cannot translate without searching.
    whole, output = attempt.run("kstar", "domain.pddl", "problem.pddl", "--search", search,
                                limit=attempt.limit + PREPARING_SECONDS)
    seconds = float(find(r"Search time: ([\d.e-]+)s", output))
    return attempt.counted(seconds, whole), find(r"Found plans: (\d+)", output)


def installed() -> dict[str, Callable[[Attempt], tuple[float, str]]]:
    found: dict[str, Callable[[Attempt], tuple[float, str]]] = {"decant": by_decant}
    for name, is_there, run in [
        ("igraph", importlib.util.find_spec("igraph"), by_igraph),
        ("spin", shutil.which("spin"), by_spin),
        ("rumur", shutil.which("rumur"), by_rumur),
        ("fast-downward", shutil.which("fast-downward.py"), by_fast_downward),
        ("kstar", shutil.which("kstar"), by_kstar),
    ]:
        if is_there:
            found[name] = run
        else:
            print(f"{name} is not installed, and is left out", file=sys.stderr)
    return found


def measure(entries: list[Entry], limit: float, selection: str, is_whole: bool) -> list[Row]:
    rows = []
    misses: dict[tuple[str, str], int] = {}
    peers = installed()
    for entry in entries:
        for peer, run in peers.items():
            row = Row(f"{entry.name}/{peer}", "limit: time")
            if not re.search(selection, row.name):
                continue
            streak = (entry.family or entry.name, peer)
            with tempfile.TemporaryDirectory() as folder:
                try:
                    if misses.get(streak, 0) < MOST_MISSES:
                        seconds, answer = run(Attempt(entry, Path(folder), limit, is_whole))
                        if seconds <= limit:
                            row.seconds, row.answer = [seconds], answer
                except Unsupported:
                    continue
                except GaveUp:
                    pass
            misses[streak] = 0 if row.seconds else misses.get(streak, 0) + 1
            rows.append(row)
    return rows


def disagreements(rows: list[Row]) -> list[str]:
    first: dict[str, Row] = {}
    return [f"DIFFERENT ANSWER {row.name}: {row.answer}, not {first[row.puzzle].answer}"
            for row in rows
            if row.seconds and first.setdefault(row.puzzle, row).answer != row.answer]
