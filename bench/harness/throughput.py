"""Times the commands that do bulk work, as whole processes."""

import json
import math
import subprocess
import tempfile
import time
from pathlib import Path

from .suite import BUILD

PUZZLES = 100_000
LINES = 1_000_000
SURVEY = ["survey", "1-50,1-50,1-50", "--moves=all", "--goal=any", "--json"]
SURVEYED_SETS = math.comb(50 + 2, 3)


def timed(command: list[str]) -> tuple[float, str]:
    began = time.perf_counter()
    output = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    return time.perf_counter() - began, output


def as_a_reply(puzzle: str, result: str) -> str:
    """The plan in words, without its last move, so that its score needs a search."""
    steps = [f"{number}. Pour jug {move['from']} into jug {move['to']}."
             for number, move in enumerate(json.loads(result)["moves"][:-1], 1)]
    return json.dumps({**json.loads(puzzle), "ask": "verify", "score": True,
                       "answer": "\n".join(steps)}) + "\n"


def run() -> int:
    """Returns 1 if an answer is wrong."""
    decant = str(BUILD / "decant")
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "input")
        file.write_text(timed([decant, "generate", "--jugs=3", "--length=7",
                               f"--cases={PUZZLES}"])[1])
        seconds, output = timed([decant, "batch", str(file)])
        print(f"batch: {PUZZLES / seconds:,.0f} three-jug puzzles a second, with their plans")
        is_right = [json.loads(line)["length"] for line in output.splitlines()] == [7] * PUZZLES

        replies = map(as_a_reply, file.read_text().splitlines(), output.splitlines())
        file.write_text("".join(replies))
        seconds, output = timed([decant, "batch", str(file)])
        print(f"batch: {PUZZLES / seconds:,.0f} answers scored a second")
        left = [json.loads(line)["moves_left"] for line in output.splitlines()]
        is_right &= left == [1] * PUZZLES

        puzzle = ["4,3,2,1", "--goal=2,2,0,0", "--max-moves=14"]
        text = timed([decant, "all", *puzzle])[1]
        file.write_text(text)
        seconds, output = timed([decant, "verify", *puzzle, "--expect=all", f"--answer={file}"])
        lines = text.count("\n")
        print(f"verify: a list of {lines:,} lines in {seconds:.1f} s")
    return 0 if is_right and lines >= LINES and output.startswith("accepted") else 1


def survey() -> int:
    """Returns 1 unless there is a row for each set of jugs, and `batch` confirms every key."""
    decant = str(BUILD / "decant")
    seconds, output = timed([decant, *SURVEY])
    rows = [json.loads(line) for line in output.splitlines()]
    hardest = max(rows, key=lambda row: int(row["key"]["cost"]))
    print(f"decant {' '.join(SURVEY)}: {len(rows):,} sets of jugs in {seconds:.2f} s, "
          f"{len(rows) / seconds:,.0f} a second\nThe hardest: {json.dumps(hardest)}")
    checked = subprocess.run([decant, "batch", "--summary"], input=output, text=True,
                             stdout=subprocess.DEVNULL, check=False)
    sets = {tuple(sorted(row["capacities"])) for row in rows}
    return 0 if len(rows) == len(sets) == SURVEYED_SETS and checked.returncode == 0 else 1
