"""The build backend of PEP 517. CMake builds and stages the package; this zips it.

DECANT_BUILD names a build folder to reuse.
"""

import base64
import hashlib
import os
import re
import subprocess
import sys
import sysconfig
import tarfile
import tempfile
import tomllib
import zipfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[3]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
VERSION = re.findall(r"project\(decant VERSION (\S+)",
                     (ROOT / "CMakeLists.txt").read_text(encoding="utf-8"))[0]
NAME = f"{PROJECT['name']}-{VERSION}"
METADATA = (f"Metadata-Version: 2.1\nName: {PROJECT['name']}\nVersion: {VERSION}\n"
            f"Summary: {PROJECT['description']}\nRequires-Python: {PROJECT['requires-python']}\n"
            "Description-Content-Type: text/markdown\n\n"
            + (ROOT / PROJECT["readme"]).read_text(encoding="utf-8"))


def cmake(*words: object) -> None:
    subprocess.run(["cmake", *map(str, words)], check=True)


def stage(scratch: Path) -> Path:
    build = Path(os.environ.get("DECANT_BUILD", scratch / "build"))
    options = ["-DDECANT_BUILD_PYTHON=ON", f"-DPython_EXECUTABLE={sys.executable}"]
    if not (build / "CMakeCache.txt").exists():
        options += ["-DDECANT_BUILD_TESTS=OFF", "-DDECANT_BUILD_BENCHMARKS=OFF"]
    try:
        cmake("-S", ROOT, "-B", build, *options)
        cmake("--build", build, "--target", "decant_python", "--parallel", os.cpu_count() or 1)
        cmake("--install", build, "--component", "python", "--strip", "--prefix", scratch / "stage")
    finally:
        # The folder outlives this interpreter, which may be in a temporary environment.
        if "DECANT_BUILD" in os.environ:
            cmake("-S", ROOT, "-B", build, "-DDECANT_BUILD_PYTHON=OFF", "-U*Python*", "-UPYBIND11*")
    return scratch / "stage"


def build_wheel(wheel_directory: str, config_settings: object = None,
                metadata_directory: object = None) -> str:
    python = f"cp{sysconfig.get_config_var('py_version_nodot')}"
    tag = f"{python}-{python}-{re.sub(r'[-.]', '_', sysconfig.get_platform())}"
    info = f"{NAME}.dist-info"
    with (tempfile.TemporaryDirectory() as scratch,
          zipfile.ZipFile(Path(wheel_directory, f"{NAME}-{tag}.whl"), "w",
                          zipfile.ZIP_DEFLATED) as wheel):
        staged = stage(Path(scratch))
        (staged / info).mkdir()
        for name, text in {
            "METADATA": METADATA,
            "WHEEL": f"Wheel-Version: 1.0\nGenerator: decant\nRoot-Is-Purelib: false\nTag: {tag}\n",
            "entry_points.txt": "[console_scripts]\n" + "".join(
                f"{command} = {target}\n" for command, target in PROJECT["scripts"].items()),
        }.items():
            (staged / info / name).write_text(text, encoding="utf-8")
        record = ""
        for file in sorted(path for path in staged.rglob("*") if path.is_file()):
            data = file.read_bytes()
            digest = base64.urlsafe_b64encode(hashlib.sha256(data).digest()).decode().rstrip("=")
            record += f"{file.relative_to(staged)},sha256={digest},{len(data)}\n"
            wheel.write(file, file.relative_to(staged))
        wheel.writestr(f"{info}/RECORD", f"{record}{info}/RECORD,,\n")
    return f"{NAME}-{tag}.whl"


def build_sdist(sdist_directory: str, config_settings: object = None) -> str:
    with (tempfile.TemporaryDirectory() as scratch,
          tarfile.open(Path(sdist_directory, f"{NAME}.tar.gz"), "w:gz") as archive):
        Path(scratch, "PKG-INFO").write_text(METADATA, encoding="utf-8")
        archive.add(Path(scratch, "PKG-INFO"), f"{NAME}/PKG-INFO")
        for name in ("CMakeLists.txt", "README.md", "pyproject.toml", "cmake", "docs", "schema",
                     "solver", "tools"):
            archive.add(ROOT / name, f"{NAME}/{name}")
    return f"{NAME}.tar.gz"
