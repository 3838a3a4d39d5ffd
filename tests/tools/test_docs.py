"""Runs the examples in the README, the docs and the help."""

import json
import os
import re
import subprocess
import sys

import pytest
from conftest import BUILD, ROOT, plain_build_only, run

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
COMMANDS = re.findall(r"^  (\w+)  ", run("--help").stdout.split("Examples:")[0], re.M)


def shell(script, folder):
    environment = {
        **os.environ,
        "PATH": f"{BUILD}:{os.path.dirname(sys.executable)}:{os.environ['PATH']}",
        "PARALLEL_HOME": str(folder),
        "DECANT": str(BUILD / "decant"),
    }
    script = script.replace("tools/run", "decant").replace("tools/shards", f"'{ROOT}/tools/shards'")
    return subprocess.run(
        ["bash", "-c", script],
        cwd=folder,
        env=environment,
        text=True,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        check=False,
    )


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```$", page.read_text(), re.M | re.S)


@plain_build_only
@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page, "console")], ids=str)
def test_sessions_print_what_the_page_shows(page, tmp_path):
    """In the output "..." stands for any text. A block that begins "# NAME" is that file."""
    for source in blocks(page, "python"):
        (tmp_path / source.split()[1]).write_text(source)
    for block in blocks(page, "console"):
        for command, shown in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", block, re.M):
            done = shell(command, tmp_path)
            pattern = ".*?".join(map(re.escape, shown.split("...")))
            assert re.fullmatch(pattern, done.stdout, re.S), f"{command}\n{done.stdout}"


@plain_build_only
@pytest.mark.parametrize("command", COMMANDS)
def test_help_examples_run(command, tmp_path):
    done = shell(
        "set -eo pipefail\n" + run(command, "--help").stdout.split("Examples:")[1], tmp_path
    )
    assert done.returncode == 0, done.stdout


def test_the_cpp_examples_are_those_that_the_package_test_builds():
    assert blocks(ROOT / "docs/library.md", "cpp") == [
        (ROOT / "tests/package" / name).read_text() for name in ("consumer.cc", "own_search.cc")
    ]


def test_every_command_and_strategy_is_documented():
    assert len(COMMANDS) == 16
    for command in COMMANDS:
        assert f".B {command}\n" in (ROOT / "docs/decant.1").read_text()
    for strategy in json.loads(run("strategies", "--json").stdout):
        assert f"`{strategy['name']}`" in (ROOT / "docs/strategies.md").read_text()


def test_links_lead_somewhere():
    for page in PAGES:
        for target in re.findall(r"\]\((?!http)([^)# ]+)[)#]", page.read_text()):
            assert (page.parent / target).exists(), f"{page}: {target}"
