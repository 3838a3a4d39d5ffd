"""Nothing typed is misread or ignored, as a flag or on a line of a batch."""

import json
import re
import shlex
import subprocess

import jsonschema
import pytest
from conftest import BUILD, ENDLESS, ROOT, results, run

PUZZLE_SCHEMA = json.loads((ROOT / "schema" / "puzzle.schema.json").read_text())
FLAGS_ONLY = {"help", "json", "puzzle", "certificate", "trace", "steps", "states", "shard"}


def as_flags(options):
    words = []
    for name, value in options.items():
        flag = "--" + name.replace("_", "-")
        words += ["--no-" + name] if value is False else [flag] if value is True else [flag, value]
    return words


def test_the_files_that_repeat_the_table_are_up_to_date(tmp_path):
    paths = ["solver/formats/request_keys.h", "tools/python/decant/_options.py"]
    for path in paths:
        (tmp_path / path).parent.mkdir(parents=True)
    subprocess.run([BUILD / "decant_write_option_lists", tmp_path], check=True)
    for path in paths:
        assert (ROOT / path).read_text() == (tmp_path / path).read_text(), (
            "build the target decant_option_lists")


def test_the_schema_has_a_key_for_each_flag_and_batch_takes_each_key():
    flags = {
        flag.replace("no-", "").replace("-", "_")
        for command in ("solve", "all", "count", "explore", "verify", "survey")
        for flag in re.findall(r"^  (?:-h,)?--([a-z-]+)", run(command, "--help").stdout, re.M)
    }
    keys = set(PUZZLE_SCHEMA["properties"])
    assert flags - FLAGS_ONLY - {"csv"} == keys - {"capacities", "id", "ask", "family", "key"}
    line = {**dict.fromkeys(keys), "capacities": [8, 5, 3]}
    assert results("batch", stdin=json.dumps(line))[0]["cost"] == 7


@pytest.mark.parametrize(
    "ask, options",
    [
        ("solve", {"summary": True}),
        ("solve", {"strategy": "dfs"}),
        ("solve", {"within": 1.5}),
        ("solve", {"within": "any", "strategy": "beam", "width": 2}),
        ("solve", {"goal": "12,0,0|any:4"}),
        ("all", {"optimal": True}),
        ("all", {"skip": 100, "limit": 3}),
        ("all", {"skip": 10**40}),
        ("all", {"longest": True}),
        ("all", {"sample": 3, "seed": 2**64 - 1}),
        ("count", {"by_length": True}),
        ("count", {"estimate": True, "samples": 5, "seed": 3, "shortcuts": False}),
        ("explore", {"amounts": True, "cost": "poured"}),
        ("explore", {"totals": True}),
    ],
)
def test_an_option_has_the_same_effect_as_a_flag_and_as_a_key(ask, options):
    line = {"capacities": [12, 8, 5], "ask": ask, **options}
    jsonschema.validate(line, PUZZLE_SCHEMA)
    by_flags = results(ask, "12,8,5", *as_flags(options))[-1]
    assert results("batch", stdin=json.dumps(line)) == [by_flags]
    assert by_flags != results(ask, "12,8,5")[-1]


@pytest.mark.parametrize(
    "ask, options, named",
    [
        ("count", {"seed": 4}, "seed"),
        ("count", {"samples": 4}, "samples"),
        ("all", {"seed": 4}, "seed"),
        ("solve", {"strategy": "bfs", "heuristic": "sums"}, "heuristic"),
        ("explore", {"heuristic": "sums"}, "heuristic"),
        ("solve", {"width": 4}, "width"),
        ("solve", {"strategy": "beam:9", "width": 4}, "width"),
        ("solve", {"strategy": "astar:sums:2", "within": 3}, "within"),
        ("solve", {"strategy": "astar:sums", "heuristic": "receivers"}, "heuristic"),
        ("explore", {"goal": "4,4,0"}, "goal"),
        ("explore", {"cost": "poured"}, "cost"),
    ],
)
def test_an_option_with_no_effect_is_named_in_a_warning(ask, options, named):
    assert f"warning: --{named} has no effect" in run(ask, "8,5,3", *as_flags(options)).stderr
    line = json.dumps({"capacities": [8, 5, 3], "ask": ask, **options}) + "\n"
    done = run("batch", stdin=line * 2)
    assert done.stderr.count(f'"{named}" has no effect') == 1
    assert [len(json.loads(text)["warnings"]) for text in done.stdout.splitlines()] == [1, 1]


def test_options_with_an_effect_draw_no_warning():
    for words in ("solve --strategy astar --heuristic sums", "solve --heuristic sums",
                  "count --estimate --seed 2", "count --strategy memo --heuristic sums",
                  "explore --amounts --cost poured"):
        assert run(*words.split(), "8,5,3").stderr == ""
    assert "--steps has no effect" in run("all", "8,5,3", "--steps", "--json").stderr


@pytest.mark.parametrize(
    "options, says",
    [
        ({"ask": "verify", "answer": "A->B", "optimal": True}, "set expect to optimal"),
        ({"ask": "verify", "answer": "A->B", "within": 2}, '"within" has no effect on verify'),
        ({"ask": "count", "longest": True}, '"longest" has no effect on count'),
        ({"answer": "A->B"}, '"answer" has no effect on solve'),
        ({"ask": "verify"}, "answer: none"),
        ({"gaol": 4}, "did you mean goal?"),
        ({"certificate": "file"}, "only the flag --certificate"),
        ({"summary": "yes"}, "true or false"),
        ({"Summary": True, "summary": True}, "twice"),
    ],
)
def test_an_option_that_could_mislead_is_refused(options, says):
    line = json.dumps({"capacities": [8, 5, 3], **options})
    assert says in results("batch", stdin=line, code=2)[0]["message"]


def test_a_switch_that_is_off_asks_for_nothing():
    line = {"capacities": [8, 5, 3], "optimal": False, "longest": False}
    assert "warnings" not in results("batch", stdin=json.dumps(line))[0]


def test_options_in_a_puzzle_file_are_not_passed_over():
    line = json.dumps({"id": 1, "capacities": [8, 5, 3], "ask": "count", "optimal": True})
    assert "add --optimal" in run("count", "--puzzle", "-", stdin=line, code=2).stderr
    assert run("count", "--puzzle", "-", "--optimal", stdin=line).stderr == ""
    assert '"optimal" has no effect' in run("solve", "--puzzle", "-", stdin=line).stderr


@pytest.mark.parametrize(
    "typed, whole",
    [
        ("3/2,5/2 --goal 1", "3,5 --goal 2"),
        ("3/2 5/2 --goal 1", '"3 5" --goal 2'),
        ("3,5 --goal 1/2", "6,10 --goal 1"),
        ("3/5 --goal total:0.5", "6,10 --goal total:1"),
        ("'1 1/2,2½' --goal ½", "3,5 --goal 1"),
        ("0.75L,1.25L --goal .5", "3L,5L --goal 2"),
        ("3.0,5 --goal 4", "3,5 --goal 4"),
        ("1,inf --goal _,1/3 --goal split:2 --start 1,0 --forbid 0,2",
         '3,inf --start 3,0 --goal "_,1|split:2" --forbid 0,6'),
    ],
)
def test_a_fraction_is_refused_with_the_puzzle_in_whole_numbers(typed, whole):
    message = results("solve", *shlex.split(typed), "--moves=all", code=2)[0]["message"]
    assert message.endswith("the same puzzle is " + whole)


def test_no_puzzle_is_offered_whose_jugs_would_be_too_large():
    message = results("solve", "1/3,999999999", code=2)[0]["message"]
    assert "fraction" in message and "same puzzle" not in message


def test_fractions_in_json_are_refused_too():
    for capacities in ([1.5, 2.5], ["3/2", "5/2"]):
        line = json.dumps({"capacities": capacities, "goal": 1})
        assert results("batch", stdin=line, code=2)[0]["message"].endswith("3,5 --goal 2")


@pytest.mark.parametrize(
    "typed, plain",
    [
        ("3/5 --goal 3/2 --start 0/0 --forbid 3/0", "3,5 --goal 3,2 --forbid 3,0"),
        ("3/5 --goal any:3/2", "3,5 --goal any:3,2"),
        ("3,5 --goal _/4", "3,5 --goal _,4"),
        ("8,5,3 --goal 4/4/0", "8,5,3 --goal 4,4,0"),
        ("3,5 --goal 4 --goal total:7", "3,5 --goal any:4|total:7"),
    ],
)
def test_spellings_of_one_puzzle(typed, plain):
    assert results("all", *typed.split(), "--moves=all", "--optimal") == results(
        "all", *plain.split(), "--moves=all", "--optimal")


@pytest.mark.parametrize("command", ["solve", "all", "count"])
def test_no_solution_names_the_goal(command):
    assumed = run(command, "3", "5", "4", code=10).stderr
    assert "split:2 was assumed" in assumed and "0,5,0" in assumed
    assert "The goal was read as any:3\n" in run(command, "6,4,2", "--goal=3", code=10).stderr
    line = json.dumps({"capacities": [3, 5, 4], "ask": command})
    assert "split:2 was assumed" in results("batch", stdin=line)[0]["message"]


def test_a_listing_that_was_cut_short_says_how_to_go_on():
    assert run("all", "8,5,3", "--skip=9", "--limit=2").stderr.endswith("--skip 11\n")
    unordered = results("all", *ENDLESS, "--time-limit=0.1", "--summary", code=20)[-1]
    assert "--skip" not in unordered["message"]


def test_stats_show_the_work_of_each_stage():
    words = ["solve", "101,73,59,31", "--moves=all", "--goal=50,36,29,0", "--summary", "--stats"]
    stats = results(*words)[0]["stats"]
    assert sum(int(stage["expanded"]) for stage in stats["stages"]) == int(stats["expanded"])
    assert all(int(stage["steps"]) > 0 for stage in stats["stages"])
    assert run(*words).stderr.count("  stage ") == len(stats["stages"])


def test_strategies_are_grouped_by_job_and_purpose():
    sections = run("strategies").stdout.split("\n\n")
    for row in json.loads(run("strategies", "--json").stdout):
        for job, section in zip(["solve", "all", "count", "explore"], sections):
            for_use, _, for_comparison = section.partition("For comparison:")
            group = for_comparison if row["for_comparison"] else for_use
            assert section.startswith(job + ":")
            assert (f"    {row['name']} " in group) == (job in row["jobs"])


def test_a_certificate_is_written_whole_or_not_at_all(tmp_path):
    proof = tmp_path / "proof"
    run("solve", "8,5,3", "--certificate", proof)
    checked = subprocess.run([BUILD / "decant-check", proof], capture_output=True, check=True)
    assert json.loads(checked.stdout)["cost"] == 7
    before = proof.read_text()
    run("solve", *ENDLESS, "--certificate", proof, "--memory-limit=1", code=20)
    run("solve", "8,5,3", "--goal=4,4", "--certificate", proof, code=2)
    assert [path.read_text() for path in tmp_path.iterdir()] == [before]


def test_a_certificate_never_replaces_the_puzzle(tmp_path):
    puzzle = tmp_path / "puzzle.json"
    puzzle.write_text('{"capacities":[8,5,3]}')
    run("solve", "--puzzle", puzzle, "--certificate", puzzle, code=2)
    assert puzzle.read_text() == '{"capacities":[8,5,3]}'
