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
# A shorter stage is mostly the cost of starting it.
SECONDS_WORTH_A_RATE = 0.02
# These walk a finished graph. They take no turns, so they need not count steps.
STAGES_WITHOUT_TURNS = {"pruned", "join", "bitmask", "layers", "corridors", "subsets", "memo",
                        "walk"}

# For each number of jugs, the capacities that a tap makes hard but not hopeless.
LARGEST_WITH_A_TAP = {2: 10**9 - 1, 3: 20_000, 4: 350, 5: 80, 6: 40, 7: 16, 8: 9}
COST_KINDS = ("moves", "water", "prices")
LARGEST_BESIDE_A_VESSEL = 200
VESSEL = 10**9  # Stands for `inf` while a goal is drawn.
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


@dataclass(order=True)
class StepTime:
    nanoseconds: float
    words: list[str]


class Asker:
    """Runs decant, and keeps each stage's worst time for a step."""

    def __init__(self, limit: float) -> None:
        self.limit = limit
        self.worst: dict[str, StepTime] = {}

    def ask(self, words: list[str], strategy: str) -> tuple[float, str] | None:
        """The seconds and the answer, unless it gave up or did not apply."""
        words = [*words, f"--strategy={strategy}"]
        done = subprocess.run([str(BUILD / "decant"), *words, "--json", "--stats",
                               f"--time-limit={self.limit}", f"--memory-limit={MEMORY}"],
                              capture_output=True, encoding="utf-8", check=False)
        result = json.loads(done.stdout)
        stats = result.get("stats", {})
        for stage in stats.get("stages", []) if strategy == "auto" else []:
            name = stage["strategy"]
            if stage["seconds"] >= SECONDS_WORTH_A_RATE and name not in STAGES_WITHOUT_TURNS:
                time = StepTime(stage["seconds"] * 1e9 / max(int(stage["steps"]), 1), words)
                self.worst[name] = max(time, self.worst.get(name, time))
        if result["status"] == "limit" or result.get("reason") == "unsupported":
            return None
        keys = ("status", "cost", "length", "count", "digest")
        return stats.get("seconds", 0), json.dumps([result.get(key) for key in keys])


def wander(capacities: list[int], start: list[int], has_tap: bool,
           draw: random.Random) -> list[int]:
    """A state that can be reached. Pours are favoured, since fills and empties lead back."""
    held = start
    seen = [held]
    for _ in range(60 if VESSEL in capacities else 3000):
        source, target = draw.sample(range(len(held)), 2)
        held = list(held)
        if has_tap and held[source] == 0 and capacities[source] != VESSEL:
            held[source] = capacities[source]
        elif has_tap and held[target] == capacities[target]:
            held[target] = 0
        else:
            amount = min(held[source], capacities[target] - held[target])
            held[source] -= amount
            held[target] += amount
        seen.append(held)
    return min(seen[-len(seen) // 10:], key=lambda state: sum(
        amount in (0, capacity) for amount, capacity in zip(state, capacities)))


def draw_cost(kind: str, has_tap: bool, draw: random.Random) -> str:
    if kind == "prices":
        return ",".join(f"{move}={draw.randint(0, 5)}" for move in ("pour", "fill", "empty"))
    if kind == "water":
        return draw.choice(["poured", "drawn", "moved"]) if has_tap else "poured"
    return "moves"


def draw_puzzle(goal_kind: str, cost_kind: str, draw: random.Random) -> list[str]:
    has_tap = goal_kind == "total" or cost_kind == "prices" or draw.random() < 0.6
    dimensions = draw.choice([2, 3, 4, 4, 5, 5, 6, 7, 8])
    largest = LARGEST_WITH_A_TAP[dimensions]
    if goal_kind in ("any", "total") and cost_kind != "water":
        largest = max(largest, 10 ** draw.randint(2, 6))
    has_vessel = has_tap and dimensions <= 6 and draw.random() < 0.25
    if has_vessel:
        largest = min(largest, LARGEST_BESIDE_A_VESSEL)
    capacities = [draw.randint(largest // 5 + 1, largest) for _ in range(dimensions)]
    if draw.random() < 0.15:
        capacities[-1] = draw.randint(1, 3)
    capacities.sort(reverse=True)
    while (len(capacities) + 1) * sum(capacities).bit_length() > STATE_BITS:
        capacities = [capacity // 2 + 1 for capacity in capacities]
    if not has_tap:
        capacities.insert(0, min(sum(capacities), VESSEL - 1))
    start = [0 if has_tap or jug > 0 else capacity for jug, capacity in enumerate(capacities)]
    if draw.random() < 0.25:
        start = [draw.randint(0, capacity) for capacity in capacities]
    typed = ",".join(map(str, capacities)) + (",inf" if has_vessel else "")
    room = sum(capacities) * (10 if has_vessel else 1)
    if has_vessel:
        capacities, start = [*capacities, VESSEL], [*start, 0]
    state = wander(capacities, start, has_tap, draw)
    blanks = draw.sample(range(len(state)), draw.randint(1, min(2, len(state) - 1)))
    goal = {
        "state": ",".join(map(str, state)),
        "blanks": ",".join("_" if jug in blanks else str(held) for jug, held in enumerate(state)),
        "any": f"any:{draw.randint(1, capacities[1])}",
        "total": f"total:{draw.randint(1, room)}",
    }[goal_kind]
    return [typed, f"--moves={'all' if has_tap else 'pour'}",
            f"--start={','.join(map(str, start))}", f"--goal={goal}",
            f"--cost={draw_cost(cost_kind, has_tap, draw)}"]


def draw_questions(seed: int, each: int, asker: Asker) -> Iterator[Question]:
    draw = random.Random(seed)
    for goal_kind in ("state", "blanks", "any", "total"):
        for cost_kind in COST_KINDS:
            for _ in range(each):
                puzzle = draw_puzzle(goal_kind, cost_kind, draw)
                solve = ["solve", *puzzle, "--summary"]
                yield Question(f"solve/{goal_kind}/{cost_kind}", solve)
                # Listing takes memory for each state of a plan, so the longest are left out.
                solved = asker.ask(solve, "auto")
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
    asker = Asker(limit)
    for question in draw_questions(seed, each, asker):
        runs = {"auto": asker.ask(question.words, "auto")}
        if runs["auto"] is None or runs["auto"][0] > SECONDS_WORTH_COMPARING:
            runs |= {name: asker.ask(question.words, name) for name in RIVALS[question.words[0]]}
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
    print("\nEach stage's worst time for a step, which should be about 20 ns:")
    for name, time in sorted(asker.worst.items(), key=lambda item: item[1], reverse=True):
        print(f"{time.nanoseconds:7.0f} ns {name:<20}decant", *time.words)
    print("\nWhat no strategy answered:")
    for row in rows:
        if not row.seconds:
            print("decant", *row.question.words)
    return 1 if faults else 0
