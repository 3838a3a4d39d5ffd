"""Exported models, run by SPIN, by Rumur, and by a small STRIPS planner."""

import heapq
import json
import random
import re
import subprocess

import pytest
from conftest import need, plain_build_only, results, run

RULES = [
    "8,5,3 --goal 4,4,0",
    "7,5,3 --moves all --deny pour:C:_ --deny empty:A --forbid 7,_,3 --goal any:4,1|6,_,1",
    "inf,5,3 --start 20,0,0 --moves pour,empty --goal total:11 --max-moves 30",
]


def shell(script, folder):
    return subprocess.run(script, shell=True, cwd=folder, text=True, capture_output=True,
                          check=False).stdout


def spin(words, folder):
    need("spin")
    run("export", *words, "--format=promela", "--out", folder)
    return shell("spin -a jugs.pml && cc -DSAFETY -DBFS pan.c -o pan && ./pan -m1000000000; "
                 "[ ! -e jugs.pml.trail ] || spin -t jugs.pml >plan", folder)


def rumur(words, folder):
    """Only the threads are set: with several, the trace need not be a shortest one."""
    need("rumur")
    run("export", *words, "--format=murphi", "--out", folder)
    return shell("rumur --threads 1 jugs.m -o jugs.c && cc -std=c11 jugs.c -o jugs -lpthread "
                 "-latomic && ./jugs", folder)


@plain_build_only
@pytest.mark.parametrize("puzzle", [*RULES[1:], "5003,5002 --moves all --goal 2501"])
def test_spin_finds_an_optimal_plan(puzzle, tmp_path):
    assert "assertion violated" in spin(puzzle.split(), tmp_path)
    run("verify", *puzzle.split(), "--expect=optimal", "--answer", tmp_path / "plan")


@plain_build_only
@pytest.mark.parametrize("puzzle", [*RULES[1:], "50,23,13,11,5 --goal 1"])
def test_spin_counts_the_same_states(puzzle, tmp_path):
    rules = puzzle.split(" --goal")[0].split()
    stored = re.search(r"(\d+) states, stored", spin([*rules, "--goal=total:999"], tmp_path))
    assert int(stored[1]) == results("explore", *rules)[0]["states"]


@plain_build_only
@pytest.mark.parametrize("puzzle", [
    "150,130 --moves all --goal 10",
    "150,130 --moves all --goal total:10 --start 150,130",
    "3,inf --moves all --goal _,9 --max-moves 6",
])
def test_rumur_finds_an_optimal_plan(puzzle, tmp_path):
    output = rumur(puzzle.split(), tmp_path)
    assert 'invariant "not at a goal" failed' in output
    plan = "\n".join(re.findall(r'Rule "(.*)" fired', output))
    run("verify", *puzzle.split(), "--expect=optimal", stdin=plan)


@plain_build_only
@pytest.mark.parametrize("puzzle", ["8,5,3 --max-moves 3", "8,5 --start 8,5 --goal 1"])
def test_rumur_takes_no_dead_end_for_a_deadlock(puzzle, tmp_path):
    assert "No error found" in rumur(puzzle.split(), tmp_path)


def facts(text):
    return frozenset(re.findall(r"\((?!not|and|increase|total-cost|=)([a-z][^()]*)\)", text))


def plan_strips(files):
    """Dijkstra's algorithm on the facts. Returns the least cost and its moves, or None."""
    actions = []
    for name, needs, effects in re.findall(
            r"\(:action (\S+)-case\d+ :parameters \(\)\s+:precondition (.*)\s+:effect (.*)",
            files["domain.pddl"]):
        assert "(not" not in needs
        deleted = facts(" ".join(re.findall(r"\(not (\([^()]*\))\)", effects)))
        cost = re.search(r"\(increase \(total-cost\) (\d+)\)", effects)
        actions.append((name.replace("-", " "), facts(needs), deleted, facts(effects) - deleted,
                        int(cost[1]) if cost else 1))
    start, goal = (facts(re.search(rf":{part} (.*)", files["problem.pddl"])[1])
                   for part in ("init", "goal"))
    queue, done = [(0, [], start)], set()
    while queue:
        cost, moves, state = heapq.heappop(queue)
        if goal <= state:
            return cost, moves
        if state not in done:
            done.add(state)
            for name, needs, deleted, added, price in actions:
                if needs <= state:
                    heapq.heappush(queue, (cost + price, [*moves, name], state - deleted | added))
    return None


def draw_puzzle(draw):
    sizes = [draw.randint(2, 6) for _ in range(draw.randint(2, 3))]
    start = [draw.choice([0, size, draw.randint(0, size)]) for size in sizes]

    def pattern():
        return ",".join(draw.choice(["_", str(draw.randint(0, size + 1))]) for size in sizes)

    def goal():
        return draw.choice([pattern(), f"any:{draw.randint(1, 4)}", "any:2,1", "split:2",
                            f"total:{draw.randint(0, 9)}"])

    forbid = [text for text in (pattern() for _ in range(draw.choice([0, 2, 4])))
              if not re.fullmatch(text.replace("_", "."), ",".join(map(str, start)))]
    puzzle = {"capacities": sizes, "start": start, "forbid": forbid,
              "moves": draw.choice([["pour"], ["pour", "empty"], "all", "all"]),
              "goal": "|".join(goal() for _ in range(draw.randint(1, 2))),
              "cost": draw.choice(["moves", "moves", "poured", "moved", "fill=3,pour=2",
                                   "fill:A=4,pour:B:_=1+2/unit,empty=3/unit"]),
              "deny": draw.choice([[], [], ["pour:B:A"]]),
              "max_moves": draw.choice([None, None, 3])}
    if draw.random() < 0.3 and (puzzle["moves"] != "all" or puzzle["max_moves"]):
        puzzle["capacities"] = ["inf", *sizes[1:]]
    return puzzle


@plain_build_only
def test_the_strips_task_has_the_puzzles_optimal_plans():
    draw = random.Random(1)
    puzzles = [draw_puzzle(draw) for _ in range(600)]
    keys = results("batch", "--summary", stdin="\n".join(map(json.dumps, puzzles)))
    # Most random puzzles are trivial, so only the first few are taken whatever their length.
    chosen = [(puzzle, key) for number, (puzzle, key) in enumerate(zip(puzzles, keys))
              if number < 40 or key.get("length", 0) > 1]
    assert len(chosen) > 100
    lines = []
    for puzzle, key in chosen:
        exported = run("export", "--puzzle=-", "--format=pddl", "--json", stdin=json.dumps(puzzle))
        cost, moves = plan_strips(json.loads(exported.stdout)["files"]) or (None, ["impossible"])
        assert cost == key.get("cost"), puzzle
        lines.append({**puzzle, "ask": "verify", "expect": "optimal", "answer": "\n".join(moves)})
    verdicts = results("batch", stdin="\n".join(map(json.dumps, lines)))
    assert [line["verdict"] for line in verdicts] == ["accepted"] * len(chosen)


def test_pddl_has_costs_only_where_the_puzzle_does():
    plain = run("export", "8,5,3", "--format=pddl").stdout
    assert "(:requirements :strips :typing)" in plain and "total-cost" not in plain
    assert "(:goal (and (holds a n4) (holds b n4) (holds c n0)))" in plain
    assert ":action-costs" in run("export", "8,5,3", "--cost=poured", "--format=pddl").stdout


def test_tla_has_unbounded_vessels_and_always_a_step():
    pours = [line for line in run("export", "3,inf", "--moves=all", "--goal=_,9",
                                  "--format=tla").stdout.splitlines() if "pour a b" in line]
    assert pours == [r"  \/ a > 0 /\ a' = 0 /\ b' = a + b  \* pour a b"]
    assert "UNCHANGED <<a>>" in run("export", "8", "--format=tla").stdout


@pytest.mark.parametrize("words, says", [
    ("8,5,3 --cost poured --format tla", "poured"),
    ("inf,5 --moves all --goal 4 --format pddl", "inf"),
    ("inf,5 --moves all --goal 4 --format promela", "inf"),
    ("inf,600000000 --moves all --goal 4 --max-moves 9 --format murphi", "inf"),
    ("inf,5 --moves all --goal 3000000000 --format tla", "2^31"),
    ("2000,1000 --moves all --goal 4 --format pddl", "this large"),
    ("8,5,3 --max-moves 3 --format edges", "max-moves"),
])
def test_what_a_format_cannot_say_is_refused_by_name(words, says):
    assert says in run("export", *words.split(), code=2).stderr
