"""Exported models, run by SPIN or by a small interpreter of the PDDL's tables."""

import re
import subprocess

import pytest
from conftest import plain_build_only, results, run

RULES = [
    "8,5,3 --goal 4,4,0",
    "7,5,3 --moves all --deny pour:C:_ --deny empty:A --forbid 7,_,3 --goal any:4,1",
    "inf,5,3 --start 20,0,0 --moves pour,empty --goal total:11 --max-moves 30",
]


def spin(words, folder):
    run("export", *words, "--format=promela", "--out", folder)
    script = ("spin -a jugs.pml && cc -DSAFETY -DBFS -DNOREDUCE pan.c -o pan && ./pan; "
              "[ ! -e jugs.pml.trail ] || spin -t jugs.pml >plan")
    return subprocess.run(script, shell=True, cwd=folder, text=True, capture_output=True,
                          check=False).stdout


@plain_build_only
@pytest.mark.parametrize("puzzle", RULES)
def test_spin_finds_an_optimal_plan(puzzle, tmp_path):
    assert "assertion violated" in spin(puzzle.split(), tmp_path)
    run("verify", *puzzle.split(), "--expect=optimal", "--answer", tmp_path / "plan")


@plain_build_only
@pytest.mark.parametrize("puzzle", [*RULES, "50,23,13,11,5 --goal 1"])
def test_spin_counts_the_same_states(puzzle, tmp_path):
    rules = puzzle.split(" --goal")[0].split()
    stored = re.search(r"(\d+) states, stored", spin([*rules, "--goal=total:999"], tmp_path))
    assert int(stored[1]) == results("explore", *rules)[0]["states"]


def test_the_pddl_tables_are_the_puzzles_moves():
    puzzle = ["5,3", "--moves=all", "--deny=empty:A", "--goal=total:99"]
    pddl = run("export", *puzzle, "--format=pddl").stdout
    edges = run("export", *puzzle, "--format=edges").stdout.splitlines()
    facts = [fact.split() for fact in re.findall(r"\(can-(\w+(?: [ab])+(?: n\d)+)\)", pddl)]
    allowed = set()
    for state in {edge.split()[0] for edge in edges}:
        for _, *words in facts:
            jugs = ["ab".index(word) for word in words if word in "ab"]
            levels, held = [word[1:] for word in words[len(jugs):]], state.split(",")
            if [held[jug] for jug in jugs] == levels[:len(jugs)]:
                for jug, level in zip(jugs, levels[len(jugs):]):
                    held[jug] = level
                allowed.add(f"{state} {','.join(held)} 1")
    assert allowed == set(edges) and len(edges) > 30


@pytest.mark.parametrize("words, says", [
    ("8,5,3 --cost poured --format tla", "poured"),
    ("inf,5 --moves all --goal 4 --format pddl", "inf"),
    ("8,5,3 --max-moves 3 --format edges", "max-moves"),
])
def test_what_a_format_cannot_say_is_refused_by_name(words, says):
    assert says in run("export", *words.split(), code=2).stderr
