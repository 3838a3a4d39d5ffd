import json
import subprocess

import pytest
from conftest import DECANT, results, run

CLASSIC = {"capacities": [8, 5, 3]}
TAP = {"capacities": [3, 5], "moves": "all", "goal": 4}
ENDLESS_LIST = {"capacities": [24, 13, 11, 5], "goal": "8,8,8,0", "ask": "all"}


def as_lines(*lines):
    return "".join(json.dumps(line) + "\n" for line in lines)


def test_batch_goes_on_past_bad_lines():
    lines = [
        '{"id":"a","capacities":[8,5,3],"ask":"all"}',
        '{"id":"b","capacities":[8,2.5]}',
        '{"capacities":[8],"capacities":[9]}',
        "[" * 5000,
        "x" * 2_000_000,
        "oops",
        '{"id":[7],"capacities":[8,5,3],"ask":"explore"}',
    ]
    answers = results("batch", stdin="\n".join(lines), code=2)
    assert [answer.get("line") for answer in answers] == [None, 2, 3, 4, 5, 6, None]
    assert [answers[index]["id"] for index in (0, 1, 6)] == ["a", "b", [7]]
    for answer, says in zip(answers[1:], ["2.5", "twice", "nested", "1 MiB"]):
        assert says in answer["message"]
    endless = '{"capacities":[24,13,11,5],"goal":"8,8,8,0","ask":"all"}\n'
    assert len(results("batch", "--time-limit=0.1", stdin=endless + lines[0], code=20)) == 2


def test_batch_answers_each_line_as_it_arrives():
    with subprocess.Popen(
        [DECANT, "batch"], stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as batch:
        for number in range(3):
            batch.stdin.write(b'{"id":%d,"capacities":[8,5,3]}\r\n' % number)
            batch.stdin.flush()
            assert json.loads(batch.stdout.readline())["id"] == number
    assert batch.returncode == 0


def test_an_endless_line_ends_the_batch():
    with subprocess.Popen([DECANT, "batch"], stdin=subprocess.PIPE, stdout=subprocess.PIPE,
                          stderr=subprocess.PIPE, bufsize=0) as batch:
        batch.stdin.write(as_lines(CLASSIC).encode())
        with pytest.raises(BrokenPipeError):
            for _ in range(64):
                batch.stdin.write(b"x" * (1 << 20))
        first, second = map(json.loads, batch.stdout)
        assert b"endless" in batch.stderr.read()
    assert batch.returncode == 2 and first["cost"] == 7 and "1 MiB" in second["message"]


@pytest.mark.parametrize(
    "typed",
    [
        "12345678901234567890123",
        "-9223372036854775809",
        "0.12345678901234567890123",
        '{"run":[12345678901234567890123,"a\\"b",1.5,{}],"bytes":[1]}',
        '{"bytes":[1],"subtype":null}',
        "null",
    ],
)
def test_an_id_is_kept_exactly(typed):
    for capacities, code in (("[8,5,3]", 0), ("[-1]", 2)):
        done = run("batch", stdin='{"capacities":%s,"id":%s}' % (capacities, typed), code=code)
        assert done.stdout.startswith('{"id":%s,' % typed)


def test_a_long_number_is_never_rounded_into_range():
    for key in ("goal", "max_moves"):
        line = '{"capacities":[8,5,3],"%s":4.00000000000000000001}' % key
        assert "4.00000000000000000001" in results("batch", stdin=line, code=2)[0]["message"]


@pytest.mark.parametrize(
    "line, right, wrong",
    [
        (CLASSIC, {"status": "solved", "cost": 7.0}, {"status": "solved", "cost": 8}),
        (CLASSIC, {"length": "7", "states": [[1]]}, {"status": "unsolvable"}),
        ({"capacities": [7, 4, 3]}, {"status": "unsolvable"}, {"cost": 7}),
        ({**CLASSIC, "ask": "count"}, {"count": 16}, {"count": "15"}),
        ({**CLASSIC, "ask": "all"}, {"DIGEST": "C763BF7DDDA3DBF5"}, {"digest": "0" * 16}),
        ({**CLASSIC, "ask": "explore"}, {"layers": [1, 2, 3, 2, 2, 2, 2, 2]}, {"layers": [1]}),
        ({**CLASSIC, "ask": "explore"}, {"states": 16}, {"states": 17}),
        ({**CLASSIC, "ask": "count", "by_length": True, "max_moves": 8},
         {"by_length": {"8": 1, "7": "1"}}, {"by_length": {"7": "1"}}),
        ({**TAP, "strategy": "dfs"}, {"cost": 6, "length": 6}, {"cost": 100}),
        ({**TAP, "ask": "verify", "answer": "fill A"},
         {"verdict": "goal-missed"}, {"verdict": "accepted"}),
    ],
)
def test_a_key_is_checked(line, right, wrong):
    assert results("batch", stdin=as_lines({**line, "key": right}))[0]["matches_key"] is True
    done = run("batch", stdin=as_lines({**line, "key": wrong}, line), code=1)
    matches = [json.loads(text).get("matches_key") for text in done.stdout.splitlines()]
    assert matches == [False, None]
    assert "line 1" in done.stderr and "but the key has" in done.stderr


def test_a_key_that_cannot_be_checked_never_seems_to_match():
    for key in ({"cots": 7}, {"count": "16"}, 7):
        assert results("batch", stdin=as_lines({**CLASSIC, "key": key}), code=2)[0]["line"] == 1
    partly = results("batch", stdin=as_lines({**CLASSIC, "key": {"cost": 7, "count": "1"}}))[0]
    assert partly["matches_key"] and "count" in partly["warnings"][0]


def test_a_bad_line_outranks_a_wrong_key_and_that_a_limit():
    lines = [{**ENDLESS_LIST, "time_limit": 0.01, "key": {"count": "1"}},
             {**CLASSIC, "key": {"cost": 1}}, {}]
    for count, code in ((1, 20), (2, 1), (3, 2)):
        run("batch", stdin=as_lines(*lines[:count]), code=code)
        run("batch", stdin=as_lines(*reversed(lines[:count])), code=code)


def test_flags_are_defaults_for_the_lines_that_take_them():
    long_plan = {**TAP, "goal": 2, "ask": "verify", "answer": "fill A, empty A, fill B, pour B A"}
    lines = as_lines(CLASSIC, {**CLASSIC, "summary": False}, long_plan,
                     {**long_plan, "expect": "any"})
    done = run("batch", "--summary", "--expect=optimal", stdin=lines)
    answers = [json.loads(line) for line in done.stdout.splitlines()]
    assert ["moves" in answer for answer in answers[:2]] == [False, True]
    assert [answer["verdict"] for answer in answers[2:]] == ["not-optimal", "accepted"]
    assert done.stderr == ""
    assert "--final had no effect" in run("batch", "--final", stdin=as_lines(CLASSIC)).stderr


def test_a_line_cannot_raise_the_limits_of_the_flags():
    answer = results("batch", "--time-limit=0.05", code=20,
                     stdin=as_lines({**ENDLESS_LIST, "time_limit": 500}))[0]
    assert "0.05 s" in answer["message"]


def test_a_survey_is_one_line_whose_rows_are_a_batch():
    line = {"ask": "survey", "capacities": [3, "4-5"], "moves": "all", "goal": "any"}
    rows = results("batch", stdin=as_lines(line))[0]["rows"]
    assert [(row["capacities"], row["key"]["cost"]) for row in rows] == [([3, 4], 4), ([3, 5], 6)]
    assert [row["matches_key"] for row in results("batch", stdin=as_lines(*rows))] == [True, True]
    assert results("batch", stdin=as_lines({**line, "top": 1}))[0]["rows"] == rows[1:]
