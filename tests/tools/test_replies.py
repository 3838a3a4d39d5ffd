"""verify on answers as programs, models and people write them, and tests of its guarantee."""

import json
import random
import re
from pathlib import Path

import pytest
from conftest import results, run

PLAN = "fill B\npour B A\nempty A\npour B A\nfill B\npour B A"
TAP = ["3,5", "--moves=all", "--goal=4"]
UNKNOWN_WORDS = ["zorp", "quibble", "upend", "vider", "twice", "maybe", "half", "unless", "über"]


def verdicts_on(requests):
    lines = "\n".join(json.dumps({**request, "ask": "verify"}) for request in requests)
    given = [json.loads(line)["verdict"] for line in run("batch", stdin=lines).stdout.splitlines()]
    assert len(given) == len(requests)
    return given


def request_for(words, text):
    capacities, *flags = words.split(" --")
    request = {"capacities": capacities, "answer": text.replace("PLAN", PLAN)}
    for name, _, value in (flag.partition(" ") for flag in flags):
        request[name.replace("-", "_")] = int(value) if name == "max-moves" else value or True
    return request


@pytest.mark.parametrize("name", ["replies.txt", "short_replies.txt"])
def test_each_labelled_reply_gets_its_verdict(name):
    blocks = re.findall(r"^=== (\S+) (.*)\n((?:(?!=== ).*\n)*)",
                        Path(__file__).with_name(name).read_text(encoding="utf-8"), re.M)
    cases = [(verdicts, request_for(words, text))
             for verdicts, words, block in blocks
             for text in ([block] if name == "replies.txt" else
                          [line.replace(" // ", "\n") for line in block.splitlines()])]
    given = verdicts_on([request for _, request in cases])
    assert len(cases) > 100
    assert [(verdict, request) for (verdicts, request), verdict in zip(cases, given)
            if verdict not in verdicts.split("|")] == []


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
    naming = draw.choice(["{letter}", "jug {letter}", "the {size}-litre jug", "the {size}L jug",
                          "Jug{number}"])
    names = [naming.format(letter="ABC"[jug], size=size, number=jug + 1)
             for jug, size in enumerate(sizes)]
    fill, empty = draw.choice(["Fill {}", "fill up {}"]), draw.choice(["Empty {}", "dump {}"])
    pour = draw.choice(["Pour {} into {}", "transfer water from {} to {}", "pour from {} to {}",
                        "{} -> {}", "move {} {}"])
    words = [fill.format(names[target]) if source is None else
             empty.format(names[source]) if target is None else
             pour.format(names[source], names[target]) for source, target in moves]
    spell = draw.choice([
        lambda state: str(tuple(state)), str, lambda state: ",".join(map(str, state)),
        lambda state: ", ".join(f"{name} = {level}" for name, level in zip(names, state))])
    steps = list(zip(range(1, 99), states, words, states[1:]))
    kind = draw.choice(["lines", "lines", "lines", "table", "json"])
    if kind == "json":
        return json.dumps([{"step": number, "action": move, "state": after}
                           for number, _, move, after in steps], indent=draw.choice([None, 2]))
    if kind == "table":
        order = draw.sample(range(len(sizes)), len(sizes))
        rows = [["Step", "Action", *(names[jug] for jug in order)], ["---"] * (2 + len(sizes)),
                *([number, move, *(after[jug] for jug in order)]
                  for number, _, move, after in steps)]
        edge, gap = draw.choice([("|", " | "), ("", "\t"), ("", "   "), ("", ",")])
        return "\n".join(edge + gap.join(map(str, row)) + edge for row in rows if edge or
                         row[0] != "---")
    line = draw.choice(["", "{number}. ", "Step {number}: ", "- "]) + draw.choice([
        "{move}", "{after}", "{move}: {after}", "{move} -> {after}", "{after};  {move}",
        "{before} -> {after} : {move}", "{move}. Now the state is {after}.",
        "**{move}**\n   State: {after}"])
    return draw.choice(["\n", "\n", "\n\n"]).join(
        line.format(number=number, before=spell(before), move=move, after=spell(after))
        for number, before, move, after in steps)


def draw_replies(seed, count):
    """Yields a request, the text before, of and after its plan, and the true verdict."""
    draw = random.Random(seed)
    for _ in range(count):
        puzzle, moves, states, verdict = draw_plan(draw)
        before, after, final = draw.choice([
            ("", "", False), ("Solution:\n", "\n", False), ("", "", True),
            ("Here is my plan.\n```\n", "\n```\nGood luck!", False),
            ("Maybe fill A twice? No.\n<answer>\n", "\n</answer>", False),
            ("Fill A and see... hmm, no.\n\nFinal answer:\n", "", True),
            ("Hmm, tricky.\n\n", "\n\nI doubt that anyone can beat that.", True)])
        plan = draw_layout(draw, puzzle["capacities"], moves, states)
        yield {**puzzle, "final": final}, before, plan, after, verdict


def insert_word(draw, text):
    place = draw.choice([match.start() for match in re.finditer(r"\s|$", text)])
    return f"{text[:place]} {draw.choice(UNKNOWN_WORDS)} {text[place:]}"


def test_a_random_layout_gets_the_true_verdict_or_none():
    replies = list(draw_replies(5, 2000))
    requests = [{**request, "answer": "".join(parts)} for request, *parts, _ in replies]
    given = verdicts_on(requests)
    for request, verdict, (*_, truth) in zip(requests, given, replies):
        assert verdict in (truth, "unreadable"), json.dumps(request)
    # A fault after words that were passed over gets no verdict, and nearly all else gets one.
    is_due = [truth == "accepted" or before in ("", "Solution:\n") or "<answer>" in before
              for _, before, _, _, truth in replies]
    unread = [due for due, verdict in zip(is_due, given) if verdict == "unreadable"]
    assert unread.count(True) < is_due.count(True) / 12
    assert unread.count(False) == is_due.count(False)


def test_an_unknown_word_from_the_first_step_on_is_never_accepted():
    draw = random.Random(6)
    requests = []
    for request, before, plan, after, truth in draw_replies(7, 2400):
        if truth == "accepted" and not request["final"]:
            # A table's header, or a list's bracket, comes before the first step.
            first = re.match(r"(\|?Step\W+Action.*\n(\|-.*\n)?|\[\s+\{)?", plan).end()
            sentence = " ".join(draw.sample(UNKNOWN_WORDS, 2))
            requests += [{**request, "answer": before + text + after} for text in (
                plan[:first] + insert_word(draw, plan[first:]), f"{plan}\n{sentence}.")]
    assert len(requests) > 500
    for request, verdict in zip(requests, verdicts_on(requests)):
        assert verdict == "unreadable", json.dumps(request)


def test_an_unknown_word_anywhere_never_gives_a_false_verdict():
    draw = random.Random(8)
    replies = list(draw_replies(9, 2000))
    requests = [{**request, "answer": insert_word(draw, "".join(parts))}
                for request, *parts, _ in replies]
    for request, verdict, (*_, truth) in zip(requests, verdicts_on(requests), replies):
        assert verdict in (truth, "unreadable"), json.dumps(request)


@pytest.mark.parametrize("answer, options, code, fields", [
    ("fill B", [], 1, {"legal_moves": 1, "moves_left": 5, "optimal_cost": 6, "score": 0.067}),
    ("fill A\nempty A\n" + PLAN, [], 0, {"score": 0.875}),
    ("empty A\n" + PLAN, ["--allow-idle"], 0, {"legal_moves": 7, "score": 0.929}),
    ("6", ["--answer-format=count"], 0, {"score": 1}),
    ("7", ["--answer-format=count"], 1, {"verdict": "wrong-claim", "score": 0}),
    ("fill B\npour B A", ["--max-moves=5"], 1, {"moves_left": 4, "score": 0}),
    ("JugMaster 2000\n" + PLAN, ["--strict"], 1, {"verdict": "unreadable"}),
    (f"Hmm.\n\n{PLAN}\n\nPhew!", ["--final"], 0, {"first_line": 3, "last_line": 8}),
])
def test_scores_and_options(answer, options, code, fields):
    (result,) = results("verify", *TAP, "--score", *options, stdin=answer, code=code)
    assert fields.items() <= result.items()


@pytest.mark.parametrize("answer, options, message", [
    ("Fill B. Then we empty A.", [],
     "line 1: as decant reads it, step 2 is wrong: A is empty, so nothing moves, but only a plain "
     'answer is rejected, and line 1 is prose; write only the steps, one to a line, such as "pour '
     'A B", or only "no solution"'),
    ("JugMaster 2000\nfill B", [], "and line 1 was passed over; write only the steps"),
    ("Hmm.\nFinal answer: fill B", ["--final"], "as decant reads it, the plan ends at 0,5"),
    ("fill B\nPour it, somehow.", [], 'cannot read "somehow" in "Pour it, somehow."; write only'),
    ("fill B\nPour, into A.", [], 'line 2: cannot read "Pour, into A."; write only'),
    (f"Fill A? No.\n\n{PLAN}", [], "; --final judges only the last answer"),
    ("Fill A? No.\n\nfill B", [], "; write only the steps"),
    ("2 or so", ["--answer-format=count"], "; write only the number"),
    ("zorp", ["--answer-format=from-1"], 'write only the states, one to a line, such as "0,0"'),
])
def test_an_unreadable_answer_is_told_what_would_be_read(answer, options, message):
    (result,) = results("verify", *TAP, *options, stdin=answer, code=1)
    assert result["verdict"] == "unreadable" and message in result["message"]


def test_several_plans_where_one_was_asked_for_are_counted():
    plans = run("all", "8,5,3").stdout.split("\n", 1)[1]
    assert results("verify", "8,5,3", stdin=plans)[0]["message"] == (
        "15 legal plans, of which the costliest has 15 moves; --expect all checks that a list is "
        "complete")


@pytest.mark.parametrize("indent", [None, 2])
def test_final_takes_all_of_a_json_value(indent):
    plan = {"length": 2, "path": [[0, 0], [0, 5], [3, 2]], "moves": ["fill B", "pour B A"]}
    reply = 'Maybe ["fill A"]? No.\n\n' + json.dumps(plan, indent=indent)
    run("verify", "3,5", "--moves=all", "--goal=2", "--final", stdin=reply)


@pytest.mark.parametrize("puzzle", ["8,5,3", "6,4,2"])
@pytest.mark.parametrize("command, options", [
    ("solve", []), ("all", ["--expect=all"]), ("count", ["--expect=all", "--answer-format=count"])])
def test_decant_accepts_its_own_json(puzzle, command, options):
    answer = run(command, puzzle, "--json", code=0 if puzzle == "8,5,3" else 10).stdout
    run("verify", puzzle, *options, stdin=answer)
