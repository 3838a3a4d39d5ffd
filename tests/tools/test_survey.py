import csv
import json

from conftest import run

FAMILY = ["1-6,1-6,2-3", "--moves", "all", "--goal", "state", "--cost", "poured"]


def test_json_rows_are_a_suite_whose_keys_hold_and_csv_has_the_same_rows():
    suite = run("survey", *FAMILY, "--json").stdout
    lines = [json.loads(line) for line in suite.splitlines()]
    answers = [json.loads(line) for line in run("batch", stdin=suite).stdout.splitlines()]
    assert len(lines) == 36
    assert [answer["cost"] for answer in answers] == [line["key"]["cost"] for line in lines]
    rows = csv.DictReader(run("survey", *FAMILY, "--csv").stdout.splitlines())
    assert [([int(row[jug]) for jug in "ABC"], row["goal"], int(row["cost"])) for row in rows] == [
        (line["capacities"], line["goal"], line["key"]["cost"]) for line in lines
    ]


def test_a_survey_that_is_cut_short_ends_with_the_limit():
    done = run("survey", "1-1000,1-1000,1-1000", "--time-limit", "0.2", "--json", code=20)
    *rows, last = map(json.loads, done.stdout.splitlines())
    assert last["status"] == "limit"
    assert f"only the first {len(rows)} choice" in last["message"]
