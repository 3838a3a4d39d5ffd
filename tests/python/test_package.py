"""The installed package. tests/python/check.sh runs this outside the checkout."""

import doctest
import itertools
import multiprocessing
import os
import pickle
import re
import signal
import subprocess
import sys
import threading
from pathlib import Path

import decant
import pytest
from decant import Puzzle

CLASSIC = Puzzle([8, 5, 3])
TAP = Puzzle([3, 5], moves="all", goal=4)
NONE = Puzzle([2, 6], moves="all", goal=3)
ENDLESS = Puzzle([24, 13, 11, 5], goal="8,8,8,0")
PAGE = Path(__file__).with_name("python.md").read_text()


def test_the_four_questions():
    plan = decant.solve(CLASSIC)
    assert (plan.status, plan.optimal, plan.cost, plan.states[-1]) == ("solved", True, 7, [4, 4, 0])
    assert decant.count(CLASSIC).count == 16
    assert decant.count(CLASSIC, by_length=True).by_length[7] == 1
    assert decant.explore(CLASSIC).layers == [1, 2, 3, 2, 2, 2, 2, 2]
    assert decant.explore(CLASSIC, amounts=True).amounts[4] == 6
    assert next(decant.solutions(CLASSIC)) == tuple(map(tuple, plan.states))


def test_solutions_are_those_that_the_command_prints():
    printed = subprocess.run(["decant", "all", "4,2,2,1", "--goal=2,2,0,0"], text=True,
                             capture_output=True, check=True).stdout.splitlines()
    plans = decant.solutions(Puzzle([4, 2, 2, 1], goal=[2, 2, 0, 0]))
    assert [" -> ".join(",".join(map(str, state)) for state in plan) for plan in plans] == printed


def test_no_solution_is_a_result_and_giving_up_is_not():
    assert not decant.solve(NONE) and decant.solve(NONE).status == "unsolvable"
    assert list(decant.solutions(NONE)) == [] and decant.count(NONE).count == 0
    for call in (lambda: decant.solve(ENDLESS, memory_limit=100),
                 lambda: decant.verify(ENDLESS, "impossible", memory_limit=100),
                 lambda: list(decant.solutions(ENDLESS, memory_limit=100))):
        with pytest.raises(decant.GaveUp) as caught:
            call()
        assert pickle.loads(pickle.dumps(caught.value)).reason == "memory"


@pytest.mark.parametrize("call, says", [
    (lambda: Puzzle([8, -5]), "-5"),
    (lambda: Puzzle([8, 5], goal="4,4,0"), "3 amounts"),
    (lambda: decant.solve(Puzzle([3, 5], moves="all")), "goal"),
    (lambda: decant.solve(CLASSIC, strategy="magic"), "magic"),
    (lambda: decant.solve(CLASSIC, threads="many"), "threads"),
    (lambda: decant.verify(CLASSIC, "", expect="best"), "all-optimal"),
    (lambda: CLASSIC.successors((9, 0, 0)), "fits"),
    (lambda: decant.generate(50, jugs=2, length=2, capacities=(1, 3)), "too few"),
    (lambda: decant.export(Puzzle([8, 5, 3], cost="poured"), "tla"), "poured"),
])
def test_bad_input_raises_decants_message(call, says):
    with pytest.raises(ValueError, match=says):
        call()


def test_a_misspelt_keyword_is_refused():
    with pytest.raises(TypeError, match="timelimit"):
        decant.solve(CLASSIC, timelimit=1)


def test_everything_pickles():
    for value in (TAP, decant.solve(TAP), decant.count(TAP), decant.explore(TAP),
                  decant.verify(TAP, "fill B", score=True)):
        assert pickle.loads(pickle.dumps(value)) == value


def test_a_dropped_iterator_stops_its_search():
    before = len(os.listdir("/proc/self/task"))
    plans = decant.solutions(ENDLESS)
    assert len(set(itertools.islice(plans, 50_000))) == 50_000
    del plans
    assert len(os.listdir("/proc/self/task")) == before


@pytest.mark.parametrize("call", [
    lambda: decant.count(ENDLESS, strategy="walk", time_limit=60),
    lambda: sum(1 for _ in decant.solutions(ENDLESS, time_limit=60)),
])
def test_ctrl_c_stops_a_search_while_other_threads_run(call):
    # A shell starts its background jobs with SIGINT ignored.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Timer(0.2, os.kill, (os.getpid(), signal.SIGINT)).start()
    with pytest.raises(KeyboardInterrupt):
        call()
    assert decant.solve(ENDLESS).status == "solved"


def test_forked_workers():
    plans = decant.solutions(ENDLESS)
    next(plans)
    with multiprocessing.get_context("fork").Pool(2) as pool:
        assert [result.count for result in pool.map(decant.count, [CLASSIC] * 4)] == [16] * 4


def test_an_exception_in_a_callback_reaches_the_caller():
    with pytest.raises(ZeroDivisionError):
        decant.solve(CLASSIC, heuristic=lambda state: 1 / 0)
    with pytest.raises(KeyError):
        decant.compare(CLASSIC, ["bfs"], own={"mine": lambda space: {}[0]})


def test_a_heuristic_is_not_trusted_unless_declared():
    assert decant.solve(CLASSIC, heuristic=lambda state: 0).optimal is False
    assert decant.solve(CLASSIC, heuristic=lambda state: 0.5, admissible=True).optimal is True
    report = decant.check_heuristic(CLASSIC, lambda state: 2 * state[0])
    assert (report.admissible, report.state) == (False, (8, 0, 0))


def test_own_strategies_are_replayed_and_limited():
    def spin(space):
        while True:
            space.successors(space.start)

    own = {"cheat": lambda space: [space.start, (4, 4, 0)], "spin": spin}
    rows = decant.compare(CLASSIC, ["bfs"], own=own, time_limit=0.2)
    assert [(row["status"], row["agree"]) for row in rows[1:]] == [("error", False),
                                                                   ("limit", False)]


def test_answers_in_every_shape():
    plan = decant.solve(TAP)
    for answer in (plan, plan.states, plan.moves, iter(map(tuple, plan.states))):
        assert decant.verify(TAP, answer, expect="optimal")
    assert decant.verify(CLASSIC, decant.solutions(CLASSIC), expect="all")
    assert decant.verify(NONE, None) and decant.verify(NONE, decant.solve(NONE))
    with pytest.raises(AssertionError, match="(?s)goal-missed.*fill B"):
        decant.assert_correct(TAP, "fill B")
    chat = [{"role": "assistant", "content": "impossible"}]
    assert decant.rewards([chat, chat, "a\0"], [TAP, NONE.to_json(), TAP], other=[]) == [0, 1, 0]


def test_generate_is_the_commands():
    printed = subprocess.run(["decant", "generate", "--jugs=2-3", "--cases=30", "--goal=any"],
                             text=True, capture_output=True, check=True).stdout.splitlines()
    assert decant.generate(30, jugs=(2, 3), goal="any") == list(map(Puzzle.from_json, printed))


def test_a_plan_draws_itself():
    plan = decant.solve(CLASSIC, strategy="dfs")
    assert plan._repr_svg_() == decant.draw(CLASSIC, plan=plan.states) != decant.draw(CLASSIC)
    assert decant.solve(NONE)._repr_svg_() is None


def test_shards_merge():
    shards = [subprocess.run(["decant", "count", "8,5,3", "--json", f"--shard={index}/2"],
                             text=True, capture_output=True, check=True).stdout for index in (1, 2)]
    assert decant.merge(shards).count == 16


def test_the_docs_and_docstrings(tmp_path):
    sessions = "\n".join(re.findall(r"^```pycon\n(.*?)^```$", PAGE, re.M | re.S))
    example = doctest.DocTestParser().get_doctest(sessions, {}, "python.md", None, 0)
    for outcome in (doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(example),
                    doctest.testmod(decant)):
        assert outcome.attempted > 0 and outcome.failed == 0
    for source in re.findall(r"^```python\n(.*?)^```$", PAGE, re.M | re.S):
        (tmp_path / source.split()[1]).write_text(source)
    subprocess.run([sys.executable, "-m", "pytest", "-q"], cwd=tmp_path, check=True)


def test_mypy_sees_the_types(tmp_path):
    (tmp_path / "use.py").write_text(
        "import decant\nnumber: str = decant.count(decant.Puzzle([8, 5, 3])).count\n")
    done = subprocess.run([sys.executable, "-m", "mypy", "--strict", "use.py"], cwd=tmp_path,
                          text=True, capture_output=True, check=False)
    assert 'has type "int"' in done.stdout and "Found 1 error" in done.stdout
