"""Holds listing to its limits: a pipe that moves as many zeros, and `--order any`."""

import shlex
import statistics

from .suite import BUILD
from .throughput import timed

LISTS = [
    "4,3,2,1 --goal 2,2,0,0",
    "4,3,2,1 --goal 2,2,0,0 --json",
    "2,3,4 --moves all --goal 1 --max-moves 16",
    "24,13,11,5 --goal 8,8,8,0 --max-moves 15",
    "6,3,2,1 --goal 3,3,0,0 --max-moves 14",
    "97,71,53 --moves all --goal 48,35,0 --limit 1000000",
    "3000,1501,1499",
]


def shell(command: str) -> tuple[float, str]:
    return timed(["bash", "-o", "pipefail", "-c", command])


def run(repetitions: int) -> int:
    print(f"{'decant all':<54}{'MB':>6}{'GB/s':>6}{'of a pipe':>11}{'time / any':>12}")
    for words in LISTS:
        listing = f"{shlex.quote(str(BUILD / 'decant'))} all {words}"
        rounds = []
        for _ in range(max(repetitions, 1)):
            piped, size = shell(f"{listing} | wc -c")
            pipe = shell(f"head -c {int(size)} /dev/zero | wc -c")[0]
            in_order, in_any = (shell(f"{listing} --order {order} >/dev/null")[0]
                                for order in ("shortest", "any"))
            rounds.append((int(size) / piped / 1e9, pipe / piped, in_order / in_any))
        speed, share, ratio = map(statistics.median, zip(*rounds))
        print(f"{words:<54}{int(size) / 1e6:>6.0f}{speed:>6.1f}{share:>11.0%}{ratio:>12.2f}")
    return 0
