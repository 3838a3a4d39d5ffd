"""Runs the examples in the README, the docs and the help."""

import json
import os
import re
import shutil
import subprocess
import sys

import pytest
from conftest import BUILD, ROOT, as_people_save, need, plain_build_only, run

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
COMMANDS = re.findall(r"^  (\w+)  ", run("--help").stdout.split("Examples:")[0], re.M)


def shell(script, folder):
    """Both decant and decant-check come from the build under test."""
    if "tools/shards" in script:
        need("parallel")
    environment = {
        **os.environ,
        "PATH": f"{BUILD}:{os.path.dirname(sys.executable)}:{os.environ['PATH']}",
        "PARALLEL_HOME": str(folder),
        "DECANT": str(BUILD / "decant"),
    }
    script = script.replace("build/release/", f"{BUILD}/")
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


def check_session(block, folder):
    """In the output "..." stands for any text."""
    for command, shown in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", block, re.M):
        done = shell(command, folder)
        pattern = ".*?".join(map(re.escape, shown.split("...")))
        assert re.fullmatch(pattern, done.stdout, re.S), f"{command}\n{done.stdout}"


@plain_build_only
@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_sessions_print_what_the_page_shows(page, tmp_path):
    """A block that begins "# NAME.TYPE", or has that name after its language, is that file."""
    text = page.read_text()
    for language, title, block in re.findall(r"^```(\w*) ?(\S*)\n(.*?)^```$", text, re.M | re.S):
        if name := re.match(r"# (\w+\.\w+)\b", f"# {title}" if title else block):
            (tmp_path / name[1]).write_text(block)
        if language == "console" and title != "spin":
            check_session(block, tmp_path)
    outside = re.sub(r"(?ms)^```console.*?^```$", "", text)
    assert not re.search(r"^ *\$ ", outside, re.M), "a command is outside a console block"


@plain_build_only
def test_the_spin_recipe(tmp_path):
    need("spin")
    [session] = blocks(ROOT / "docs/strategies.md", "console spin")
    check_session(session, tmp_path)


@plain_build_only
def test_the_readme_has_the_answers_and_counters_of_bfs_and_dfs():
    rows = re.findall(r"^\|(.*)\| `([bd]fs)` \| ([\d,]+) \w+ \| ([\d,]+) \|",
                      PAGES[0].read_text(), re.M)
    assert rows
    puzzle = []
    for arguments, strategy, answer, expanded in rows:
        puzzle = arguments.strip(" `").split() or puzzle
        done = run("compare", *puzzle, "--strategy", strategy, "--threads", "1", "--json")
        [row] = json.loads(done.stdout)["rows"]
        found = row["cost"] if "solve" in puzzle else row["count"]
        assert (f"{int(found):,}", f"{int(row['expanded']):,}") == (answer, expanded)


@plain_build_only
def test_the_ci_script_proves_every_puzzle_however_the_file_is_saved(tmp_path):
    (tmp_path / "check.sh").write_text(blocks(ROOT / "docs/ci.md", "sh")[0])
    (tmp_path / "solver.py").write_text(
        "import os; os.system('decant solve --puzzle - || echo impossible')")
    [puzzles] = blocks(ROOT / "docs/ci.md", "jsonl puzzles.jsonl")
    for text in [*as_people_save(puzzles), "# Not {this} one.\n" + puzzles]:
        (tmp_path / "puzzles.jsonl").write_text(text)
        shutil.rmtree(tmp_path / "proofs", ignore_errors=True)
        done = shell("sh check.sh", tmp_path)
        assert (done.returncode, done.stdout.count('{"puzzle":')) == (0, 3), done.stdout
    (tmp_path / "puzzles.jsonl").write_text(puzzles.replace('"cost":8', '"cost":9'))
    assert shell("sh check.sh", tmp_path).returncode == 2, "a wrong key went unnoticed"
    (tmp_path / "puzzles.jsonl").write_text(puzzles)
    (tmp_path / "proofs" / "easy.proof").unlink()
    (tmp_path / "proofs" / "easy.proof").mkdir()
    done = shell("sh check.sh", tmp_path)
    assert done.returncode != 0 and "cannot write" in done.stdout


def test_the_checker_is_built_beside_decant():
    assert os.access(BUILD / "decant-check", os.X_OK)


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
    assert {"solve", "grade", "export"} <= set(COMMANDS)
    for command in COMMANDS:
        assert f".B {command}\n" in (ROOT / "docs/decant.1").read_text()
    for strategy in json.loads(run("strategies", "--json").stdout):
        assert f"`{strategy['name']}`" in (ROOT / "docs/strategies.md").read_text()


def anchors(page):
    headings = re.findall(r"^#+ (.*)", re.sub(r"(?ms)^```.*?^```$", "", page.read_text()), re.M)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def links(page):
    found = re.findall(r"\]\((?!http)([^)# ]*)(?:#([^) ]+))?\)", page.read_text())
    return [((page.parent / path).resolve() if path else page, anchor) for path, anchor in found]


@pytest.mark.parametrize("page", [*PAGES, ROOT / "CHANGELOG.md"], ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target, anchor in links(page):
        assert target.exists()
        assert not anchor or anchor in anchors(target), f"{target}#{anchor}"


def test_the_readme_lists_every_page():
    assert set(PAGES[1:]) <= {target for target, _ in links(PAGES[0])}
