"""Times small jobs as whole processes, against a C++ program that does nothing."""

import os
import statistics
import subprocess
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

from .results import BadInput
from .suite import BUILD
from .tables import align
from .wording import duration

RUNS_IN_A_REPETITION = 100
BASELINE = "an empty C++ program"
# The include makes it load the C++ library, as nearly any real program does.
EMPTY_PROGRAM = "#include <iostream>\nint main() {}\n"
ANSWERS = {
    "states": "8,0,0 -> 3,5,0 -> 3,2,3 -> 6,2,0 -> 6,0,2 -> 1,5,2 -> 1,4,3 -> 4,4,0\n",
    "moves": "pour A B\npour B C\npour C A\npour B C\npour A B\npour B C\npour C A\n",
}


class Times(NamedTuple):
    elapsed: float
    cpu: float  # On a busy machine only this one is steady.

    def against(self, baseline: "Times") -> list[str]:
        return [f"{duration(own)} ({own / other:.2f}x)" for own, other in zip(self, baseline)]


def time_process(command: list[str]) -> Times:
    """The subprocess module would add more time than some of these programs take."""
    silence = [(os.POSIX_SPAWN_OPEN, stream, os.devnull, os.O_WRONLY, 0) for stream in (1, 2)]
    began = time.perf_counter()
    process = os.posix_spawn(command[0], command, dict[str, str](), file_actions=silence)
    _, status, usage = os.wait4(process, 0)
    elapsed = time.perf_counter() - began
    if status != 0:
        raise BadInput(f"{' '.join(command)} failed")
    return Times(elapsed, usage.ru_utime + usage.ru_stime)


def medians(commands: dict[str, list[str]], runs: int) -> dict[str, Times]:
    """The commands take turns, so that a change in the machine's speed touches them all."""
    times: dict[str, list[Times]] = {name: [] for name in commands}
    for _ in range(runs):
        for name, command in commands.items():
            times[name].append(time_process(command))
    return {name: Times(statistics.median(run.elapsed for run in each),
                        statistics.median(run.cpu for run in each))
            for name, each in times.items()}


def table(programs: dict[str, Path], runs: int) -> str:
    with tempfile.TemporaryDirectory() as folder:
        commands = {BASELINE: [f"{folder}/empty"]}
        subprocess.run(["c++", "-O2", "-x", "c++", "-", "-o", *commands[BASELINE]],
                       input=EMPTY_PROGRAM, text=True, check=True)
        jobs = {job: job.split() for job in ("--version", "solve 8,5,3", "all 8,5,3")}
        for form, answer in ANSWERS.items():
            Path(folder, form).write_text(answer, encoding="utf-8")
            jobs[f"verify 8,5,3, given {form}"] = ["verify", "8,5,3", f"--answer={folder}/{form}"]
        commands |= {f"{name}: {job}": [str(path), *words]
                     for name, path in programs.items() for job, words in jobs.items()}
        times = medians(commands, runs)
    return align([["process", "elapsed", "CPU time"],
                  *([name, *own.against(times[BASELINE])] for name, own in times.items())])


def run(repetitions: int) -> int:
    programs = {"archive": BUILD / "static" / "decant", "ordinary build": BUILD / "decant"}
    print(table(programs, RUNS_IN_A_REPETITION * max(repetitions, 1)))
    return 0
