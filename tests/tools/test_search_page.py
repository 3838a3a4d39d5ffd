"""The page of searches in a real browser, held to `compare` and to `solve --trace`."""

import json
import re
import xml.etree.ElementTree as ElementTree
from urllib.parse import unquote

import browser
from conftest import plain_build_only, run

EVERY = "bfs,dfs,iddfs,dijkstra,astar,idastar"
# The puzzle, the strategies, the exit code, and something that the page must say at its end.
CASES = [
    ("7,11 --moves=all --goal=6", EVERY, 0, "Goal: a jug holds 6. Moves: pour, fill, empty."),
    ("10,16,6 --cost=poured", "dfs,dijkstra,astar:receivers,astar:1.5,idastar", 0,
     "Pour 10 from B to A"),
    ("7,2,2,2 --goal=any:1", EVERY, 0, "cost 3, optimal"),
    ("3,5,inf --start=0,0,8 --goal=_,4,_|any:7 --deny=pour:A:B", "bfs,astar", 0,
     "Goal: _,4,_, or a jug holds 7. Moves: pour, but not pour A into B."),
    ("8,5,3 --max-moves=4", EVERY, 10, "No solution: "),
    ("5,4,2 --cost=poured --goal=2,3,0 --max-moves=4 --no-shortcuts", "dfs,dijkstra,idastar", 0,
     "At most 4 moves"),
    ("4,6 --moves=all --goal=3", "bfs,dfs", 10, "--no-shortcuts"),
    ("4,6 --moves=all --goal=3 --no-shortcuts", "bfs,dfs,iddfs", 10, "No solution: "),
    ("6,4 --moves=all --goal=3 --no-shortcuts", "astar", 10, "the heuristic rules out the start"),
    ("8,5,3 --max-moves=1 --no-shortcuts", "idastar", 10,
     "It proves that no plan reaches the goal within 1 move"),
    ("3,5 --moves=all --goal=4 --max-moves=5", "dfs", 10, "fewest moves from the start without"),
]
EVERY_STEP = """
const steps = [];
for (let step = 0; step <= Number(one("#slider").max); ++step, one("#forward").click()) {
  steps.push(all("section").map((panel) => ({
    status: one(".status > div", panel).innerText,
    frontier: all(".graph .frontier", panel).map((node) => node.textContent).sort(),
    current: all(".graph .current", panel).map((node) => node.textContent),
  })));
}
return {steps, text: document.body.innerText};
"""


def label(state):
    return ",".join(map(str, state))


def page_of(puzzle, strategies, code=0):
    return run("draw", *puzzle.split(), "--view=search", f"--strategy={strategies}",
               code=code).stdout


def check_panel(shown, trace, expanded):
    counters = [tuple(map(int, re.search(r"expanded (\d+), frontier (\d+)", step["status"])
                          .groups())) for step in shown]
    assert [count for count, _ in counters] == [min(step, expanded) for step in range(len(shown))]
    assert [count for _, count in counters] == [len(step["frontier"]) for step in shown]
    assert len(trace) == expanded < len(shown) - 1
    for before, step, line in zip(shown, shown[1:], trace):
        assert label(line["state"]) in before["frontier"] or line["parent"] is None
        assert step["current"] == [label(line["state"])] and f"g = {line['g']}" in step["status"]
        added = set(map(label, line.get("added", [])))
        assert len(step["frontier"]) == line["frontier"] + len(added)
        assert added <= set(step["frontier"])
        assert (f"limit {line.get('limit')}" in step["status"]) == ("limit" in line)


@plain_build_only
def test_the_counters_agree_with_the_picture_the_trace_and_compare(tmp_path):
    pages = [(page_of(*case[:3]), "", browser.LAPTOP) for case in CASES]
    for (puzzle, names, code, says), seen in zip(CASES, browser.visit(tmp_path, pages, EVERY_STEP)):
        assert says in seen["text"]
        rows = json.loads(run("compare", *puzzle.split(), "--job=solve", f"--strategy={names}",
                              "--json").stdout)["rows"]
        for row, shown in zip(rows, zip(*seen["steps"]), strict=True):
            *trace, _ = map(json.loads, run("solve", *puzzle.split(), "--trace",
                                            f"--strategy={row['strategy']}",
                                            code=code).stdout.splitlines())
            check_panel(shown, trace, int(row["expanded"]))


LOOK = """
const boxOf = (element) => element.getBoundingClientRect();
const holds = (outer, inner) => inner.left >= outer.left && inner.right <= outer.right
  && inner.top >= outer.top && inner.bottom <= outer.bottom;
const faults = new Set();
const last = Number(one("#slider").max);
for (const step of [1, last >> 3, last >> 1, last]) {
  one("#slider").value = step;
  one("#slider").dispatchEvent(new window.Event("input"));
  for (const node of all(".graph .current"))
    if (!holds(boxOf(node.closest(".graph")), boxOf(node))) faults.add("current is out of view");
  if (step === 1 && all("li").some((move) => boxOf(move).height)) faults.add("a plan shows early");
  if (window.innerWidth < 600 && all("main div").some((box) => box.scrollHeight > box.clientHeight
    && window.getComputedStyle(box).overflowY !== "visible")) faults.add("a box traps swipes");
}
for (const text of all("main text")) if (boxOf(text).height < 12) faults.add("small text");
for (const node of all(".graph g"))
  if (!holds(boxOf(node.firstChild), boxOf(node.lastChild))) faults.add("a label overflows");
for (const panel of all("section")) {
  const boxes = all(".graph g rect", panel).map((rect) => rect.getBBox());
  for (const line of all(".move", panel)) {
    for (let along = 2; along < line.getTotalLength(); along += 6) {
      const {x, y} = line.getPointAtLength(along);
      if (boxes.some((box) => x > box.x && x < box.x + box.width && y > box.y
        && y < box.y + box.height)) faults.add("a move passes behind a state");
    }
  }
  for (const part of all("li, .graph .plan", panel))
    if (!holds(boxOf(part.closest(".graph, .ending")), boxOf(part))) faults.add("the plan is cut");
  const moves = all("li", panel).length;
  if (!moves || all(".arrowhead", panel).length !== moves) faults.add("arrows are missing");
}
const root = document.documentElement;
if (root.scrollWidth > root.clientWidth) faults.add("the page is too wide");
return [[...faults], new Set(all("section").map((panel) => boxOf(panel).top)).size];
"""


@plain_build_only
def test_large_graphs_and_amounts_stay_legible(tmp_path):
    pages = [page_of("3,4,5 --moves=all --goal=2,4,1", "bfs,dfs,dijkstra,astar"),
             page_of("800000000,500000000,300000000", "bfs,dfs,iddfs,astar"),
             page_of("7,11 --moves=all --goal=6", "bfs,dfs,iddfs,astar")]
    visits = [(page, "", size) for page in pages for size in (browser.LAPTOP, browser.PHONE)]
    # No faults, and four panels in one row on a laptop.
    assert browser.visit(tmp_path, visits, LOOK) == [[[], 1], [[], 4]] * 3


CONTROLS = """
const at = () => Number(one("#position").value.split(" ")[1]);
const press = (key) => ["keydown", "keyup"].map((type) => document.activeElement.dispatchEvent(
  new window.KeyboardEvent(type, {key, bubbles: true, cancelable: true})));
const steps = [at()];
for (const key of ["ArrowRight", "Home"]) { press(key); steps.push(at()); }
one("#forward").focus();
one("#forward").click();
steps.push(at());
const wouldClick = press(" ").includes(true);
await wait(1200);
press(" ");
await wait(1200);
steps.push(at());
const address = window.location.hash;
window.location.hash = "#999";
await new Promise((done) => window.addEventListener("hashchange", done));
let saved = "";
window.HTMLAnchorElement.prototype.click = function () { saved = this.href; };
one("#save").click();
return [steps, wouldClick, address, saved];
"""


@plain_build_only
def test_the_controls(tmp_path):
    page = page_of("8,5,3", "bfs,dfs,iddfs,astar")
    assert not re.search(r"https?://(?!www\.w3\.org/2000/svg)", page)
    [[*seen, saved]] = browser.visit(tmp_path, [(page, "#8", browser.LAPTOP)], CONTROLS)
    assert seen == [[8, 9, 0, 1, 3], False, "#3"]
    picture = ElementTree.fromstring(unquote(saved.split(",", 1)[1]))
    text = "".join(picture.itertext())
    assert "iddfs" in text and "1. Pour 5 from A to B" in text and "Goal: " in text
    assert re.search(r"step (\d+) of \1\b", text)
    assert [part.get("aria-label") for part in picture.iter()].count("Jugs holding 4, 4, 0") == 4


FOLLOW = """
const isOnScreen = () => {
  const {top, bottom} = one(".graph .current").getBoundingClientRect();
  return top >= one(".status").getBoundingClientRect().bottom && bottom <= window.innerHeight;
};
const seen = new Set();
for (let step = 0; step < 25; ++step) { one("#forward").click(); seen.add(isOnScreen()); }
const hasFollowed = window.scrollY > 0;
window.scrollTo(0, 0);
one("#forward").click();
return [[...seen], hasFollowed, window.scrollY];
"""


@plain_build_only
def test_a_phone_follows_a_search_until_the_reader_scrolls_away(tmp_path):
    page = page_of("7,11 --moves=all --goal=6", "dfs,bfs")
    assert browser.visit(tmp_path, [(page, "", browser.PHONE)], FOLLOW) == [[[True], True, 0]]


def test_the_search_page_has_a_size_limit():
    done = run("draw", "24,13,11,5", "--goal=8,8,8,0", "--view=search", code=2)
    assert "100" in done.stderr
