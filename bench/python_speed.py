"""Times the Python package. Run it where that is installed: python bench/python_speed.py"""

import itertools
import time
from collections.abc import Callable

import decant


def report(what: str, expected: int, work: Callable[[], int]) -> None:
    began = time.perf_counter()
    done = work()
    print(f"{done / (time.perf_counter() - began):,.0f} {what} a second")
    if done != expected:
        raise SystemExit(f"expected {expected}, not {done}")


def main() -> None:
    calls = 50_000
    puzzle = decant.Puzzle([3, 5], moves="all", goal="any:4")
    reply = "fill B\npour B A\nempty A\npour B A\nfill B"
    report("solves", calls, lambda: sum(decant.solve(puzzle).length == 6 for _ in range(calls)))
    report("scored answers", calls, lambda: sum(
        decant.verify(puzzle, reply, score=True).moves_left == 1 for _ in range(calls)))
    many = decant.solutions(decant.Puzzle([4, 3, 2, 1], goal="2,2,0,0"))
    report("solutions", 10**6, lambda: sum(1 for _ in itertools.islice(many, 10**6)))


if __name__ == "__main__":
    main()
