"""Makes the two parts of the standard suite. Each family is graded from small to large."""

import json
import math
import random
import subprocess
from collections.abc import Iterator
from typing import Any, NamedTuple

from .suite import BUILD


class Family(NamedTuple):
    name: str
    job: str
    jugs: int
    has_tap: bool
    cost: str
    smallest: int  # The largest jug of the first grade,
    largest: int  # and of the last.
    grades: int = 30
    within: float | None = None


# Both parts are released, and never change.
PARTS = {
    "standard": [
        Family("pour-4", "solve", 4, False, "moves", 12, 6000),
        Family("pour-6", "solve", 6, False, "moves", 10, 250),
        Family("tap-3", "solve", 3, True, "moves", 8, 4000),
        Family("total-5", "solve", 5, True, "moves", 6, 20000),
        Family("water-4", "solve", 4, True, "moved", 6, 200),
        Family("prices-3", "solve", 3, True, "fill=3,pour=2", 8, 3000),
        Family("list-4", "all", 4, False, "moves", 8, 40),
        Family("explore-5", "explore", 5, False, "moves", 12, 800),
    ],
    "standard-hard": [
        Family("tap-6", "solve", 6, True, "moves", 16, 4000, grades=10),
        Family("tap-9", "solve", 9, True, "moves", 12, 500, grades=10),
        Family("tap-12", "solve", 12, True, "moves", 14, 130, grades=10),
        Family("water-6", "solve", 6, True, "moved", 10, 1500, grades=10),
        Family("poured-8", "solve", 8, True, "poured", 10, 300, grades=10),
        Family("within-12", "solve", 12, True, "moves", 16, 1000, grades=10, within=1.3),
    ],
}
KEY_FIELDS = ("status", "cost", "length", "count", "digest")


def answer(line: dict[str, Any]) -> dict[str, Any]:
    done = subprocess.run([str(BUILD / "decant"), "batch", "--summary"], input=json.dumps(line),
                          capture_output=True, encoding="utf-8", check=True)
    result = json.loads(done.stdout)
    if result["status"] == "explored":
        return {"status": "explored", "count": str(result["states"])}
    if "within" in line:
        return {"status": result["status"]}  # The cost is not the same for every strategy.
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


def draw_line(family: Family, grade: int, draw: random.Random) -> dict[str, Any]:
    name, job, jugs, has_tap, cost, smallest, largest, grades, within = family
    size = round(smallest * (largest / smallest) ** (grade / (grades - 1)))
    others = draw.sample(range(max(1, size // 12), size if has_tap else size * 2 // 3), jugs - 1)
    capacities = [size, *sorted(others, reverse=True)]
    line: dict[str, Any] = {
        "id": f"{name}-{grade + 1:02}", "family": name, "ask": job, "capacities": capacities,
        "moves": "all" if has_tap else "pour", "cost": cost}
    if name.startswith("total"):
        line["goal"] = f"total:{draw.randint(size, sum(capacities))}"
    elif job != "explore":
        line["goal"] = ",".join(map(str, draw_state(capacities, has_tap, draw)))
    if within:
        line["within"] = within
    if job == "all":
        line["max_moves"] = max(answer({**line, "ask": "solve"}).get("length", 0),
                                6 + grade * 2 // 5)
    return {**line, "key": answer(line)}


def is_fair(line: dict[str, Any]) -> bool:
    """A common divisor, a cheap proof or a goal next door would make a large puzzle a small one."""
    return bool(math.gcd(*line["capacities"]) == 1 and line["key"]["status"] != "unsolvable"
                and line["key"].get("length", 4) >= 4)


def lines(seed: int, part: str = "standard") -> Iterator[str]:
    draw = random.Random(seed)
    for family in PARTS[part]:
        for grade in range(family.grades):
            line = draw_line(family, grade, draw)
            while not is_fair(line):
                line = draw_line(family, grade, draw)
            yield json.dumps(line, separators=(",", ":"))
