"""The scripts that build decant, with stand-ins for CMake."""

import os
import shutil
import subprocess

from conftest import ROOT


def test_a_build_and_its_tests_use_only_the_cpus_that_they_may(tmp_path):
    shutil.copytree(ROOT / "tools" / "scripts", tmp_path / "tools" / "scripts")
    shutil.copy(ROOT / "tools" / "test", tmp_path / "tools")
    for name in ("cmake", "ctest"):
        (tmp_path / name).write_text(f'#!/bin/sh\necho "$@" >> "{tmp_path}/calls"\n')
        (tmp_path / name).chmod(0o755)
    one_cpu = {min(os.sched_getaffinity(0))}
    subprocess.run([tmp_path / "tools" / "test"], check=True,
                   env={"PATH": f"{tmp_path}:{os.environ['PATH']}", "DECANT_NO_INSTALL": "1"},
                   preexec_fn=lambda: os.sched_setaffinity(0, one_cpu))
    assert (tmp_path / "calls").read_text().count("--parallel 1\n") == 2
