"""The rows of a comparison are measured alike, and each says what really ran."""

import csv
import io

import pytest
from conftest import results, run

EQUAL_JUGS = ["9,9,9,9,4", "--moves", "all", "--goal", "any:1,2,3"]
FOUR_JUGS = ["23,13,7,5", "--moves", "all", "--goal", "11,6,3,0"]


def rows(*words):
    (result,) = results("compare", "--job", "solve", *words)
    return {row["strategy"]: row for row in result["rows"]}


def test_named_strategies_take_the_same_shortcuts():
    names = ["--strategy", "auto,bfs,dijkstra,astar,bidirectional"]
    usual, plain = rows(*EQUAL_JUGS, *names), rows(*EQUAL_JUGS, *names, "--no-shortcuts")
    assert usual.pop("auto")["shortcuts"] == "any"
    for name, row in usual.items():
        assert (row["shortcuts"], plain[name]["shortcuts"]) == ("common", "none")
        assert row["expanded"] == plain[name]["expanded"], name


def test_the_same_expansions_generate_the_same_states():
    both = rows("14,13,7", "--moves", "all", "--goal", "2,6,0", "--cost", "poured",
                "--no-shortcuts", "--strategy", "dijkstra,astar:receivers")
    assert {(row["expanded"], row["generated"]) for row in both.values()} == {("173", "1311")}


def test_a_row_names_what_ran():
    found = rows(*FOUR_JUGS, "--threads", 3, "--strategy",
                 "astar,astar:1.5:sums,idastar:receivers,bi-astar,astar:potentials,beam:500")
    assert [row["ran"] for row in found.values()] == [
        "astar:sums", "astar:sums:1.5", "idastar:receivers", "bi-astar:receivers",
        "astar:potentials", "beam:potentials:500"]
    assert [row.get("within") for row in found.values()] == [None, 1.5, None, None, None, None]
    assert [row["compound_steps"] for row in found.values()] == [False] * 4 + [True] * 2
    version = run("--version").stdout.split()[-1]
    assert {(row["threads"], row["version"]) for row in found.values()} == {(3, version)}


def test_every_command_reads_a_strategy_name_alike():
    plan = run("all", "8,5,3", "--limit", 1, "--strategy", "dfs:sums").stdout
    run("verify", "8,5,3", "--expect", "optimal", "--strategy", "AStar:sums", stdin=plan)
    assert run("count", "8,5,3", "--strategy", "auto:sums").stdout == "16\n"
    run("draw", "8,5,3", "--strategy", "astar:receivers")
    for words, cause in [("count auto:2", "no factor"), ("explore auto:sums", "no heuristic"),
                         ("solve astar:2:3", "more than one factor"), ("solve graph", "not one")]:
        command, name = words.split()
        assert cause in run(command, "8,5,3", "--strategy", name, code=2).stderr


def test_the_tables_say_it_too():
    names = ["--strategy", "auto,dfs,astar:potentials"]
    table = run("compare", *FOUR_JUGS, "--job", "solve", *names).stdout.splitlines()
    assert "(any shortcuts)" in table[1] and table[3].endswith("astar:potentials (compound steps)")
    suite = '{"capacities":[8,5,3]}\n{"capacities":[10,7,3]}\n'
    listed = csv.DictReader(io.StringIO(run("compare", "--suite", "-", "--csv", *names,
                                            stdin=suite).stdout))
    dfs_cost = sum(int(row["cost"]) for row in listed if row["ran"] == "dfs")
    totals = run("compare", "--suite", "-", *names, stdin=suite).stdout.splitlines()
    assert [int(line.split()[6]) for line in totals[1:4]] == [16, dfs_cost, 16]


def test_a_factor_is_never_dropped_in_silence():
    assert "takes no factor" in run("compare", "8,5,3", "--strategy", "idastar:2", code=2).stderr
    assert "no effect" in run("solve", "8,5,3", "--strategy", "idastar", "--within", 2).stderr


@pytest.mark.parametrize("job", [["solve"], ["count", "--optimal"], ["all", "--limit", 5]])
@pytest.mark.parametrize("cost", ["moves", "poured"])
def test_auto_uses_only_the_heuristic_that_was_asked_for(job, cost):
    result = results(*job, "101,83,67,53", "--moves", "all", "--goal", "9,1,_,_", "--cost", cost,
                     "--heuristic", "sums", "--stats")[-1]
    names = [stage["strategy"] for stage in result["stats"]["stages"]]
    # A search that takes no heuristic may win before any other has had a turn.
    assert {name.split(":")[1] for name in names if ":" in name} == {"sums"} or (
        result["stats"]["strategy"] in ("bidirectional", "bitmap"))


def test_a_heuristic_that_does_not_apply_is_refused():
    (result,) = results("solve", "70001,50003,9", "--moves", "all", "--goal", "1,1,0",
                        "--heuristic", "potentials", code=2)
    assert result["reason"] == "unsupported"


def test_a_narrow_beam_is_not_a_lack_of_memory():
    (result,) = results("solve", *FOUR_JUGS, "--strategy", "beam:1", "--within", 1, code=20)
    assert result["reason"] == "size" and "too narrow" in result["message"]
