"""Looks for cliffs: draws puzzles from all over the model, and times `auto` against its rivals."""

import json
import random
import statistics
import subprocess
from collections.abc import Iterator
from dataclasses import dataclass

from .suite import BUILD

MEMORY = "1G"
STATE_BITS = 128
# Below this, a run's time is mostly noise.
SECONDS_WORTH_COMPARING = 0.05
WORST_ROWS_SHOWN = 10

# For each number of jugs, the capacities that a tap makes hard but not hopeless.
LARGEST_WITH_A_TAP = {2: 10**9, 3: 20_000, 4: 350, 5: 80, 6: 40, 7: 16, 8: 9}
COSTS = {"moves": ["moves"], "water": ["poured", "drawn", "moved"],
         "prices": ["fill=3,pour=2", "pour=5,empty=0"]}
RIVALS = {
    "solve": ["bitmap", "bidirectional", "astar", "bi-astar", "arithmetic"],
    "all": ["lens", "pruned", "join"],
    "count": ["lens", "subsets", "memo", "walk"],
}


@dataclass
class Question:
    family: str
    words: list[str]


@dataclass
class Row:
    question: Question
    seconds: dict[str, float]  # Of the strategies that answered.

    def lag(self, limit: float) -> float:
        """How many times as long as the best strategy `auto` took, or at least would have."""
        best = min(self.seconds.values(), default=limit)
        return (max(self.seconds.get("auto", limit), SECONDS_WORTH_COMPARING)
                / max(best, SECONDS_WORTH_COMPARING))


def wander(capacities: list[int], has_tap: bool, draw: random.Random) -> list[int]:
    """A state that can be reached. Pours are favoured, since fills and empties lead back."""
    held = [0] * len(capacities)
    held[0] = 0 if has_tap else capacities[0]
    seen = [held]
    for _ in range(3000):
        source, target = draw.sample(range(len(held)), 2)
        held = list(held)
        if has_tap and held[source] == 0:
            held[source] = capacities[source]
        elif has_tap and held[target] == capacities[target]:
            held[target] = 0
        else:
            amount = min(held[source], capacities[target] - held[target])
            held[source] -= amount
            held[target] += amount
        seen.append(held)
    return min(seen[-300:], key=lambda state: sum(
        amount in (0, capacity) for amount, capacity in zip(state, capacities)))


def draw_puzzle(goal_kind: str, cost_kind: str, draw: random.Random) -> list[str]:
    has_tap = goal_kind == "total" or cost_kind == "prices" or draw.random() < 0.6
    dimensions = draw.choice([2, 3, 4, 4, 5, 5, 6, 7, 8])
    largest = LARGEST_WITH_A_TAP[dimensions]
    if goal_kind in ("any", "total") and cost_kind != "water":
        largest = max(largest, 10 ** draw.randint(2, 6))
    capacities = [draw.randint(largest // 5 + 1, largest) for _ in range(dimensions)]
    if draw.random() < 0.15:
        capacities[-1] = draw.randint(1, 3)
    capacities.sort(reverse=True)
    while (len(capacities) + 1) * sum(capacities).bit_length() > STATE_BITS:
        capacities = [capacity // 2 + 1 for capacity in capacities]
    if not has_tap:
        capacities.insert(0, min(sum(capacities), 10**9))
    state = wander(capacities, has_tap, draw)
    blanks = draw.sample(range(len(state)), draw.randint(1, min(2, len(state) - 1)))
    goal = {
        "state": ",".join(map(str, state)),
        "blanks": ",".join("_" if jug in blanks else str(held) for jug, held in enumerate(state)),
        "any": f"any:{draw.randint(1, capacities[1])}",
        "total": f"total:{draw.randint(1, sum(capacities))}",
    }[goal_kind]
    cost = draw.choice(COSTS[cost_kind] if has_tap or cost_kind != "water" else ["poured"])
    return [",".join(map(str, capacities)), f"--moves={'all' if has_tap else 'pour'}",
            f"--goal={goal}", f"--cost={cost}"]


def ask(words: list[str], strategy: str, limit: float) -> tuple[float, str] | None:
    """The seconds and the answer, unless it gave up or did not apply."""
    done = subprocess.run([str(BUILD / "decant"), *words, f"--strategy={strategy}", "--json",
                           "--stats", f"--time-limit={limit}", f"--memory-limit={MEMORY}"],
                          capture_output=True, encoding="utf-8", check=False)
    result = json.loads(done.stdout)
    if result["status"] == "limit" or result.get("reason") == "unsupported":
        return None
    keys = ("status", "cost", "length", "count", "digest")
    return result.get("stats", {}).get("seconds", 0), json.dumps([result.get(key) for key in keys])


def draw_questions(seed: int, each: int, limit: float) -> Iterator[Question]:
    draw = random.Random(seed)
    for goal_kind in ("state", "blanks", "any", "total"):
        for cost_kind in COSTS:
            for _ in range(each):
                puzzle = draw_puzzle(goal_kind, cost_kind, draw)
                solve = ["solve", *puzzle, "--summary"]
                yield Question(f"solve/{goal_kind}/{cost_kind}", solve)
                # Listing takes memory for each state of a plan, so the longest are left out.
                solved = ask(solve, "auto", limit)
                length = json.loads(solved[1])[2] if solved else None
                if length is None or length > 100_000:
                    continue
                yield Question(f"optimal/{goal_kind}/{cost_kind}", ["count", *puzzle, "--optimal"])
                if cost_kind == "moves":
                    yield Question(f"first/{goal_kind}",
                                   ["all", *puzzle, "--limit=100", "--summary"])
                    yield Question(f"near/{goal_kind}",
                                   ["count", *puzzle, f"--max-moves={length + 1}"])


def run(seed: int, each: int, limit: float) -> int:
    """Returns 1 if two strategies disagree, or one fails."""
    families: dict[str, list[Row]] = {}
    faults = 0
    for question in draw_questions(seed, each, limit):
        runs = {name: ask(question.words, name, limit) for name in ["auto"]}
        if runs["auto"] is None or runs["auto"][0] > SECONDS_WORTH_COMPARING:
            runs |= {name: ask(question.words, name, limit) for name in RIVALS[question.words[0]]}
        answered = {name: result for name, result in runs.items() if result}
        answers = {answer for _, answer in answered.values()}
        if len(answers) > 1 or any("error" in answer for answer in answers):
            print("FAULT: decant", *question.words, *sorted(answers))
            faults += 1
        row = Row(question, {name: seconds for name, (seconds, _) in answered.items()})
        families.setdefault(question.family, []).append(row)

    print(f"{'family':<24}{'auto':>8}{'any':>6}{'lag':>7}{'worst':>7}")
    rows = [row for family in families.values() for row in family]
    for name, family in [*sorted(families.items()), ("all", rows)]:
        lags = [row.lag(limit) for row in family]
        by_auto = f"{sum('auto' in row.seconds for row in family)}/{len(family)}"
        print(f"{name:<24}{by_auto:>8}{sum(bool(row.seconds) for row in family):>6}"
              f"{statistics.geometric_mean(lags):>7.2f}{max(lags):>7.1f}")
    print("\nWhere auto is furthest from the best:")
    for row in sorted(rows, key=lambda row: -row.lag(limit))[:WORST_ROWS_SHOWN]:
        best = min(row.seconds, key=row.seconds.__getitem__, default="none")
        print(f"{row.lag(limit):5.1f}x {best:<14}decant", *row.question.words)
    print("\nWhat no strategy answered:")
    for row in rows:
        if not row.seconds:
            print("decant", *row.question.words)
    return 1 if faults else 0
