import json

import pytest
from conftest import as_people_save, run

PUZZLES = ('{"id":1,"capacities":[3,5],"moves":"all","goal":2}\n'
           '{"id":"b","capacities":[3,5],"moves":"all","goal":"any:5|total:1"}\n'
           '{"id":3,"capacities":[2,6],"moves":"all","goal":3}\n')
REPLIES = [
    {"id": 3.0, "model": "large", "reply": "impossible", "step": 10},
    {"id": "1", "model": "large", "reply": "fill B, pour B A", "step": 10, "score": "mine"},
    {"id": 1, "model": "large", "reply": "fill A, empty A, fill B, pour B A", "step": 20},
    {"id": 1, "model": "small", "reply": "impossible", "step": 20},
    {"id": "b", "model": "small", "reply": None, "step": 20},
]
TEXT = "".join(json.dumps(reply) + "\n" for reply in REPLIES)


@pytest.fixture(name="grade")
def fixture_grade(tmp_path):
    (tmp_path / "puzzles.jsonl").write_text(PUZZLES)
    return lambda *words, stdin=TEXT, code=0: run("grade", tmp_path, "-", *words, stdin=stdin,
                                                  code=code)


def table(done):
    return [line.split() for line in done.stdout.splitlines()[1:]]


def test_accuracy_and_mean_score_by_model_and_length(grade):
    for text in [TEXT, *list(as_people_save(TEXT))[:-1]]:
        assert table(grade(stdin=text)) == [
            ["large", "2", "2", "100.0%", "0.875", "0"],
            ["large", "none", "1", "100.0%", "1.000", "0"],
            ["large", "all", "3", "100.0%", "0.917", "0"],
            ["small", "1", "1", "0.0%", "0.000", "1"],
            ["small", "2", "1", "0.0%", "0.000", "0"],
            ["small", "all", "2", "0.0%", "0.000", "1"]]


def test_other_groups_and_expectations(grade):
    assert table(grade("--by=none", "--expect=optimal"))[-1] == ["all", "5", "40.0%", "0.550", "1"]
    assert [row[:4] for row in table(grade("--by=model,step")) if row[2] == "all"] == [
        ["large", "10", "all", "2"], ["large", "20", "all", "1"], ["small", "20", "all", "2"]]


def test_every_field_passes_through(grade):
    *lines, summary = map(json.loads, grade("--json").stdout.splitlines())
    grades = [line.pop("grade") for line in lines]
    assert lines == REPLIES
    assert [(one["score"], one["optimal_length"]) for one in grades] == [
        (1, None), (1, 2), (0.75, 2), (0, 2), (0, 1)]
    assert summary["rows"][0] == {
        "group": {"model": "large"}, "length": 2, "replies": 2, "accepted": 2, "unreadable": 0,
        "accuracy": 1, "mean_score": 0.875}


def test_final_and_allow_idle_reach_the_verifier(grade):
    reply = "fill A, then... no, that gets nowhere.\nFinal answer:\nempty A\nfill B\npour B A"
    line = json.dumps({"id": 1, "output": reply})
    assert [table(grade("--field=output", *flags, stdin=line))[-1][2] for flags in (
        ["--final"], ["--final", "--allow-idle"], ["--allow-idle"])] == ["0.0%", "100.0%", "0.0%"]


def test_puzzles_without_a_reply_are_reported(grade):
    assert "2 puzzles with no reply" in grade(stdin=TEXT.splitlines()[0]).stderr


@pytest.mark.parametrize("line, says", [
    ('{"id":9,"reply":""}', 'line 1: no puzzle of the set has the id "9"'),
    ('{"reply":""}', '"id"'),
    ('{"id":1,"text":""}', "--field"),
    ('{"id":1,"reply":[{"role":"user"}]}', "reply"),
    ("", "no replies"),
])
def test_a_line_that_cannot_be_joined_is_refused(grade, line, says):
    assert says in grade(stdin=line, code=2).stderr


def test_a_reply_that_hits_a_limit_is_not_counted_as_wrong(tmp_path):
    (tmp_path / "set").write_text(
        '{"id":1,"capacities":[997,883,769,653,541,431],"moves":"all","goal":"_,5,77,123,200,0"}')
    done = run("grade", tmp_path / "set", "-", "--memory-limit=1M", "--json", code=20,
               stdin='{"id":1,"reply":"impossible"}')
    line, summary = map(json.loads, done.stdout.splitlines())
    assert line["grade"]["status"] == "limit" and (summary["rows"], summary["ungraded"]) == ([], 1)
