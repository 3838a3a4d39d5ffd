"""Times small jobs as whole processes, against a C++ program that does nothing."""

import os
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

from .results import BadInput
from .suite import BUILD
from .tables import align
from .wording import duration

RUNS_IN_A_REPETITION = 100
# The include makes it load the C++ library, as nearly any real program does.
EMPTY_PROGRAM = "#include <iostream>\nint main() {}\n"
ANSWERS = {
    "states": "8,0,0 -> 3,5,0 -> 3,2,3 -> 6,2,0 -> 6,0,2 -> 1,5,2 -> 1,4,3 -> 4,4,0\n",
    "moves": "pour A B\npour B C\npour C A\npour B C\npour A B\npour B C\npour C A\n",
}


def time_process(command: list[str]) -> float:
    """The subprocess module would add more time than some of these programs take."""
    silence = [(os.POSIX_SPAWN_OPEN, stream, os.devnull, os.O_WRONLY, 0) for stream in (1, 2)]
    began = time.perf_counter()
    status = os.waitpid(os.posix_spawn(command[0], command, {}, file_actions=silence), 0)[1]
    seconds = time.perf_counter() - began
    if status != 0:
        raise BadInput(f"{' '.join(command)} failed")
    return seconds


def medians(commands: list[list[str]], runs: int) -> list[float]:
    """The commands take turns, so that a change in the machine's speed touches them all."""
    rounds = [list(map(time_process, commands)) for _ in range(runs)]
    return list(map(statistics.median, zip(*rounds)))


def table(programs: dict[str, Path], runs: int) -> str:
    with tempfile.TemporaryDirectory() as folder:
        empty = str(Path(folder, "empty"))
        subprocess.run(["c++", "-O2", "-x", "c++", "-", "-o", empty], input=EMPTY_PROGRAM,
                       text=True, check=True)
        jobs = {job: job.split() for job in ("--version", "solve 8,5,3", "all 8,5,3")}
        for form, answer in ANSWERS.items():
            Path(folder, form).write_text(answer, encoding="utf-8")
            jobs[f"verify 8,5,3, given {form}"] = ["verify", "8,5,3", f"--answer={folder}/{form}"]
        commands = [[str(path), *words] for words in jobs.values() for path in programs.values()]
        baseline, *times = medians([[empty], *commands], runs)
    cells = (f"{duration(seconds)} ({seconds / baseline:.2f}x)" for seconds in times)
    rows = [[job, *(next(cells) for _ in programs)] for job in jobs]
    return (f"An empty, dynamically linked C++ program takes {duration(baseline)}.\n"
            + align([["decant", *programs], *rows]))


def run(repetitions: int) -> int:
    programs = {"in the archive": BUILD / "static" / "decant", "as built": BUILD / "decant"}
    print(table(programs, RUNS_IN_A_REPETITION * max(repetitions, 1)))
    return 0
