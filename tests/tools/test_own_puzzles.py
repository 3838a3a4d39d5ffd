"""generate, judge --puzzles and compare --suite."""

import csv
import json
import math
import re
import xml.etree.ElementTree as ElementTree

import pytest
from conftest import DECANT, as_people_save, plain_build_only, results, run

SUITE = ('{"id":"=one,1","capacities":[8,5,3],"key":{"cost":7}}\n'
         '{"id":"<two>","capacities":[3,5],"moves":"all","goal":4}\n'
         '{"id":"none","capacities":[2,6],"moves":"all","goal":3}\n')


def generate(*words):
    return [json.loads(line) for line in run("generate", *words).stdout.splitlines()]


def identity(puzzle):
    return tuple(sorted(zip(puzzle["capacities"], puzzle["goal"].split(","))))


@plain_build_only
def test_puzzles_are_distinct_and_kept_apart(tmp_path):
    shape = ["--jugs=2", "--length=6", "--cases=3000"]
    (tmp_path / "train").write_text(run("generate", *shape).stdout)
    train = set(map(identity, generate(*shape)))
    test = set(map(identity, generate(*shape, "--seed=2", "--exclude", tmp_path / "train")))
    assert len(train) == len(test) == 3000 and not train & test


def test_too_few_puzzles_is_an_error():
    words = ["generate", "--jugs=2", "--length=2", "--capacities=1-3", "--cases=50"]
    assert "too few" in run(*words, code=2).stderr


@pytest.mark.parametrize("goal", ["state", "jug", "any", "total"])
def test_ranges_goals_and_keys(goal, tmp_path):
    run("generate", "--jugs=2-3", "--length=3-6", "--moves=all", f"--goal={goal}", "--cases=20",
        "--unsolvable=25%", "--out", tmp_path)
    keys = [json.loads(line) for line in (tmp_path / "keys.jsonl").read_text().splitlines()]
    assert keys == results("batch", tmp_path / "puzzles.jsonl")
    lengths = [key["length"] for key in keys if key["status"] == "solved"]
    assert len(lengths) == 15 and len(set(lengths)) > 1 and set(lengths) <= {3, 4, 5, 6}
    assert (tmp_path / "prompts.jsonl").read_text().count("<answer>") == 20


def test_not_every_impossible_puzzle_fails_by_the_gcd():
    puzzles = generate("--jugs=3", "--cases=30", "--unsolvable=1")
    assert {math.gcd(*puzzle["capacities"]) == 1 for puzzle in puzzles} == {True, False}


def test_the_judge_marks_each_case(tmp_path):
    script = "read jugs goal; [ $jugs = 3,5 ] && echo fill B || echo impossible"
    done = run("judge", "--puzzles=-", "--input={capacities:,} {goal}", "--keep-going", "--json",
               "--timeout=60", "--junit", tmp_path / "marks.xml", "--", "sh", "-c", script,
               stdin=SUITE, code=1)
    assert [(mark["verdict"], mark["score"]) for mark in json.loads(done.stdout)["marks"]] == [
        ("false-impossible", 0), ("goal-missed", 0.067), ("accepted", 1)]
    cases = ElementTree.parse(tmp_path / "marks.xml").findall(".//testcase")
    assert [case.get("name") for case in cases] == ["=one,1", "<two>", "none"]
    assert all(float(case.get("time")) >= 0 for case in cases)


def test_the_judge_never_shows_a_program_the_key():
    done = run("judge", "--puzzles=-", "--timeout=60", "--json", "--", "cat", stdin=SUITE, code=1)
    assert "capacities" in json.loads(done.stdout)["input"] and "key" not in done.stdout


def test_a_suite_as_csv_however_it_is_saved():
    for text in [SUITE, *list(as_people_save(SUITE))[:-1]]:
        done = run("compare", "--suite=-", "--strategy=bfs,astar:receivers", "--csv", stdin=text)
        rows = list(csv.DictReader(done.stdout.splitlines()))
        assert [(row["id"], row["strategy"], row["cost"]) for row in rows[1::2]] == [
            ("'=one,1", "astar:receivers", "7"), ("<two>", "astar:receivers", "6"),
            ("none", "astar:receivers", "")]


def test_a_suites_key_is_checked():
    wrong = SUITE.replace('"cost":7', '"cost":6')
    said = run("compare", "--suite=-", "--strategy=bfs,astar", stdin=wrong, code=3).stderr
    assert "=one,1" in said
    assert re.search(r'key +{"cost":6}\n +bfs +cost 7.*\n +astar +cost 7', said)


def test_decant_passes_its_own_puzzles():
    puzzles = run("generate", "--jugs=2-4", "--length=4-8", "--cases=12", "--cost=moved").stdout
    run("judge", "--puzzles=-", "--expect=optimal", "--timeout=60", "--", DECANT, "solve",
        "--puzzle=-", stdin=puzzles)


def test_a_set_with_a_prefix_is_replaced_only_by_one_with_the_same(tmp_path):
    for _ in range(2):
        run("generate", "--cases=2", "--keys", "--id-prefix=easy", "--out", tmp_path)
    run("generate", "--id-prefix=hard", "--out", tmp_path, code=2)
    puzzles, keys, prompts = (
        list(map(json.loads, (tmp_path / f"{name}.jsonl").read_text().splitlines()))
        for name in ("puzzles", "keys", "prompts"))
    assert [line["id"] for line in puzzles + keys + prompts] == ["easy-1", "easy-2"] * 3
    assert [line["key"]["cost"] for line in puzzles] == [line["cost"] for line in keys]
    run("generate", "poj-3414", "--keys", code=2)


def test_without_a_problem_generate_makes_puzzles():
    assert generate("--cases=3") == generate("--jugs=3", "--cases=3")


@pytest.mark.parametrize("shape", ["--jugs=5 --moves=all", "--jugs=4", "--jugs=3 --cost=poured"])
def test_walks_find_goals_at_the_length_asked_for(shape):
    puzzles = run("generate", "--walk", "--length=8", "--cases=5", *shape.split()).stdout
    lengths = [line["length"] for line in results("batch", "--strategy=dijkstra", stdin=puzzles)]
    assert lengths == [8] * 5


@plain_build_only
def test_walks_take_over_where_breadth_first_search_cannot_reach():
    (puzzle,) = generate("--jugs=14", "--length=12", "--moves=all")
    assert puzzle["goal"] == "25,23,3,0,0,7,0,0,5,0,2,0,1,0"
    assert results("batch", stdin=json.dumps(puzzle))[0]["length"] == 12


@plain_build_only
@pytest.mark.parametrize("jugs, length, goal", [
    (6, 14, "27,0,0,21,13,12"), (9, 12, "26,21,0,46,33,0,0,0,23")])
def test_walks_take_over_after_a_fixed_amount_of_wasted_work(jugs, length, goal):
    """With 6 jugs that work is a search that gives up, and with 9 it is many quick counts."""
    (puzzle,) = generate(f"--jugs={jugs}", f"--length={length}", "--capacities=20-60",
                         "--moves=all")
    assert puzzle["goal"] == goal
    assert results("batch", stdin=json.dumps(puzzle))[0]["length"] == length


def test_a_goal_with_alternatives_excludes_only_itself(tmp_path):
    (first,) = generate("--jugs=3")
    (tmp_path / "both").write_text(json.dumps({**first, "goal": first["goal"] + "|any:1"}))
    assert generate("--jugs=3", "--exclude", tmp_path / "both") == [first]


def judge(puzzles, *words, code=1):
    done = run("judge", "--puzzles=-", "--timeout=60", "--json", *words, stdin=puzzles, code=code)
    return json.loads(done.stdout)


def test_templates_take_inf_and_alternative_goals():
    puzzles = '{"capacities":[3,"inf"],"moves":"all","goal":"_,6|total:9"}'
    verdict = judge(puzzles, "--input={B};{capacities};{goal}", "--keep-going", "--", "true")
    assert verdict["input"] == "inf;3 inf;_,6|total:9\n"


@pytest.mark.parametrize("in_line", [False, True])
@pytest.mark.parametrize("option, reply", [
    ("final", "fill A, then... no, that gets nowhere.\nFinal answer:\nfill B\npour B A"),
    ("allow_idle", "empty A\nfill B\npour B A")])
def test_final_and_allow_idle_reach_the_judge(option, reply, in_line):
    puzzle = {"capacities": [3, 5], "moves": "all", "goal": 2}
    judge(json.dumps(puzzle), "--keep-going", "--", "echo", reply)
    flags = [] if in_line else ["--" + option.replace("_", "-")]
    judge(json.dumps({**puzzle, option: in_line or None}), *flags, "--", "echo", reply, code=0)


def test_missing_solutions_are_not_called_a_right_answer():
    command = ["--keep-going", "--", DECANT, "all", "--puzzle=-", "--limit=3"]
    puzzle = '{"capacities":[12,8,5]}'
    missing = judge(puzzle, "--expect=all", *command)["expected"].splitlines()
    assert missing == run("all", "12,8,5").stdout.splitlines()[3:3 + len(missing)] and missing[1:]
    shown = run("judge", "--puzzles=-", "--timeout=60", "--expect=all", *command[1:], stdin=puzzle,
                code=1).stdout
    assert "missing solution" in shown and "a right answer" not in shown


@pytest.mark.parametrize("puzzle", [
    {"capacities": [24, 13, 11], "goal": [12, 12, 0], "key": {"cost": 23}},
    {"capacities": "29,17", "moves": "all", "start": [0, 3], "goal": "any:9|total:8"},
])
def test_a_failure_is_shrunk_and_keeps_its_spelling(puzzle):
    script = f"{DECANT} solve --puzzle - --max-moves 3 || echo impossible"
    verdict = judge(json.dumps({"id": "big", **puzzle}), "--", "sh", "-c", script)
    shrunk = json.loads(verdict["input"])
    assert verdict["shrunk_from"]["id"] == "big"
    assert json.loads(verdict["shrunk_from"]["input"])["goal"] == puzzle["goal"]
    assert all(isinstance(shrunk[key], type(puzzle[key])) for key in shrunk.keys() - {"id"})
    (best,) = results("solve", "--puzzle=-", stdin=verdict["input"])
    assert best["length"] > 3 and max(map(max, best["states"])) < 12


def test_shrinking_does_not_turn_to_another_fault():
    script = "read a b goal; [ $a -lt 9 ] && exit 3; echo impossible"
    verdict = judge('{"capacities":[29,17],"moves":"all","goal":9}', "--input={A} {B} {goal}", "--",
                    "sh", "-c", script)
    assert verdict["input"] == "9 1 1\n" and "no solution" in verdict["message"]


def test_a_skipped_case_keeps_its_id(tmp_path):
    judge(SUITE, "--junit", tmp_path / "marks.xml", "--", "false")
    cases = ElementTree.parse(tmp_path / "marks.xml").findall(".//testcase[skipped]")
    assert [case.get("name") for case in cases] == ["<two>", "none"]


def test_rows_say_what_was_run():
    words = ["compare", "--suite=-", "--strategy=astar:sums,astar:1.5,beam:1000", "--time-limit=60"]
    rows = list(csv.DictReader(run(*words, "--csv", stdin=SUITE).stdout.splitlines()))[:3]
    assert [(row["strategy"], row["job"], float(row["time_limit"])) for row in rows] == [
        (name, "solve", 60) for name in ("astar:sums", "astar:1.5", "beam:1000")]
    assert json.loads(rows[0]["puzzle"]) == {"capacities": [8, 5, 3]}
    assert int(rows[1]["lower_bound"]) <= 7 <= int(rows[1]["cost"]) <= 1.5 * 7


def test_within_reaches_every_strategy():
    words = ["compare", "8,5,3", "--job=solve", "--strategy=astar,auto", "--within=2"]
    rows = json.loads(run(*words, "--json").stdout)["rows"]
    assert [row["within"] for row in rows] == [2, 2]
    assert all(row["lower_bound"] <= 7 <= row["cost"] <= 2 * row["lower_bound"] for row in rows)


@pytest.mark.parametrize("option", [{"longest": True}, {"skip": 3}, {"limit": 2}])
def test_a_suite_is_refused_if_its_key_is_for_only_some_solutions(option, tmp_path):
    line = {"capacities": [8, 5, 3], "ask": "all", "key": {"count": "2"}, **option}
    (tmp_path / "suite").write_text(json.dumps(line))
    assert "only batch can" in run("compare", "--suite", tmp_path / "suite", code=2).stderr


def test_the_text_of_a_junit_failure_gives_the_reason(tmp_path):
    judge(SUITE, "--junit", tmp_path / "marks.xml", "--", "echo", "impossible")
    failure = ElementTree.parse(tmp_path / "marks.xml").find(".//failure")
    assert failure.text.startswith(f"false-impossible: {failure.get('message')}\ninput:")


@pytest.mark.parametrize("question, right, wrong", [
    ({"ask": "all"}, "all 8,5,3", "solve 8,5,3"),
    ({"ask": "all", "optimal": True}, "all 8,5,3 --optimal", "all 8,5,3"),
    ({"ask": "count", "key": {"count": 16}}, "count 8,5,3", "solve 8,5,3"),
    ({"ask": "count", "optimal": True}, "count 8,5,3 --optimal", "count 8,5,3"),
])
@pytest.mark.parametrize("flags", [[], ["--expect=optimal"]])
def test_a_lines_question_is_the_one_that_is_judged(question, right, wrong, flags, tmp_path):
    line = json.dumps({"id": 1, "capacities": [8, 5, 3], **question})
    replies = "".join(json.dumps({"id": 1, "reply": run(*words.split()).stdout}) + "\n"
                      for words in (right, wrong))
    judge(line, *flags, "--", DECANT, *right.split(), code=0)
    judge(line, *flags, "--keep-going", "--", DECANT, *wrong.split())
    (tmp_path / "set").write_text(line)
    graded = run("grade", tmp_path / "set", "-", "--json", *flags, stdin=replies).stdout
    assert [json.loads(reply)["grade"]["score"] for reply in graded.splitlines()[:2]] == [1, 0]


@pytest.mark.parametrize("fields, why", [
    ({"ask": "explore"}, "asks for explore"),
    ({"ask": "all", "expect": "optimal"}, "expect must be all"),
    ({"ask": "count", "answer_format": "states"}, "must be count"),
    ({"key": {"cost": 6}}, "cost is 7"),
    ({"key": {"status": "unsolvable"}}, "status is solved"),
    ({"key": {"count": 16}}, "cannot be checked"),
    ({"ask": "all", "key": {"digest": "0" * 16}}, "digest is c763"),
    ({"ask": "count", "by_length": True, "key": {"by_length": {"7": 1}}}, "by_length is"),
    ({"key": 7}, "not an object"),
])
def test_a_question_or_a_key_that_cannot_be_heeded_is_refused(fields, why):
    line = json.dumps({"capacities": [8, 5, 3], **fields})
    assert why in judge(line, "--", DECANT, "solve", "8,5,3", code=2)["message"]
