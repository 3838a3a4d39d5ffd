"""Traces, tables of states, and the page of searches in a real browser."""

import html
import json
import os
import re
import subprocess
import xml.etree.ElementTree as ElementTree
from urllib.parse import unquote

import pytest
from conftest import plain_build_only, results, run

# Plays a user, and leaves what it saw in the page's title.
USER = """<script>
const seen = [];
const at = () => seen.push(document.getElementById("position").value);
const press = (key) => { document.dispatchEvent(new KeyboardEvent("keydown", {key})); at(); };
at();
press("ArrowRight");
press("Home");
document.getElementById("forward").click();
at();
HTMLAnchorElement.prototype.click = function () { seen.push(this.href); };
document.getElementById("save").click();
seen.push(document.querySelectorAll("#panels > svg").length);
seen.push(document.documentElement.scrollWidth <= window.innerWidth);
press(" ");
setTimeout(() => { at(); document.title = JSON.stringify(seen); }, 3000);
</script>"""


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


@plain_build_only
@pytest.mark.parametrize("size", ["1400,800", "390,800"])
def test_the_search_page_in_a_browser(size, tmp_path):
    page = run("draw", "8,5,3", "--view=search", "--strategy=bfs,dfs,iddfs,astar").stdout
    assert not re.search(r"https?://(?!www\.w3\.org/2000/svg)", page)
    (tmp_path / "page.html").write_text(page + USER)
    flags = ("headless disable-gpu disable-quic no-first-run disable-background-networking "
             "disable-component-update disable-sync dump-dom virtual-time-budget=5000").split()
    flags += [f"user-data-dir={tmp_path}/profile", f"window-size={size}"]
    flags += ["no-sandbox"] * (os.geteuid() == 0)
    dom = subprocess.run(
        ["chromium", *(f"--{flag}" for flag in flags), (tmp_path / "page.html").as_uri() + "#8"],
        capture_output=True, text=True, timeout=300, check=True).stdout
    *stepped, saved, panels, fits, _, played = json.loads(
        html.unescape(re.search("<title>(.*?)</title>", dom, re.S)[1]))
    assert [text.split()[1] for text in stepped] == ["8", "9", "0", "1"]
    assert (panels, fits) == (4, True) and int(played.split()[1]) > 2
    assert "iddfs" in "".join(ElementTree.fromstring(unquote(saved.split(",", 1)[1])).itertext())


def test_the_search_page_has_a_size_limit():
    done = run("draw", "24,13,11,5", "--goal=8,8,8,0", "--view=search", code=2)
    assert "100" in done.stderr
