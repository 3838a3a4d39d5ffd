"""The build backend, on an sdist of the checkout. A stand-in replaces the slow CMake build, which
tests/python/check.sh runs for real."""

import importlib.util
import shutil
import subprocess
import sys
import sysconfig
import tarfile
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
    unpacked.stage = lambda scratch: shutil.copytree(sources, scratch / "stage" / "decant").parent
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
