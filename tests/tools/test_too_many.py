"""all and count do not run for ever by accident."""

import json
import math
import os
import pty
import re
import subprocess

import pytest
from conftest import DECANT, plain_build_only, results, run

# It has 172 states and about 3.0e49 solutions.
HUGE = ["13,12,10,7", "--goal=3,10,0,0"]
# Too large a space to search whole before the first solutions are written.
LARGE = ["97,71,53,37,23", "--moves=all", "--goal=48,35,26,18,0"]


def list_to_file(path, *words):
    with open(path, "wb") as output:
        done = subprocess.run([DECANT, "all", *words], stdout=output, stderr=subprocess.PIPE,
                              text=True, timeout=600, check=False)
    return done, path.read_text()


@pytest.mark.parametrize("puzzle", [HUGE, pytest.param(LARGE, marks=plain_build_only)])
@pytest.mark.parametrize("options", [[], ["--order=any"], ["--skip=7"]])
def test_a_file_gets_only_the_first_hundred(puzzle, options, tmp_path):
    done, text = list_to_file(tmp_path / "list", *puzzle, *options)
    assert done.returncode == 20 and "--max-moves" in done.stderr and "too many" in done.stderr
    assert text == run("all", *puzzle, *options, "--limit=100").stdout


def test_a_skip_that_uses_up_the_time_says_so():
    done = run("all", *HUGE, "--skip=100000000000", "--time-limit=0.2", code=20)
    assert "did not get past the skipped solutions" in done.stderr and "->" not in done.stdout


def test_a_limit_or_a_small_share_is_written_whole(tmp_path):
    done, text = list_to_file(tmp_path / "list", *HUGE, "--limit=500")
    assert (done.returncode, text.count("\n")) == (0, 500) and "warning" not in done.stderr
    # The puzzle has 2.4e10 solutions.
    shard = ["6,4,2,1", "--goal=3,3,0,0", "--shard=1/100000", "--summary"]
    assert "warning" not in run("all", *shard).stderr


@pytest.mark.parametrize("puzzle", [HUGE, pytest.param(LARGE, marks=plain_build_only)])
def test_a_pipe_is_warned_and_never_cut_short(puzzle):
    with subprocess.Popen([DECANT, "all", *puzzle], stdout=subprocess.PIPE,
                          stderr=subprocess.PIPE, text=True) as process:
        lines = [process.stdout.readline() for _ in range(5000)]
        process.stdout.close()
        assert re.search(r"has (about|at least) \d\.\de\d+ solutions", process.stderr.read())
    assert "".join(lines) == run("all", *puzzle, "--limit=5000").stdout


@pytest.mark.parametrize("words", [
    ["all", *HUGE, "--summary"], ["count", *HUGE, "--strategy=walk"],
    pytest.param(["all", *LARGE, "--sample=3"], marks=plain_build_only)])
def test_visiting_each_of_too_many_is_given_up(words):
    assert results(*words, code=20)[-1]["reason"] == "size"


@plain_build_only
@pytest.mark.parametrize("puzzle, options, reason", [
    (HUGE, [], "size"), (HUGE, ["--time-limit=2"], "time"), (LARGE, [], "size")])
def test_a_count_that_gives_up_shows_what_it_knows(puzzle, options, reason):
    (result,) = results("count", *puzzle, *options, code=20)
    assert result["reason"] == reason and "count" not in result
    assert result["reliable"] == (puzzle == HUGE)
    if puzzle == HUGE:
        assert abs(math.log10(float(result["estimate"])) - 49.48) < 0.5
    short = results("count", *puzzle, "--by-length", "--max-moves", result["exact_up_to"])[0]
    assert len(short["by_length"]) > 1 and result["by_length"] == short["by_length"]


def test_counts_that_need_no_visits_are_not_given_up():
    done = run("count", "4,4,4,4,4,16", "--goal=4,4,4,4,0,0", "--optimal")
    assert done.stderr == ""
    assert len(results("count", "2000,1,1", "--moves=all", "--goal=200,0,0",
                       "--optimal")[0]["count"]) > 20


def test_a_batch_warns_and_goes_on():
    lines = [{"capacities": [13, 12, 10, 7], "goal": "3,10,0,0", "ask": "all"},
             {"capacities": [8, 5, 3], "ask": "count"}]
    done = run("batch", stdin="\n".join(map(json.dumps, lines)), code=20)
    first, second = map(json.loads, done.stdout.splitlines())
    assert (first["reason"], second["count"]) == ("size", "16")
    assert "line 1: this puzzle has about" in done.stderr


def test_an_estimate_is_shown_to_two_digits():
    assert re.fullmatch(r"about \d\.\de(12|13) \(standard error \d\.\de1\d\)\n",
                        run("count", "6,4,3,1", "--goal=3,3,0,0", "--estimate").stdout)
    assert re.fullmatch(r"at least \d\.\de\d\d+\n", run("count", *LARGE, "--estimate").stdout)


@plain_build_only
def test_the_progress_line_shows_the_share_done_and_the_time_left():
    reader, terminal = pty.openpty()
    with subprocess.Popen([DECANT, "all", "6,4,2,1", "--goal=3,3,0,0"], stderr=terminal,
                          stdout=subprocess.DEVNULL) as process:
        os.close(terminal)
        shown = b""
        while b"left" not in shown:
            shown += os.read(reader, 1000)
        process.terminate()
    os.close(reader)
    assert re.search(rb"[\d.e-]+% done, about \d+ (s|min|hours|days) left", shown)
