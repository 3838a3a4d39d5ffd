import json
import os
import signal
import subprocess
import time

import pytest
from conftest import DECANT, ROOT, as_people_save, need, results, run


def shards(words, count=3):
    return [
        run(*words.split(), "--json", f"--shard={index + 1}/{count}").stdout
        for index in range(count)
    ]


@pytest.mark.parametrize(
    "words, code",
    [
        ("all 12,8,5", 0),
        ("all 8,5,3 --optimal --summary", 0),
        ("all 10,9,9", 10),
        ("count 7,4,3", 10),
        ("count 4,2,2,1 --goal 2,2,0,0 --by-length", 0),
        ("count 3000,1501,1499 --by-length", 0),
        ("all 4,2,2,1 --goal 2,2,0,0 --summary", 0),
        ("count 24,13,11,5 --goal 8,8,8,0 --max-moves 9", 0),
    ],
)
def test_merge_gives_the_last_line_of_an_unsharded_run(words, code):
    parts = shards(words)
    merged = run("merge", "--json", stdin="".join(reversed(parts)), code=code)
    whole = run(*words.split(), "--json", code=code)
    assert merged.stdout.splitlines() == whole.stdout.splitlines()[-1:]


def test_only_partition_2_has_negative_counts_and_only_in_parts():
    parts = shards("count 4,2,2,1 --goal 2,2,0,0", count=4)
    assert '"count":"-' in "".join(parts)
    assert results("count", "4,2,2,1", "--goal=2,2,0,0", "--shard=2/4")
    as_partition_1 = "".join(parts).replace('"partition":2', '"partition":1')
    assert "not a whole number" in run("merge", stdin=as_partition_1, code=2).stderr
    parts[0] = parts[0].replace('"count":"', '"count":"-')
    assert "less than 0" in run("merge", stdin="".join(parts), code=2).stderr


def test_merge_takes_files_as_people_save_them():
    for text in list(as_people_save("".join(shards("count 8,5,3"))))[:-1]:
        assert results("merge", stdin=text)[0]["count"] == "16"


def test_merge_takes_thousands_of_lengths_in_any_spelling():
    words = "count 3000,1501,1499 --by-length"
    rewritten = [json.dumps(json.loads(text), sort_keys=True) for text in shards(words, count=1)]
    assert len(json.loads(rewritten[0])["by_length"]) > 1000
    assert results("merge", stdin=rewritten[0]) == results(*words.split())


def test_merge_refuses_a_repeated_length():
    (text,) = shards("count 8,5,3 --by-length", count=1)
    repeated = text.replace('"by_length":{', '"by_length":{"7":"5",')
    assert "twice" in run("merge", stdin=repeated, code=2).stderr


def test_merge_refuses_by_name():
    one, two, three = shards("all 8,5,3")
    stopped = run("all", "8,5,3", "--json", "--shard=3/3", "--limit=1").stdout
    for text, says in [
        (one + three, "missing: 2/3"),
        (one + two + two + three, "2/3 is repeated"),
        (one + two + stopped, "3/3 was cut short"),
        (one + two + three[:-20], "cut short"),
        (one + two + three.splitlines()[0], "cut short"),
        ("", "cut short"),
        (one + two + three.rstrip() + "\0" + three, "NUL"),
        (one + two + shards("all 10,7,3")[2], "3/3 is from another puzzle"),
        (one + two + shards("count 8,5,3")[2], "another command"),
        (one + two + three.replace('"partition":2', '"partition":9'), "partition version 9"),
        (run("count", "8,5,3", "--json").stdout, "not a shard"),
    ]:
        assert says in run("merge", stdin=text, code=2).stderr


def test_a_killed_run_resumes(tmp_path):
    need("parallel")
    puzzle = ["4,2,2,1", "--goal", "(2, 2, 0, _)", "--json"]
    folder, calls, gate = tmp_path / "my run", tmp_path / "calls", tmp_path / "gate"
    program = tmp_path / "decant"
    program.write_text(
        f'#!/bin/sh\necho "$*" >> {calls}\n'
        f'case "$*" in *4/6) [ -e {gate} ] || exec sleep 100;; esac\n'
        f'exec {DECANT} "$@"\n'
    )
    program.chmod(0o755)
    command = [ROOT / "tools/shards", folder, "6", "--jobs", "1", "all", *puzzle]
    options = {"env": {**os.environ, "DECANT": str(program), "PARALLEL_HOME": str(tmp_path)}}
    with subprocess.Popen(command, start_new_session=True, **options) as first:
        while not calls.exists() or "4/6" not in calls.read_text():
            assert first.poll() is None
            time.sleep(0.02)
        subprocess.run(["pkill", f"-{signal.SIGKILL.value}", "-s", str(first.pid)], check=True)
    gate.touch()
    resumed = subprocess.run(command, capture_output=True, check=True, **options)
    assert json.loads(resumed.stdout) == results("all", *puzzle[:-1], "--summary")[0]
    assert [calls.read_text().count(f" {index}/6") for index in (1, 2, 4, 6)] == [1, 1, 2, 1]
    other = subprocess.run([*command, "--optimal"], capture_output=True, check=False, **options)
    assert other.returncode == 2 and b"another run" in other.stderr


def run_script(tmp_path, folder, *words, code=0):
    need("parallel")
    done = subprocess.run(
        [ROOT / "tools/shards", folder, "2", "count", *words], cwd=tmp_path, text=True, check=False,
        capture_output=True, env={**os.environ, "DECANT": DECANT, "PARALLEL_HOME": str(tmp_path)})
    assert done.returncode == code, done.stderr
    return done


def test_the_script_leaves_other_files_alone(tmp_path):
    (tmp_path / "commands").write_text("mine")
    assert "16" in run_script(tmp_path, ".", "8,5,3").stdout
    assert (tmp_path / "commands").read_text() == "mine"
    for name in ("joblog", "1.json.out", "run"):
        folder = tmp_path / f"with {name}"
        folder.mkdir()
        (folder / name).write_text("mine")
        run_script(tmp_path, folder, "8,5,3", code=2)
        assert [(path.name, path.read_text()) for path in folder.iterdir()] == [(name, "mine")]
    assert "empty" in run_script(tmp_path, "", "8,5,3", code=2).stderr


def test_the_script_refuses_a_run_of_partition_1(tmp_path):
    (tmp_path / "run").write_text("2 count 8,5,3 --threads 1\n")
    assert "decant merge" in run_script(tmp_path, ".", "8,5,3", code=2).stderr
    assert [path.name for path in tmp_path.glob("[!t]*")] == ["run"]
    (tmp_path / "run").write_text("2 count 8,5,3 --partition 1 --threads 1\n")
    assert "another run" in run_script(tmp_path, ".", "8,5,3", code=2).stderr


@pytest.mark.parametrize("flags", ["--threads 1 --partition 2", "--partition 2 --threads 1",
                                   "--partition=2 --threads 1"])
def test_the_script_resumes_a_run_that_named_partition_2(tmp_path, flags):
    (tmp_path / "run").write_text(f"2 count 8,5,3 {flags}\n")
    assert "16" in run_script(tmp_path, ".", "8,5,3").stdout


def test_the_script_never_answers_for_a_puzzle_file_that_has_changed(tmp_path):
    (tmp_path / "puzzle.json").write_text('{"capacities":[8,5,3]}')
    assert "16" in run_script(tmp_path, "out", "--puzzle", "puzzle.json").stdout
    (tmp_path / "puzzle.json").write_text('{"capacities":[12,8,5]}')
    assert "changed" in run_script(tmp_path, "out", "--puzzle", "puzzle.json", code=2).stderr
