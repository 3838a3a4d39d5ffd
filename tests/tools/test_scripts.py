"""The scripts that build and check decant, with stand-ins for the programs that they call."""

import os
import shutil
import subprocess

import pytest
from conftest import ROOT, need

STEPS = ["tools/test", "tools/lint", "tests/package/check.sh", "tests/python/check.sh",
         "tools/test asan", "tools/test tsan"]


def stand_in(path, script):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"#!/bin/sh\n{script}\n")
    path.chmod(0o755)


def run_copy(script, folder, **options):
    shutil.copytree(ROOT / "tools" / "scripts", folder / "tools" / "scripts")
    (folder / script).parent.mkdir(exist_ok=True)
    shutil.copy(ROOT / script, folder / script)
    return subprocess.run(
        [folder / script], capture_output=True, text=True, check=False,
        env={"PATH": f"{folder}:{os.environ['PATH']}", "DECANT_NO_INSTALL": "1"}, **options)


def test_a_build_and_its_tests_use_only_the_cpus_that_they_may(tmp_path):
    for name in ("cmake", "ctest"):
        stand_in(tmp_path / name, f'echo "$@" >> "{tmp_path}/calls"')
    one_cpu = {min(os.sched_getaffinity(0))}
    done = run_copy("tools/test", tmp_path, preexec_fn=lambda: os.sched_setaffinity(0, one_cpu))
    assert done.returncode == 0
    assert (tmp_path / "calls").read_text().count("--parallel 1\n") == 2


def test_skipped_tests_are_reported(tmp_path):
    logs = "build/release/Testing/Temporary"
    stand_in(tmp_path / "cmake", "true")
    stand_in(tmp_path / "ctest", f"mkdir -p {logs}\n"
             f"echo 'SKIPPED [2] conftest.py:9: spin is not installed' > {logs}/LastTest.log")
    assert "SKIPPED: spin is not installed" in run_copy("tools/test", tmp_path).stdout


@pytest.mark.parametrize("strict, outcome", [("", pytest.skip), ("1", pytest.fail)])
def test_a_missing_program_is_a_skip_or_else_a_failure(strict, outcome, monkeypatch):
    monkeypatch.setenv("DECANT_STRICT", strict)
    with pytest.raises(BaseException) as raised:
        need("no-such-program")
    assert raised.type is outcome.Exception


@pytest.mark.parametrize("failing", [None, *STEPS])
def test_ci_runs_every_step_strictly_and_fails_if_one_does(failing, tmp_path):
    root = tmp_path / "checkout"
    for name in {step.split()[0] for step in STEPS}:
        stand_in(root / name, f'[ "$DECANT_STRICT" ] && [ "{name}${{1:+ $*}}" != "{failing}" ]')
    done = run_copy(".ci/run", root)
    assert done.returncode == (1 if failing else 0)
    assert all(f"system)  {step}\n" in done.stdout for step in STEPS)
    assert not failing or f"FAILED: {failing}\n" in done.stdout
