"""Has decant-check confirm decant's answers to seeded puzzles that are too large for the oracle.

Usage: certify_random.py BUILD_FOLDER FIRST_SEED COUNT [WALK]

Each goal comes from a random walk of up to WALK pours, 40 by default. It exits with 1 if an answer
is refuted or a certificate is rejected. A puzzle that reaches a limit is counted and passed over.
"""

import json
import random
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path
from typing import Any

Json = dict[str, Any]
LIMITS = ["--time-limit", "20", "--memory-limit", "1G"]
LARGEST_JUG = {4: 900, 5: 300, 6: 120, 7: 60}


def walk(puzzle: Json, pours: int, draw: random.Random) -> list[int]:
    """Ignores the denied moves and forbidden states, so its end may be out of reach."""
    capacities, state = puzzle["capacities"], list(puzzle["start"])
    for _ in range(pours):
        source, target = draw.sample(range(len(state)), 2)
        if "fill" in puzzle["moves"]:
            state[source] = state[source] or capacities[source]
            state[target] %= capacities[target]
        amount = min(state[source], capacities[target] - state[target])
        state[source] -= amount
        state[target] += amount
    return state


def draw_goal(state: list[int], draw: random.Random) -> str:
    jug = draw.randrange(len(state))
    exact = ",".join(map(str, state))
    one_jug = ",".join(str(held) if index == jug else "_" for index, held in enumerate(state))
    return draw.choice([exact, exact, exact, one_jug, f"any:{state[jug]}", f"total:{sum(state)}"])


def draw_prices(draw: random.Random, charges_water: bool = True) -> str:
    selectors = ["pour", "fill", "empty", "fill:A", "fill:C", "empty:B", "pour:A:_", "pour:B:C"]
    forms = ["{}", "{}/unit", "{}+{}/unit"][: draw.randint(1, 3) if charges_water else 1]
    return ",".join(f"{moves}={draw.choice(forms).format(draw.randint(1, 5), draw.randint(1, 3))}"
                    for moves in ["empty:D", *draw.sample(selectors, 4)])


def draw_puzzle(seed: int, pours: int) -> Json:
    draw = random.Random(seed)
    jugs = draw.choice(list(LARGEST_JUG))
    capacities = [draw.randint(LARGEST_JUG[jugs] // 3, LARGEST_JUG[jugs]) for _ in range(jugs)]
    puzzle: Json = {"capacities": capacities, "moves": ["pour", "fill", "empty"]}
    puzzle["start"] = [draw.randint(0, size) * (draw.random() < 0.1) for size in capacities]
    if draw.random() < 0.25:
        puzzle["moves"] = ["pour"]
        puzzle["start"][0] = capacities[0] = sum(capacities[1:])
    ends = [walk(puzzle, draw.randint(pours // 2, pours), draw) for _ in range(2)]
    puzzle["goal"] = "|".join(draw_goal(end, draw) for end in ends[: draw.choice([1, 1, 1, 2])])
    if draw.random() < 0.2:
        puzzle["forbid"] = [",".join(["_", str(puzzle["start"][1] + 1), *"_" * (jugs - 2)])]
    if draw.random() < 0.2:
        puzzle["deny"] = [draw.choice(["pour:B:C", "pour:_:D", "fill:A", "empty:B"])]
    if draw.random() < 0.15:
        puzzle["max_moves"] = draw.randint(pours // 4, pours // 2)
    puzzle["cost"] = draw.choice(["moves"] * 4 + ["moved", "poured", "pour=2,fill=3,empty=1"])
    if draw.random() < 0.3:
        # Only an exact goal has a heuristic for a cost in water.
        puzzle["cost"] = draw_prices(draw, charges_water=not {":", "_"} & set(puzzle["goal"]))
    return puzzle


def certify(build: Path, puzzle: Json, file: Path) -> str:
    """Returns the status that was proved, or "limit". Raises ValueError on any fault."""
    solve = subprocess.run(
        [build / "decant", "solve", "--puzzle", "-", "--json", "--certificate", file, *LIMITS],
        input=json.dumps(puzzle), capture_output=True, text=True, check=False,
    )
    if solve.returncode == 20:
        return "limit"
    if solve.returncode not in (0, 10):
        raise ValueError(solve.stderr)
    answer = json.loads(solve.stdout)
    claim = {"puzzle": puzzle} | {key: answer[key] for key in ("status", "cost") if key in answer}
    check = subprocess.run(
        [build / "decant-check", file], capture_output=True, text=True, check=False
    )
    if check.returncode != 0 or json.loads(check.stdout) != claim:
        raise ValueError(check.stdout + check.stderr)
    return str(answer["status"])


def certify_seeds(build: Path, seeds: range, pours: int) -> Counter[str]:
    tally: Counter[str] = Counter()
    with tempfile.TemporaryDirectory() as folder:
        for seed in seeds:
            puzzle = draw_puzzle(seed, pours)
            try:
                status = certify(build, puzzle, Path(folder) / "certificate")
            except ValueError as fault:
                status = "fault"
                print(fault, end="")
            if status in ("limit", "fault"):
                print(f"{status} at seed {seed}: {json.dumps(puzzle)}", flush=True)
            tally[status] += 1
    return tally


def main() -> int:
    if len(sys.argv) not in (4, 5):
        sys.exit(__doc__)
    first, count, pours = [*map(int, sys.argv[2:]), 40][:3]
    tally = certify_seeds(Path(sys.argv[1]).resolve(), range(first, first + count), pours)
    print(", ".join(f"{number} {status}" for status, number in sorted(tally.items())))
    return 1 if tally["fault"] or tally["limit"] == count else 0


if __name__ == "__main__":
    sys.exit(main())
