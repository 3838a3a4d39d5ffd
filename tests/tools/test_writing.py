"""A write happens whole or not at all, and never destroys an input."""

import json
import os
import resource
import shutil
import signal
import stat
import subprocess
import tempfile
import time
from pathlib import Path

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
        while not list(tmp_path.glob(".decant-draft-*/9")):
            assert process.poll() is None
            time.sleep(0.01)
        process.send_signal(signal.SIGTERM)
    assert process.returncode == 20 and contents(tmp_path) == before


def test_a_set_with_a_link_that_leads_nowhere_changes_nothing(tmp_path):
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


@pytest.mark.parametrize("name, number", [
    ("/dev/stdout", 1), ("/dev/stderr", 2), ("/dev/fd/3", 3), ("/proc/self/fd/7", 7), ("link", 3),
    ("/proc/$$/fd/3", 3)])
def test_an_open_descriptor_is_written_and_not_replaced(name, number, tmp_path):
    (tmp_path / "log").write_text("earlier\n")
    (tmp_path / "link").symlink_to("/dev/fd/3")
    subprocess.run(["sh", "-c", f'exec {number}>>log; "$0" draw 8,5,3 -o {name}; exit', DECANT],
                   cwd=tmp_path, check=True)
    piped = run("draw", "8,5,3", "-o", "/dev/stdout").stdout
    assert "<svg" in piped and (tmp_path / "log").read_text() == "earlier\n" + piped


def test_a_file_of_a_set_may_be_a_link_to_another_file_system(tmp_path):
    with tempfile.TemporaryDirectory(dir="/dev/shm") as elsewhere:
        (tmp_path / "keys.jsonl").symlink_to(Path(elsewhere, "keys"))
        for cases in (3, 2):
            run("generate", f"--cases={cases}", "--out", tmp_path)
            assert len(Path(elsewhere, "keys").read_text().splitlines()) == cases
        assert os.listdir(elsewhere) == ["keys"]


@plain_build_only
def test_a_read_only_folder_is_named_as_the_cause(tmp_path):
    (tmp_path / "locked").mkdir()
    (tmp_path / "locked" / "plan.svg").write_text("old")
    (tmp_path / "locked").chmod(0o555)
    # Root may write anywhere, unless it gives up that right.
    as_a_user = ["setpriv", "--bounding-set=-dac_override"] if os.geteuid() == 0 else []
    done = subprocess.run([*as_a_user, DECANT, "draw", "8,5,3", "-o", "locked/plan.svg"],
                          cwd=tmp_path, capture_output=True, text=True, check=False)
    assert done.returncode == 2 and 'its folder "locked"' in done.stderr
    assert contents(tmp_path / "locked") == {"plan.svg": b"old"}


KILLER = """
#define _GNU_SOURCE
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
int rename(const char* from, const char* to) {
  static int calls;
  if (calls++ == atoi(getenv("RENAMES"))) raise(SIGKILL);
  return renameat(AT_FDCWD, from, AT_FDCWD, to);
}
"""


@plain_build_only
@pytest.mark.parametrize("first, second", [
    ("generate poj-3414 --cases=4", "generate uva-571 --cases=2"),
    ("generate poj-3414 --cases=2", "generate uva-571 --cases=3"),
    ("generate --cases=3", "generate --cases=2 --seed=2"),
])
def test_a_run_that_is_killed_at_any_point_loses_no_file_and_can_be_repeated(first, second,
                                                                             tmp_path):
    subprocess.run(["cc", "-shared", "-fPIC", "-xc", "-o", tmp_path / "killer.so", "-"],
                   input=KILLER, text=True, check=True)
    for words, name in ((first, "old"), (second, "new")):
        run(*words.split(), "--out", tmp_path / name)
        (tmp_path / name / "notes.txt").write_text("mine")
    old, new = contents(tmp_path / "old"), contents(tmp_path / "new")
    for renames in range(len(new) - 1):
        folder = shutil.copytree(tmp_path / "old", tmp_path / str(renames))
        run(*second.split(), "--out", folder, code=-signal.SIGKILL,
            env={"LD_PRELOAD": str(tmp_path / "killer.so"), "RENAMES": str(renames)})
        for draft in folder.glob(".decant-draft-*"):
            shutil.rmtree(draft)
        left = contents(folder)
        for name in old.keys() - {".decant-cases"}:
            assert left.get(name) in (old[name], new.get(name))
        for words, wanted in ((second, new), (first, old)):
            again = shutil.copytree(folder, tmp_path / f"{renames} {words}")
            run(*words.split(), "--out", again)
            assert contents(again) == wanted
