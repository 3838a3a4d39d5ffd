"""The build backend, on an sdist of the checkout. A stand-in replaces the slow CMake build, which
tests/python/check.sh runs for real."""

import importlib.util
import os
import shutil
import subprocess
import sys
import sysconfig
import tarfile
import tomllib
from pathlib import Path

import pytest

CHECKOUT = Path(__file__).resolve().parents[2]


def backend_of(root):
    spec = importlib.util.spec_from_file_location(
        "backend", root / "tools" / "python" / "packaging" / "backend.py")
    backend = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(backend)
    return backend


def members(path):
    with tarfile.open(path) as archive:
        return {name.partition("/")[2] for name in archive.getnames()}


@pytest.fixture
def unpacked(tmp_path):
    backend = backend_of(CHECKOUT)
    shutil.unpack_archive(tmp_path / backend.build_sdist(tmp_path), tmp_path)
    return backend_of(tmp_path / backend.NAME)


def test_an_sdist_has_the_tracked_files_and_builds_itself(unpacked, tmp_path):
    tracked = subprocess.check_output(["git", "ls-files"], cwd=CHECKOUT, text=True).splitlines()
    (unpacked.ROOT / "solver" / "stray.cc").touch()
    name = unpacked.build_sdist(tmp_path / "again")
    assert members(tmp_path / "again" / name) == members(tmp_path / name) == {
        *tracked, "PKG-INFO", "SOURCES.txt"}


def test_a_free_threaded_python_has_its_own_tag(monkeypatch):
    backend = backend_of(CHECKOUT)
    for abi in ("313", "313t"):
        values = {"SOABI": f"cpython-{abi}-x86_64-linux-gnu", "py_version_nodot": "313"}
        monkeypatch.setattr(sysconfig, "get_config_var", values.get)
        assert backend.wheel_tag().startswith(f"cp313-cp{abi}-")


def test_an_editable_install_follows_the_sources(unpacked, tmp_path):
    sources = unpacked.ROOT / "tools" / "python" / "decant"
    unpacked.stage = lambda scratch, _: shutil.copytree(sources, scratch / "stage/decant").parent
    wheel = tmp_path / unpacked.build_editable(tmp_path)
    subprocess.run([sys.executable, "-m", "pip", "install", "--quiet", "--no-index", "--target",
                    tmp_path / "site", wheel], check=True)
    (sources / "__init__.py").write_text("print('edited')\n")
    script = "import site; site.addsitedir('site'); import decant"
    printed = subprocess.check_output([sys.executable, "-S", "-c", script], cwd=tmp_path)
    assert printed == b"edited\n"


def test_a_failed_build_leaves_no_wheel(unpacked, tmp_path):
    unpacked.cmake = lambda *words: sys.exit("no compiler")
    with pytest.raises(SystemExit):
        unpacked.build_wheel(tmp_path)
    assert not list(tmp_path.glob("*.whl"))


def test_an_old_python_gets_a_message():
    script = ("import sys; sys.version_info = (3, 10, 0); sys.modules['tomllib'] = None; "
              "import backend")
    done = subprocess.run([sys.executable, "-B", "-c", script], text=True, capture_output=True,
                          cwd=CHECKOUT / "tools" / "python" / "packaging", check=False)
    assert done.returncode == 1 and done.stderr.startswith("decant needs Python 3.11 or later")


def test_a_build_uses_only_the_cpus_that_it_may(unpacked, tmp_path, monkeypatch):
    calls = []
    unpacked.cmake = lambda *words: calls.append(words)
    monkeypatch.setattr(os, "cpu_count", lambda: 64)
    monkeypatch.setattr(os, "sched_getaffinity", lambda process: {3, 5})
    unpacked.build_wheel(tmp_path)
    assert [words[-2:] for words in calls if "--build" in words] == [("--parallel", 2)]


def test_uv_watches_every_source_of_the_package():
    keys = tomllib.loads((CHECKOUT / "pyproject.toml").read_text())["tool"]["uv"]["cache-keys"]
    watched = {str(path.relative_to(CHECKOUT)) for key in keys for path in CHECKOUT.glob(key)}
    sources = subprocess.check_output(
        ["git", "ls-files", "checker", "cmake", "solver", "tools/*.cc", "tools/*.h",
         "tools/*.txt", "tools/python/*.py*"], cwd=CHECKOUT, text=True).splitlines()
    assert sources and set(sources) <= watched
