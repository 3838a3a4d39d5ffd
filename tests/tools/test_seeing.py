"""Traces, tables of states, and pictures. test_search_page.py has the page of searches."""

import re
import xml.etree.ElementTree as ElementTree

import pytest
from conftest import results, run

SVG = "{http://www.w3.org/2000/svg}"


@pytest.mark.parametrize("strategy", ["bfs", "dfs", "iddfs", "dijkstra", "astar", "idastar"])
def test_a_trace_is_the_strategys_own_expansions(strategy):
    words = ["solve", "8,5,3", f"--strategy={strategy}", "--no-shortcuts", "--stats"]
    *steps, result = results(*words, "--trace")
    assert len(steps) == int(result["stats"]["expanded"]) and result["status"] == "solved"
    assert steps[0]["parent"] is None
    for index, step in enumerate(steps):
        before = [(earlier["state"], earlier["g"] + 1) for earlier in steps[:index]]
        assert step["parent"] is None or (step["parent"], step["g"]) in before
        assert step["g"] + step["h"] <= result["cost"] or strategy == "dfs"


def test_states_and_amounts_come_from_one_search():
    *states, result = results("explore", "7,5,3", "--moves=all", "--states", "--amounts")
    assert [[row["distance"] for row in states].count(depth)
            for depth in range(result["depth"] + 1)] == result["layers"]
    assert result["amounts"] == {
        str(amount): min(row["distance"] for row in states if amount in row["state"])
        for amount in range(8)}


def test_pictures_mark_every_alternative_goal():
    puzzle = ["3,5", "--moves=all", "--goal=_,4|total:1"]
    dot = run("draw", *puzzle, "--format=dot").stdout
    assert set(re.findall(r'label="([^"]*)".*peripheries=2', dot)) == {"1,0", "3,4"}
    # The lattice also has 0,4 and 0,1, which can be reached only through another goal.
    assert run("draw", *puzzle, "--view=lattice").stdout.count('class="goal"') == 4


@pytest.mark.parametrize("view, label", [("strip", "B:inf"), ("lattice", "amount in B (inf)")])
def test_a_vessel_is_drawn_by_what_it_holds(view, label):
    picture = ElementTree.fromstring(
        run("draw", "3,inf", "--moves=all", "--goal=0,9", f"--view={view}").stdout)
    texts = [text.text for text in picture.iter(f"{SVG}text")]
    assert label in texts and 9 <= max(int(text) for text in texts if text.isdigit()) <= 12
