"""A write happens whole or not at all, and never destroys an input."""

import json
import resource
import signal
import stat
import subprocess
import time

import pytest
from conftest import DECANT, plain_build_only, run

PUZZLE = '{"capacities":[8,5,3]}\n'
SET = ["generate", "--jugs=2", "--goal=any", "--length=6", "--cases=60"]


def contents(folder):
    return {str(path.relative_to(folder)): path.read_bytes() if path.is_file() else None
            for path in folder.rglob("*")}


def cases_in(folder):
    return sorted(path.name for path in folder.glob("[!.]*"))


def with_files_of_at_most(size):
    return {"preexec_fn": lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))}


@pytest.mark.parametrize("first, second, size", [
    ([*SET, "--out=set"], [*SET, "--seed=9", "--out=set"], 8192),
    (["generate", "poj-3414", "--out=set"], ["generate", "uva-571", "--out=set"], 4096),
    (["export", "8,5,3", "--format=tla", "--out=model"],
     ["export", "9,5,3", "--format=tla", "--out=model"], 200),
    (["draw", "8,5,3", "-o", "plan.svg"], ["draw", "12,8,5", "-o", "plan.svg"], 200),
    (["solve", "8,5,3"], [*SET, "--out=new/set"], 8192),
])
def test_a_failed_write_changes_nothing(first, second, size, tmp_path):
    run(*first, cwd=tmp_path)
    before = contents(tmp_path)
    failed = run(*second, cwd=tmp_path, code=2, **with_files_of_at_most(size))
    assert "cannot write" in failed.stderr and contents(tmp_path) == before
    run(*second, cwd=tmp_path)
    assert contents(tmp_path) != before


def test_an_interrupted_set_changes_nothing(tmp_path):
    run("generate", "poj-3414", "--cases=3", "--out", tmp_path)
    before = contents(tmp_path)
    words = [DECANT, "generate", "uva-571", "--cases=1000000", "--out", tmp_path]
    with subprocess.Popen(words) as process:
        while not list(tmp_path.glob(".decant-draft-*/new/005.in")):
            assert process.poll() is None
            time.sleep(0.01)
        process.send_signal(signal.SIGTERM)
    assert process.returncode == 20 and contents(tmp_path) == before


def test_a_set_that_fails_while_it_is_moved_in_is_rolled_back(tmp_path):
    run(*SET, "--out", tmp_path)
    (tmp_path / "prompts.jsonl").unlink()
    (tmp_path / "prompts.jsonl").symlink_to("no such folder/prompts.jsonl")
    before = contents(tmp_path)
    run(*SET, "--seed=9", "--out", tmp_path, code=2)
    assert contents(tmp_path) == before


def test_a_smaller_set_replaces_the_whole_of_the_last_and_nothing_else(tmp_path):
    run("generate", "poj-3414", "--cases=10", "--out", tmp_path)
    for name in ("notes.txt", "011.in"):
        (tmp_path / name).write_text("mine")
    run("generate", "uva-571", "--cases=2", "--out", tmp_path)
    assert cases_in(tmp_path) == ["001.ans", "001.in", "002.ans", "002.in", "011.in", "notes.txt"]
    assert (tmp_path / "002.in").read_text() == "5 7 3\n"


@pytest.mark.parametrize("name, cases", [("004.in", 2), ("001.ans", 9), ("007.in", 9)])
def test_a_case_that_the_user_wrote_or_changed_is_never_lost(name, cases, tmp_path):
    run("generate", "poj-3414", "--cases=5", "--out", tmp_path)
    (tmp_path / name).write_text("mine")
    before = contents(tmp_path)
    refused = run("generate", "poj-3414", f"--cases={cases}", "--out", tmp_path, code=2)
    assert name in refused.stderr and contents(tmp_path) == before


def test_a_set_without_its_record_is_never_mixed_with_another(tmp_path):
    run("generate", "poj-3414", "--cases=5", "--out", tmp_path)
    (tmp_path / ".decant-cases").unlink()
    before = contents(tmp_path)
    run("generate", "poj-3414", "--cases=3", "--out", tmp_path, code=2)
    run("generate", "uva-571", "--cases=5", "--out", tmp_path, code=2)
    assert contents(tmp_path) == before
    run("generate", "poj-3414", "--cases=6", "--out", tmp_path)
    assert len(cases_in(tmp_path)) == 12


@pytest.mark.parametrize("name, words", [
    ("p.json", "draw --puzzle p.json -o p.json"),
    ("p.json", "draw --puzzle p.json -o link"),
    ("p.json", "draw --puzzle - -o ./p.json"),
    ("j", "judge --puzzles j --junit j -- echo impossible"),
    ("program", "judge poj-3414 --junit program -- cat program"),
    ("jugs.ncol", "export --puzzle jugs.ncol --format edges --out ."),
    ("puzzles.jsonl", "generate --jugs 3 --exclude puzzles.jsonl --out ."),
    ("output", "checker poj-3414 output output output output"),
])
def test_an_input_is_never_replaced(name, words, tmp_path):
    (tmp_path / name).write_text('{"id":1,"capacities":[8,5,3]}\n')
    (tmp_path / "link").symlink_to(name)
    before = contents(tmp_path)
    with open(tmp_path / name, "rb") as stdin:
        done = subprocess.run([DECANT, *words.split()], cwd=tmp_path, stdin=stdin, text=True,
                              capture_output=True, check=False)
    assert done.returncode == (3 if words.startswith("checker") else 2)
    assert "is an input" in done.stderr and contents(tmp_path) == before


def test_a_users_own_puzzles_are_not_taken_for_a_generated_set(tmp_path):
    (tmp_path / "puzzles.jsonl").write_text(PUZZLE)
    run(*SET, "--out", tmp_path, code=2)
    assert contents(tmp_path) == {"puzzles.jsonl": PUZZLE.encode()}


@plain_build_only
@pytest.mark.parametrize("before, after", [
    ("generate --jugs 3 --out", ""),
    ("generate poj-3414 --out", ""),
    ("export 8,5,3 --format pddl --out", ""),
    ("draw 8,5,3 -o", ""),
    ("judge poj-3414 --junit", "-- true"),
])
def test_an_empty_path_is_refused(before, after, tmp_path):
    # No byte can be written, so that a fault cannot fill a file in the root directory.
    refused = run(*before.split(), "", *after.split(), cwd=tmp_path, code=2,
                  **with_files_of_at_most(0))
    assert "empty" in refused.stderr


def test_permissions_and_links_are_kept(tmp_path):
    run(*SET, "--out", tmp_path)
    (tmp_path / "keys.jsonl").rename(tmp_path / "secret")
    (tmp_path / "keys.jsonl").symlink_to("secret")
    (tmp_path / "plan.svg").touch()
    for name in ("secret", "plan.svg"):
        (tmp_path / name).chmod(0o600)
    run(*SET, "--seed=9", "--out", tmp_path)
    run("draw", "8,5,3", "-o", tmp_path / "plan.svg")
    assert {stat.S_IMODE((tmp_path / name).stat().st_mode) for name in ("secret", "plan.svg")} == {
        0o600}
    keys = [json.loads(line) for line in (tmp_path / "secret").read_text().splitlines()]
    solved = run("batch", tmp_path / "puzzles.jsonl").stdout.splitlines()
    assert (tmp_path / "keys.jsonl").is_symlink() and keys == list(map(json.loads, solved))


def test_standard_output_is_written_and_not_replaced(tmp_path):
    (tmp_path / "log").write_text("earlier\n")
    with open(tmp_path / "log", "a", encoding="utf-8") as log:
        subprocess.run([DECANT, "draw", "8,5,3", "-o", "/dev/stdout"], stdout=log, check=True)
    piped = run("draw", "8,5,3", "-o", "/dev/stdout").stdout
    assert "<svg" in piped and (tmp_path / "log").read_text() == "earlier\n" + piped
