"""The installed package. tests/python/check.sh runs this outside the checkout."""

import doctest
import itertools
import json
import multiprocessing
import os
import pickle
import re
import signal
import subprocess
import sys
import threading
import typing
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
    (lambda: Puzzle({8, 5, 3}), "no order"),
    (lambda: Puzzle([8, 5], forbid=[{0, 5}]), "no order"),
    (lambda: decant.verify(TAP, {(0, 0), (0, 5)}), "no order"),
    (lambda: decant.solve(CLASSIC, memory_limit="lots"), "2G"),
    (lambda: decant.solve(CLASSIC, time_limit=float("nan")), "time_limit"),
    (lambda: decant.solve(CLASSIC, goal=4), "part of the puzzle"),
    (lambda: decant.verify(CLASSIC, "", optimal=True), "expect"),
    (lambda: decant.compare(CLASSIC, heuristics={"sums": lambda puzzle: sum}), "built-in"),
    (lambda: decant.compare(CLASSIC, heuristics={"a:b": lambda puzzle: sum}), "a:b"),
    (lambda: decant.compare(CLASSIC, heuristics={"zero": lambda state: 0}), "return a function"),
    (lambda: decant.compare(CLASSIC, heuristic=sum, admissible=["other"]), "other"),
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


@pytest.mark.parametrize("call, says", [
    (lambda: decant.count(CLASSIC, seed=3), "seed"),
    (lambda: decant.solve(CLASSIC, strategy="bfs", heuristic="sums"), "heuristic"),
    (lambda: decant.solve(CLASSIC, admissible=True), "admissible"),
])
def test_an_option_without_effect_is_named_in_a_warning(call, says):
    with pytest.warns(UserWarning, match=says) as caught:
        call()
    assert caught[0].filename == __file__


@pytest.mark.parametrize("call, first", [
    (decant.solve, [CLASSIC]), (decant.solutions, [CLASSIC]), (decant.count, [CLASSIC]),
    (decant.explore, [CLASSIC]), (decant.verify, [CLASSIC, ""]), (decant.survey, ["3,5"]),
    (decant.compare, [CLASSIC]), (decant.draw, [CLASSIC]), (decant.generate, []),
])
def test_a_call_takes_each_keyword_of_its_annotations(call, first):
    hints = typing.get_type_hints(call)
    typed = set(typing.get_args(hints["options"])[0].__annotations__)
    assert "threads" in typed and not typed & set(hints)
    result = call(*first, **dict.fromkeys(typed))
    assert len(list(result)) == 16 if call is decant.solutions else result is not None


def test_a_puzzle_has_its_fields():
    assert (CLASSIC.goal, CLASSIC.target, CLASSIC.moves, CLASSIC.cost) == (
        "split:2", None, ("pour",), "moves")
    assert Puzzle([3, 5], moves={"fill", "pour"}).goal is None
    puzzle = Puzzle([3, "inf"], moves="all", goal="_,6", forbid=["1,_"], deny=["empty:B"],
                    max_moves=9, cost="poured")
    assert puzzle.target == (None, 6)
    assert Puzzle([3, float("inf")], moves="all").capacities == puzzle.capacities
    assert puzzle == Puzzle(**{name: getattr(puzzle, name) for name in puzzle.to_dict()})


def test_picks_are_slices_of_the_list():
    plans = list(decant.solutions(CLASSIC))
    assert list(decant.solutions(CLASSIC, skip=5, limit=3)) == plans[5:8]
    assert list(decant.solutions(CLASSIC, skip=10**30)) == []
    assert list(decant.solutions(CLASSIC, longest=True)) == [
        plan for plan in plans if len(plan) == len(plans[-1])]
    assert set(decant.solutions(CLASSIC, sample=16, seed=2**64 - 1)) == set(plans)


def test_tables_and_surveys():
    explored = decant.explore(TAP, totals=True)
    assert (explored.totals[8], explored.amounts) == (2, None)
    farthest = Puzzle([3, 5], moves="all", goal=explored.farthest)
    assert decant.solve(farthest).length == explored.depth
    rows = decant.survey([3, (4, 7)], moves="all", goal="total")
    assert [row.puzzle.capacities for row in rows] == [(3, size) for size in range(4, 8)]
    assert all(decant.solve(row.puzzle).cost == row.cost for row in rows)
    assert decant.survey("3,4-7", moves="all", goal="total") == rows


def test_a_plan_within_a_factor_has_its_bound():
    plan = decant.solve(ENDLESS, strategy="beam", width=50, within="any")
    assert plan.lower_bound <= decant.solve(ENDLESS).cost <= plan.cost
    assert decant.verify(ENDLESS, plan)


def test_a_price_for_no_move_is_named_in_a_warning():
    with pytest.warns(UserWarning, match="fill=3"):
        assert decant.solve(Puzzle([8, 5, 3], cost="fill=3")).cost == 7


def test_too_many_solutions_are_warned_of_and_never_cut_short():
    huge = Puzzle([13, 12, 10, 7], goal="3,10,0,0")
    with pytest.warns(UserWarning, match="about .*e49"), pytest.raises(decant.GaveUp) as stop:
        decant.count(huge)
    assert stop.value.reason == "size" and float(stop.value.estimate) > 1e49
    short = Puzzle([13, 12, 10, 7], goal="3,10,0,0", max_moves=stop.value.exact_up_to)
    assert stop.value.by_length == decant.count(short, by_length=True).by_length
    with pytest.warns(UserWarning, match="about .*e49"):
        assert len(list(itertools.islice(decant.solutions(huge), 5000))) == 5000


def test_giving_up_keeps_the_best_plan():
    line = json.dumps({"status": "limit", "reason": "time", "message": "", "lower_bound": 6,
                       "upper_bound": 7, "stats": {"expanded": "9"},
                       "best": {"cost": 7, "length": 7, "states": decant.solve(CLASSIC).states}})
    with pytest.raises(decant.GaveUp) as caught:
        decant._results.fields_of(line, CLASSIC)
    stop = pickle.loads(pickle.dumps(caught.value))
    assert (stop.lower_bound, stop.upper_bound, stop.best.optimal) == (6, 7, False)
    assert decant.verify(CLASSIC, stop.best)


def test_a_certificate_is_checked_and_only_written_whole(tmp_path):
    proof = tmp_path / "proof"
    assert decant.solve(CLASSIC, certificate=proof).cost == 7
    with pytest.raises(decant.GaveUp):
        decant.solve(ENDLESS, certificate=proof, memory_limit=100)
    assert json.loads(subprocess.check_output(["decant-check", proof]))["cost"] == 7
    with pytest.raises(OSError):
        decant.solve(CLASSIC, certificate=proof / "below")


def test_a_certificate_that_gives_up_keeps_what_was_proved(tmp_path):
    with pytest.raises(decant.GaveUp) as stop:
        decant.solve(Puzzle([10**9, 500_000_001, 499_999_999]), certificate=tmp_path / "proof")
    assert stop.value.reason == "size" and stop.value.best.optimal
    assert stop.value.best.cost == stop.value.lower_bound and stop.value.unsolvable is None
    with pytest.raises(decant.GaveUp) as stop:
        decant.solve(Puzzle([2, 6], moves="all", goal=3), certificate=tmp_path / "proof",
                     memory_limit=100)
    assert (stop.value.reason, stop.value.unsolvable, stop.value.best) == ("memory", "gcd", None)


def test_the_module_as_a_program_dies_of_sigint():
    with subprocess.Popen([sys.executable, "-m", "decant", "batch"], stdin=subprocess.PIPE,
                          stdout=subprocess.PIPE, bufsize=0) as process:
        process.stdin.write(b'{"capacities":[8,5,3]}\n')
        assert json.loads(process.stdout.readline())["cost"] == 7
        process.send_signal(signal.SIGINT)
        assert process.wait() == -signal.SIGINT


def test_named_heuristics_are_made_from_each_puzzle():
    seen = []

    def zero(puzzle):
        seen.append(puzzle)
        return lambda state: 0

    rows = decant.compare({"a": CLASSIC, "b": TAP}, ["astar:1.5", "idastar:one"], time_limit="9s",
                          heuristics={"one": zero, "two": zero}, admissible=["two"])
    assert seen == [CLASSIC, CLASSIC, TAP, TAP]
    assert [(row["id"], row["strategy"], row["within"]) for row in rows[3:]] == [
        ("b", "astar:1.5", 1.5), ("b", "idastar:one", None), ("b", "astar:two", None)]
    assert [row["optimal"] for row in rows[4:]] == [False, True]
    assert (Puzzle.from_json(rows[3]["puzzle"]), rows[3]["time_limit"]) == (TAP, 9)
    header = subprocess.check_output(["decant", "compare", "3,2,1", "--csv"], text=True).split()[0]
    assert all(",".join(row).startswith(header) for row in rows)


@pytest.mark.parametrize("work", [
    "decant.verify(puzzle, 'pour A B', score=True)",
    "decant.count(puzzle, strategy='walk')",
    "decant.solve(puzzle, heuristic=lambda state: sum(range(9999)) * 0)",
    "decant.compare(puzzle, ['bfs'], own={'slow': lambda space: time.sleep(0.001)})",
    "for plan in decant.solutions(puzzle): pass",
])
def test_python_exits_while_a_daemon_thread_is_inside(work):
    script = f"""
import decant, threading, time
puzzle = decant.{ENDLESS!r}
def work():
    while True:
        {work}
class Slow:  # It keeps the interpreter exiting for a while.
    def __del__(self, sleep=time.sleep):
        sleep(0.05)
time.slow = Slow()
threading.Thread(target=work, daemon=True).start()
time.sleep(0.05)
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, timeout=60,
                          check=False)
    assert (done.returncode, done.stderr) == (0, b"")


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
    assert decant.verify(CLASSIC, set(decant.solutions(CLASSIC)), expect="all")
    partial = decant.verify(CLASSIC, decant.solutions(CLASSIC, limit=3), expect="all")
    assert (partial.verdict, partial.listed) == ("incomplete", 3)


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


def test_the_docs_and_docstrings(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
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
