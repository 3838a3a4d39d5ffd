"""Traces, tables of states, and pictures. test_search_page.py has the page of searches."""

import re
import xml.etree.ElementTree as ElementTree

import pytest
from conftest import need, results, run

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


@pytest.mark.parametrize("puzzle", [
    "5,4,7 --goal=4,0,5 --max-moves=3 --strategy=dfs",
    "6,2 --goal=0,1 --max-moves=6 --cost=moved --strategy=dfs",
    "6,2 --goal=0,1 --max-moves=6 --cost=moved --strategy=dijkstra"])
def test_a_search_expands_only_what_waits_in_its_frontier(puzzle):
    *steps, _ = results("solve", *puzzle.split(), "--moves=all", "--trace", "--no-shortcuts",
                        code=10)
    assert len({tuple(step["state"]) for step in steps}) < len(steps)
    frontier = [steps[0]["state"]]
    for step in steps:
        for state in [*step.get("removed", []), step["state"]]:
            frontier.remove(state)
        assert len(frontier) == step["frontier"]
        frontier += step.get("added", [])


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


@pytest.mark.parametrize("puzzle, pixels", [
    ("19,23 --moves=all --goal=21", 390), ("8,5,3", 390), ("2,3,4 --moves=all --goal=1,3,1", 1260),
    ("6000000,4000000,3000000,1000000 --goal=3000000,3000000,0,0 --cost=poured", 1260)])
def test_the_graph_fits_a_screen_and_shows_the_whole_plan(puzzle, pixels):
    need("dot")
    [result] = results("draw", *puzzle.split(), "--view=graph")
    picture = ElementTree.fromstring(result["picture"])
    assert float(picture.get("width").removesuffix("pt")) * 4 / 3 <= pixels
    assert "scale(1 1)" in picture.find(f"{SVG}g").get("transform")
    lines = [path.get("stroke-width") for path in picture.iter(f"{SVG}path")]
    assert lines.count("2.5") == result["length"]


def test_the_dot_has_every_move_and_counts_those_that_it_hides():
    puzzle = ["19,23", "--moves=all", "--goal=21"]
    dot = run("draw", *puzzle, "--format=dot").stdout.replace('<br align="left"/>', " ")
    edges = re.findall(r"s\d+ -> s\d+(.*)", dot)
    hidden = sum(1 + ("dir=both" in style) for style in edges if "invis" in style)
    assert f" {hidden} moves that lead no farther are not drawn" in dot
    exported = run("export", *puzzle, "--format=edges").stdout
    moves = re.findall(r"^[\d,]+ [\d,]+ 1$", exported, re.M)
    assert len(edges) + dot.count("dir=both") == len(moves)


@pytest.mark.parametrize("view", ["graph", "lattice"])
def test_a_picture_has_the_jugs_the_goal_and_a_key(view):
    need("dot")
    picture = ElementTree.fromstring(
        run("draw", "3,5", "--moves=all", "--goal=4", f"--view={view}").stdout)
    texts = [text.text or "" for text in picture.iter(f"{SVG}text")]
    assert "Jugs A:3, B:5. Start: 0,0. Goal: a jug holds 4." in " ".join(texts)
    assert {"start", "goal"} <= set(texts)


@pytest.mark.parametrize("view, label", [("strip", "B:inf"), ("lattice", "amount in B (inf)")])
def test_a_vessel_is_drawn_by_what_it_holds(view, label):
    picture = ElementTree.fromstring(
        run("draw", "3,inf", "--moves=all", "--goal=0,9", f"--view={view}").stdout)
    texts = [text.text for text in picture.iter(f"{SVG}text")]
    assert label in texts and 9 <= max(int(text) for text in texts if text.isdigit()) <= 12
