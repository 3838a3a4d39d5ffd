"""The benchmarks that time whole processes."""

import re
import shutil
import sys
from pathlib import Path

import pytest

sys.path.insert(0, str(Path(__file__).resolve().parents[2] / "bench"))
from harness import peers, results, startup  # noqa: E402
from harness.suite import BUILD, Entry  # noqa: E402

FIRST_TEN = Entry("ten", {"ask": "all", "capacities": [8, 5, 3], "limit": 10})


def test_decant_answers_every_job_of_the_startup_table():
    lines = startup.table({"mine": BUILD / "decant"}, runs=1).splitlines()
    assert [line.split()[1] for line in lines[2:]] == [
        "--version", "solve", "all", "verify", "verify"]
    assert all(re.search(r"s \([\d.]+x\)$", line) for line in lines[2:])


def test_a_program_that_fails_gets_no_time():
    with pytest.raises(results.BadInput, match="failed"):
        startup.medians({"false": [shutil.which("false")]}, runs=1)


@pytest.mark.parametrize("is_whole", [False, True])
def test_kstar_is_timed_by_its_own_clock_or_as_a_process(is_whole, tmp_path, monkeypatch):
    """This stand-in for K* claims a time that no real run of it could reach."""
    (tmp_path / "kstar").write_text(
        '#!/bin/sh\ngrep -q define "$1" "$2" && echo "$4" | grep -q k=10, &&\n'
        'echo "[t=1s] Found plans: 10" && echo "[t=1s] Search time: 5000s"\n')
    (tmp_path / "kstar").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path), prepend=":")
    rows = peers.measure([FIRST_TEN], 9000, ".", is_whole)
    assert [(row.strategy, row.answer) for row in rows] == [("decant", "10"), ("kstar", "10")]
    assert (rows[1].seconds == [5000]) != is_whole
