"""generate, judge --puzzles and compare --suite."""

import csv
import json
import math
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
    assert "=one,1" in run("compare", "--suite=-", "--strategy=bfs", stdin=wrong, code=3).stderr


def test_decant_passes_its_own_puzzles():
    puzzles = run("generate", "--jugs=2-4", "--length=4-8", "--cases=12", "--cost=moved").stdout
    run("judge", "--puzzles=-", "--expect=optimal", "--timeout=60", "--", DECANT, "solve",
        "--puzzle=-", stdin=puzzles)
