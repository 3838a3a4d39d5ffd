import json
import os
import pty
import subprocess
import xml.etree.ElementTree as ElementTree

import jsonschema
import pytest
from conftest import DECANT, ENDLESS, RESULT_SCHEMA, ROOT, as_people_save, need, results, run


def test_all_prints_solutions_on_stdout_and_the_total_on_stderr():
    done = run("all", "8", "5", "3")
    assert len(done.stdout.splitlines()) == 16
    assert done.stderr == "16 solutions, digest c763bf7ddda3dbf5\n"


@pytest.mark.parametrize(
    "words, says",
    [
        ("solve 8,5,3 --goal 4 4 0", "stray"),
        ("solve --goal 4 4 0 8 5 3", "stray"),
        ("solve 8,5,3 --max-moves 2 4", "stray"),
        ("solve [8,,3]", "gap"),
        ("solve", "capacities"),
        ("solve 8,5,3 --gaol 4", "did you mean --goal?"),
        ("solve 8,5,3 --cost moved --cost drawn", "--cost"),
        ("solve 8,5,3 --limit 3", "it is for all"),
        ("all 8,5,3 --limit -1", "-1"),
        ("all 8,5,3 --shard 3/2", '"3"'),
        ("slove 8,5,3", "did you mean solve?"),
        ("strat", "did you mean strategies?"),
        ("8,5,3", "try decant all 8,5,3"),
        ("all 8,5,3 --shard 1/2 --partition 2", "not an option of all"),
        ("all 8,5,3 --skip 1e3", "1e3"),
        ("solve 8,5,3 --within 0.9", "1 or more"),
        ("all 8,5,3 --time-limit nan", "nan"),
        ("all 8,5,3 --memory-limit 5X", "5X"),
        ("all 8,5,3 --threads 0", '"0"'),
        ("solve 8,5,3 --strategy bsf", "bfs"),
        ("solve --puzzle missing.json", "No such file"),
        ("batch /", "Is a directory"),
        ("verify 8,5,3 --answer /", "Is a directory"),
        ("count 8,5,3 --estimate --by-length", "by-length"),
        ("draw 1000,501,499", "120"),
        ("draw 1000,501,499 --view lattice", "60"),
        ("draw 24,13,11,5 --view graph", "100"),
        ("draw 8,5,3 -o /missing/plan.svg", "/missing"),
    ],
)
def test_refusals_name_the_cause(words, says):
    assert says in run(*words.split(), code=2).stderr


def test_errors_and_no_solution_in_json():
    assert results("solve", "8,-5,3", code=2)[0]["reason"] == "input"
    assert (
        results("solve", "8,5,3,2", "--strategy=arithmetic", code=2)[0]["reason"] == "unsupported"
    )
    assert results("count", "7,4,3", code=10)[0]["count"] == "0"


@pytest.mark.parametrize(
    "words, expect",
    [
        ("solve", "optimal"),
        ("solve --json", "optimal"),
        ("solve --strategy dfs", "any"),
        ("solve --within any", "any"),
        ("solve --within any --json", "any"),
        ("all", "all"),
        ("all --json", "all"),
        ("all --steps", "all"),
        ("all --optimal", "all-optimal"),
    ],
)
@pytest.mark.parametrize(
    "puzzle",
    [
        "8,5,3",
        "3,5 --moves all --goal 4 --cost moved",
        "7,4,3",
        "8,5,3 --goal 8,0,0",
        "5 --moves all --goal 5",
    ],
)
def test_verify_accepts_what_decant_prints(words, expect, puzzle):
    printed = subprocess.run(
        [DECANT, *words.split(), *puzzle.split()],
        check=False,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
    ).stdout
    verdict = results("verify", *puzzle.split(), "--expect", expect, stdin=printed)[0]
    assert verdict["verdict"] == "accepted"


def test_compare_shows_a_limit_and_goes_on():
    result = results("compare", "4,2,2,1", "--goal", "2,2,0,0", "--memory-limit", "4M")[0]
    statuses = {row["strategy"]: row["status"] for row in result["rows"]}
    assert result["agree"]
    assert (statuses["bfs-paths"], statuses["pruned"]) == ("limit", "solved")


def test_files_as_people_save_them(tmp_path):
    text = '{"id":1,"capacities":[3,5],"moves":["all"],"goal":"any:4"}\n'
    file = tmp_path / "puzzle.json"
    for variant in as_people_save(text):
        file.write_bytes(variant.encode())
        assert results("solve", "--puzzle", file)[0]["cost"] == 6
        assert results("batch", file) == results("batch", stdin=text)
    file.write_bytes(text.encode("utf-16"))
    for words in (
        ["solve", "--puzzle"],
        ["batch"],
        ["merge"],
        ["answer", "poj-3414"],
        ["verify", "8,5,3", "--answer"],
    ):
        assert "UTF-16" in run(*words, file, code=2).stderr


def test_text_after_a_nul_byte_is_never_passed_over(tmp_path):
    file = tmp_path / "puzzle.json"
    file.write_text('{"capacities":[8,5,3]}\0{"capacities":[6,4,2]}\n')
    assert "NUL" in run("solve", "--puzzle", file, code=2).stderr
    assert "NUL" in results("batch", file, code=2)[0]["message"]
    answer = run("solve", "8,5,3", "--json").stdout.rstrip() + "\0 pour A into B\n"
    assert "NUL" in run("verify", "8,5,3", stdin=answer, code=1).stdout


@pytest.mark.parametrize("depth, code", [(32, 0), (33, 2)])
def test_json_may_be_nested_as_deep_as_the_limit(depth, code):
    nested = "[" * (depth - 1) + "1" + "]" * (depth - 1)
    run("batch", stdin='{"capacities":[8,5,3],"id":%s}' % nested, code=code)


@pytest.mark.parametrize("jugs, length", [(1, 1), (2, 30), (3, 0), (3, 25), (5, 6)])
def test_generated_puzzles_fit_the_schema_and_have_their_length(jugs, length):
    text = run("generate", "--jugs", jugs, "--length", length, "--cases", 4).stdout
    schema = json.loads((ROOT / "schema" / "puzzle.schema.json").read_text())
    for line in text.splitlines():
        jsonschema.validate(json.loads(line), schema)
        assert len(json.loads(line)["capacities"]) == jugs
    assert [answer["length"] for answer in results("batch", stdin=text)] == [length] * 4


def test_the_schema_can_fail():
    assert not RESULT_SCHEMA.is_valid({"status": "solved", "count": 16})
    assert not RESULT_SCHEMA.is_valid({"status": "limit"})


def test_progress_shows_on_a_terminal_only():
    words = ["all", *ENDLESS, "--summary", "--time-limit", "1.6", "--threads", "1"]
    assert "\r" not in run(*words, code=20).stderr
    screen, terminal = pty.openpty()
    subprocess.run([DECANT, *words], stdout=subprocess.DEVNULL, stderr=terminal, check=False)
    assert b"states expanded" in os.read(screen, 4096)


@pytest.mark.parametrize(
    "view, label",
    [("strip", "7. Pour 3 from C to A"), ("lattice", "amount in B"), ("graph", "4,4,0")],
)
def test_pictures_are_svg(view, label):
    if view == "graph":
        need("dot")
    picture = ElementTree.fromstring(run("draw", "8,5,3", "--view", view).stdout)
    assert label in [text.text for text in picture.iter("{http://www.w3.org/2000/svg}text")]


def test_only_the_graph_as_svg_needs_graphviz():
    bare = {**os.environ, "PATH": "/nowhere"}
    assert "install Graphviz" in run("draw", "8,5,3", "--view=graph", env=bare, code=2).stderr
    assert run("draw", "8,5,3", "--format=dot", env=bare).stdout.count("penwidth=2.5") == 7


def test_the_include_check_can_fail(tmp_path):
    (tmp_path / "solver" / "verify").mkdir(parents=True)
    (tmp_path / "solver" / "verify" / "rules.cc").write_text('#include "state/space.h"\n')
    done = subprocess.run(
        ["python3", ROOT / "tools/scripts/check_includes.py", tmp_path],
        capture_output=True,
        check=False,
    )
    assert done.returncode == 1 and b"state/space.h" in done.stderr
