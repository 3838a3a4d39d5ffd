"""verify on answers as programs and language models write them."""

import json
import random
import re
from pathlib import Path

import pytest
from conftest import results, run


def blocks(name):
    return re.findall(r"^=== (\S+) (.*)\n((?:(?!=== ).*\n)*)",
                      Path(__file__).with_name(name).read_text(), re.M)


REPLIES = blocks("replies.txt")
PLAN = "fill B\npour B A\nempty A\npour B A\nfill B\npour B A"
TAP = ["3,5", "--moves=all", "--goal=4"]


@pytest.mark.parametrize("verdict, puzzle, text", REPLIES, ids=range(len(REPLIES)))
def test_a_reply_gets_its_verdict(verdict, puzzle, text):
    (result,) = results("verify", *puzzle.split(), stdin=text, code=int(verdict != "accepted"))
    assert result["verdict"] == verdict, text


@pytest.mark.parametrize("verdicts, puzzle, lines", blocks("short_replies.txt"),
                         ids=lambda value: "")
def test_each_short_reply_gets_its_verdict(verdicts, puzzle, lines):
    capacities, *flags = puzzle.split()
    request = {flag[2:].replace("-", "_"): int(value) if flag == "--max-moves" else value
               for flag, value in zip(flags[::2], flags[1::2])}
    request |= {"capacities": json.loads(f"[{capacities}]"), "ask": "verify"}
    texts = [line.replace("PLAN", PLAN).replace(" // ", "\n") for line in lines.splitlines()]
    given = results("batch", stdin="\n".join(json.dumps({**request, "answer": text})
                                             for text in texts))
    for text, result in zip(texts, given, strict=True):
        assert result["verdict"] in verdicts.split("|"), text


def play(sizes, held, move):
    """A move is (source, target), where None is the tap or the drain."""
    source, target = move
    amount = min(10**9 if source is None else held[source],
                 10**9 if target is None else sizes[target] - held[target])
    return [level + amount * ((jug == target) - (jug == source)) for jug, level in enumerate(held)]


def draw_plan(draw):
    """Returns a puzzle, moves, the states shown with them, and the true verdict."""
    sizes = draw.sample(range(4, 14), draw.randint(2, 3))
    sides = [None, *range(len(sizes))]
    moves, states, length = [], [[0] * len(sizes)], draw.randint(3, 9)
    while len(moves) < length:
        move = draw.sample(sides, 2)
        if (after := play(sizes, states[-1], move)) != states[-1]:
            moves.append(move)
            states.append(after)
    goal, verdict = states[-1], draw.choice(["accepted", "goal-missed", "illegal-step"])
    if verdict == "goal-missed":
        goal = [1] * len(sizes)
    elif verdict == "illegal-step":
        # No move leaves every jug between its bounds, and none can be made twice running.
        step = draw.randrange(1, length)
        moves.insert(step, moves[step - 1])
        states.insert(step + 1, [1] * len(sizes))
    if goal == states[0]:
        return draw_plan(draw)
    return {"capacities": sizes, "moves": "all", "goal": goal}, moves, states, verdict


def draw_layout(draw, sizes, moves, states):
    naming = draw.choice(["{letter}", "jug {letter}", "the {size}-litre jug", "the {size}L jug"])
    names = [naming.format(letter="ABC"[jug], size=size) for jug, size in enumerate(sizes)]
    fill, empty = draw.choice(["Fill {}", "fill up {}"]), draw.choice(["Empty {}", "dump {}"])
    pour = draw.choice(["Pour {} into {}", "transfer water from {} to {}", "pour from {} to {}"])
    words = [fill.format(names[target]) if source is None else
             empty.format(names[source]) if target is None else
             pour.format(names[source], names[target]) for source, target in moves]
    spell = draw.choice([
        lambda state: str(tuple(state)), str, lambda state: ",".join(map(str, state)),
        lambda state: ", ".join(f"{'ABC'[jug]}={level}" for jug, level in enumerate(state))])
    steps = list(zip(range(1, 99), states, words, states[1:]))
    kind = draw.choice(["lines", "lines", "lines", "table", "json"])
    if kind == "json":
        text = json.dumps([{"step": number, "action": move, "state": after}
                           for number, _, move, after in steps], indent=draw.choice([None, 2]))
    elif kind == "table":
        rows = [["Step", "Action", *"ABC"[:len(sizes)]], ["---"] * (2 + len(sizes)),
                *([number, move, *after] for number, _, move, after in steps)]
        text = "\n".join("| " + " | ".join(map(str, row)) + " |" for row in rows)
    else:
        line = draw.choice(["", "{number}. ", "Step {number}: ", "- "]) + draw.choice([
            "{move}", "{after}", "{move}: {after}", "{move} -> {after}", "{after}  {move}",
            "{before} -> {after} : {move}", "{move}. Now the state is {after}."])
        text = "\n".join(line.format(number=number, before=spell(before), move=move,
                                     after=spell(after)) for number, before, move, after in steps)
    return draw.choice(["{}", "Solution:\n{}\n", "Here is my plan.\n```\n{}\n```\nGood luck!",
                        "Maybe fill A twice? No.\n<answer>\n{}\n</answer>"]).format(text)


def test_a_random_layout_gets_the_true_verdict_or_none():
    draw = random.Random(5)
    lines, truths = [], []
    for _ in range(3000):
        puzzle, moves, states, verdict = draw_plan(draw)
        answer = draw_layout(draw, puzzle["capacities"], moves, states)
        lines.append(json.dumps({**puzzle, "ask": "verify", "answer": answer}))
        truths.append(verdict)
    given = [json.loads(line)["verdict"]
             for line in run("batch", stdin="\n".join(lines)).stdout.splitlines()]
    for line, verdict, truth in zip(lines, given, truths, strict=True):
        assert verdict in (truth, "unreadable"), line
    assert given.count("unreadable") < len(given) / 20


@pytest.mark.parametrize("answer, options, code, fields", [
    ("fill B", [], 1, {"legal_moves": 1, "moves_left": 5, "optimal_cost": 6, "score": 0.067}),
    ("fill A\nempty A\nfill B\npour B A\nempty A\npour B A\nfill B\npour B A", [], 0,
     {"score": 0.875}),
    ("empty A\nfill B\npour B A\nempty A\npour B A\nfill B\npour B A", ["--allow-idle"], 0,
     {"legal_moves": 7, "score": 0.929}),
    ("6", ["--answer-format=count"], 0, {"score": 1}),
    ("7", ["--answer-format=count"], 1, {"verdict": "wrong-claim", "score": 0}),
    ("Fill the big jug, then rest.", ["--strict"], 1, {"verdict": "unreadable"}),
])
def test_scores_and_options(answer, options, code, fields):
    (result,) = results("verify", *TAP, "--score", *options, stdin=answer, code=code)
    assert fields.items() <= result.items()
