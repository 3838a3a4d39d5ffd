"""The build backend of PEP 517 and PEP 660. CMake builds and stages the package; this packs it.

It is decant's own so that `pip install .` needs no package index. DECANT_BUILD names a build folder
to reuse.
"""

import base64
import hashlib
import io
import os
import re
import shutil
import subprocess
import sys
import sysconfig
import tarfile
import tempfile
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

# An installer reads requires-python only after it has run this file.
if sys.version_info < (3, 11):
    sys.exit(f"decant needs Python 3.11 or later, and this is {sys.version.split()[0]}")

import tomllib

ROOT = Path(__file__).resolve().parents[3]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
VERSION = re.findall(r"project\(decant VERSION (\S+)",
                     (ROOT / "CMakeLists.txt").read_text(encoding="utf-8"))[0]
NAME = f"{PROJECT['name']}-{VERSION}"
INFO = f"{NAME}.dist-info"
METADATA = (f"Metadata-Version: 2.2\nName: {PROJECT['name']}\nVersion: {VERSION}\n"
            f"Summary: {PROJECT['description']}\nRequires-Python: {PROJECT['requires-python']}\n"
            "Description-Content-Type: text/markdown\n\n"
            + (ROOT / PROJECT["readme"]).read_text(encoding="utf-8"))
# An sdist lists its own files here, since it has no repository to ask.
MANIFEST = "SOURCES.txt"


def wheel_tag() -> str:
    """SOABI is such as cpython-313t-x86_64-linux-gnu, where "t" marks a free-threaded Python."""
    abi = sysconfig.get_config_var("SOABI").split("-")[1]
    platform = re.sub(r"[-.]", "_", sysconfig.get_platform())
    return f"cp{sysconfig.get_config_var('py_version_nodot')}-cp{abi}-{platform}"


@contextmanager
def draft_of(path: Path) -> Iterator[Path]:
    """A failed build leaves an earlier archive as it was."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=path.parent) as folder:
        yield Path(folder, path.name)
        Path(folder, path.name).replace(path)


def cmake(*words: object) -> None:
    subprocess.run(["cmake", *map(str, words)], check=True)


def stage(scratch: Path, default_build: Path) -> Path:
    """Builds the package, and returns the folder that holds it."""
    build = Path(os.environ.get("DECANT_BUILD", default_build))
    options = ["-DDECANT_BUILD_PYTHON=ON", f"-DPython_EXECUTABLE={sys.executable}"]
    if not (build / "CMakeCache.txt").exists():
        options += ["-DDECANT_BUILD_TESTS=OFF", "-DDECANT_BUILD_BENCHMARKS=OFF"]
    try:
        cmake("-S", ROOT, "-B", build, *options)
        cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count()
        cmake("--build", build, "--target", "decant_python", "--parallel", cores)
        cmake("--install", build, "--component", "python", "--strip", "--prefix", scratch / "stage")
    finally:
        # The folder outlives this interpreter, which may be in a temporary environment.
        if not build.is_relative_to(scratch):
            cmake("-S", ROOT, "-B", build, "-DDECANT_BUILD_PYTHON=OFF", "-U*Python*", "-UPYBIND11*")
    return scratch / "stage"


def prepare_metadata_for_build_wheel(metadata_directory: str,
                                     config_settings: object = None) -> str:
    """Lets an installer resolve dependencies without compiling anything."""
    info = Path(metadata_directory, INFO)
    info.mkdir(parents=True, exist_ok=True)
    for name, text in {
        "METADATA": METADATA,
        "WHEEL": "Wheel-Version: 1.0\nGenerator: decant\nRoot-Is-Purelib: false\n"
                 f"Tag: {wheel_tag()}\n",
        "entry_points.txt": "[console_scripts]\n" + "".join(
            f"{command} = {target}\n" for command, target in PROJECT["scripts"].items()),
    }.items():
        (info / name).write_text(text, encoding="utf-8")
    return INFO


prepare_metadata_for_build_editable = prepare_metadata_for_build_wheel


def pack_wheel(contents: Path, wheel_directory: str) -> str:
    prepare_metadata_for_build_wheel(str(contents))
    path = Path(wheel_directory, f"{NAME}-{wheel_tag()}.whl")
    with draft_of(path) as draft, zipfile.ZipFile(draft, "w", zipfile.ZIP_DEFLATED,
                                                  strict_timestamps=False) as wheel:
        record = ""
        for file in sorted(item for item in contents.rglob("*") if item.is_file()):
            data = file.read_bytes()
            digest = base64.urlsafe_b64encode(hashlib.sha256(data).digest()).decode().rstrip("=")
            record += f"{file.relative_to(contents)},sha256={digest},{len(data)}\n"
            wheel.write(file, file.relative_to(contents))
        wheel.writestr(f"{INFO}/RECORD", f"{record}{INFO}/RECORD,,\n")
    return path.name


def build_wheel(wheel_directory: str, config_settings: object = None,
                metadata_directory: object = None) -> str:
    with tempfile.TemporaryDirectory() as scratch:
        return pack_wheel(stage(Path(scratch), Path(scratch, "build")), wheel_directory)


def build_editable(wheel_directory: str, config_settings: object = None,
                   metadata_directory: object = None) -> str:
    """Keeps the package under build/, with links to its Python sources, and installs its path."""
    home = ROOT / "build" / "editable" / wheel_tag()
    with tempfile.TemporaryDirectory() as scratch:
        # The build folder stays, so that installing again compiles only what has changed.
        staged = stage(Path(scratch), home.with_name(f"{home.name}-build"))
        for source in (ROOT / "tools" / "python" / "decant").glob("*.py*"):
            (staged / "decant" / source.name).unlink()
            (staged / "decant" / source.name).symlink_to(source)
        shutil.rmtree(home, ignore_errors=True)
        shutil.copytree(staged, home, symlinks=True)
        contents = Path(scratch, "wheel")
        contents.mkdir()
        (contents / "decant.pth").write_bytes(os.fsencode(home) + b"\n")
        return pack_wheel(contents, wheel_directory)


def tracked_files() -> list[str]:
    if (ROOT / MANIFEST).exists():
        return (ROOT / MANIFEST).read_text(encoding="utf-8").splitlines()
    listed = subprocess.run(["git", "ls-files", "-z"], cwd=ROOT, stdout=subprocess.PIPE, check=True)
    names = os.fsdecode(listed.stdout).split("\0")[:-1]
    if "pyproject.toml" not in names:
        raise RuntimeError(f"an sdist holds the files that git tracks, and {ROOT} is not tracked")
    return names


def without_owner(member: tarfile.TarInfo) -> tarfile.TarInfo:
    member.uid, member.gid, member.uname, member.gname = 0, 0, "", ""
    return member


def build_sdist(sdist_directory: str, config_settings: object = None) -> str:
    names = tracked_files()
    path = Path(sdist_directory, f"{NAME}.tar.gz")
    with draft_of(path) as draft, tarfile.open(draft, "w:gz") as archive:
        for name, text in (("PKG-INFO", METADATA), (MANIFEST, "\n".join(names) + "\n")):
            member = tarfile.TarInfo(f"{NAME}/{name}")
            member.size = len(text.encode())
            archive.addfile(member, io.BytesIO(text.encode()))
        for name in names:
            archive.add(ROOT / name, f"{NAME}/{name}", recursive=False, filter=without_owner)
    return path.name
