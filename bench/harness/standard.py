"""Makes bench/suites/standard.jsonl: eight families of 30 puzzles each, from small to large."""

import json
import math
import random
import subprocess
from collections.abc import Iterator
from typing import Any

from .suite import BUILD

GRADES = 30
# The job, the jugs, whether there is a tap, the cost, and the first and last grade's largest jug.
FAMILIES = {
    "pour-4": ("solve", 4, False, "moves", 12, 6000),
    "pour-6": ("solve", 6, False, "moves", 10, 250),
    "tap-3": ("solve", 3, True, "moves", 8, 4000),
    "total-5": ("solve", 5, True, "moves", 6, 20000),
    "water-4": ("solve", 4, True, "moved", 6, 200),
    "prices-3": ("solve", 3, True, "fill=3,pour=2", 8, 3000),
    "list-4": ("all", 4, False, "moves", 8, 40),
    "explore-5": ("explore", 5, False, "moves", 12, 800),
}
KEY_FIELDS = ("status", "cost", "length", "count", "digest")


def answer(line: dict[str, Any]) -> dict[str, Any]:
    done = subprocess.run([str(BUILD / "decant"), "batch", "--summary"], input=json.dumps(line),
                          capture_output=True, encoding="utf-8", check=True)
    result = json.loads(done.stdout)
    if result["status"] == "explored":
        return {"status": "explored", "count": str(result["states"])}
    return {field: result[field] for field in KEY_FIELDS if field in result}


def draw_state(capacities: list[int], has_tap: bool, draw: random.Random) -> list[int]:
    """Any state with a jug empty or full, and without a tap, with the first jug's water."""
    while True:
        state = [draw.randint(0, capacity) for capacity in capacities]
        bound = draw.randrange(1, len(state))
        state[bound] = draw.choice([0, capacities[bound]])
        state[0] = state[0] if has_tap else capacities[0] - sum(state[1:])
        if state[0] >= 0:
            return state


def draw_line(family: str, grade: int, draw: random.Random) -> dict[str, Any]:
    job, jugs, has_tap, cost, smallest, largest = FAMILIES[family]
    size = round(smallest * (largest / smallest) ** (grade / (GRADES - 1)))
    others = draw.sample(range(max(1, size // 12), size if has_tap else size * 2 // 3), jugs - 1)
    capacities = [size, *sorted(others, reverse=True)]
    line = {"id": f"{family}-{grade + 1:02}", "family": family, "ask": job,
            "capacities": capacities, "moves": "all" if has_tap else "pour", "cost": cost}
    if family.startswith("total"):
        line["goal"] = f"total:{draw.randint(size, sum(capacities))}"
    elif job != "explore":
        line["goal"] = ",".join(map(str, draw_state(capacities, has_tap, draw)))
    if job == "all":
        line["max_moves"] = max(answer({**line, "ask": "solve"}).get("length", 0),
                                6 + grade * 2 // 5)
    return {**line, "key": answer(line)}


def is_fair(line: dict[str, Any]) -> bool:
    """A common divisor, a cheap proof or a goal next door would make a large puzzle a small one."""
    return bool(math.gcd(*line["capacities"]) == 1 and line["key"]["status"] != "unsolvable"
                and line["key"].get("length", 4) >= 4)


def lines(seed: int) -> Iterator[str]:
    draw = random.Random(seed)
    for family in FAMILIES:
        for grade in range(GRADES):
            line = draw_line(family, grade, draw)
            while not is_fair(line):
                line = draw_line(family, grade, draw)
            yield json.dumps(line, separators=(",", ":"))
