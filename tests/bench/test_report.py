"""The rankings and the report, on made-up rows of `compare`."""

import csv
import io
import json
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
sys.path[:0] = [str(ROOT / "bench"), str(ROOT / "tests" / "tools")]
import browser  # noqa: E402
from harness import charts, ranking, report, results, rows, tables  # noqa: E402

HOSTILE = "</script><b>$x^$/own"


def row(name, strategy, seconds, cost=7, job="solve", water=False, **more):
    puzzle = {"capacities": [8, 5, 3], "goal": "4,4,0", "cost": "poured" if water else "moves"}
    outcome = ({"status": "solved", "optimal": True, "cost": cost} if seconds else
               {"status": "limit", "reason": "time"})
    return {"id": name, "family": name[0], "job": job, "strategy": strategy, **outcome,
            "seconds": seconds or 2, "expanded": len(strategy), "peak_bytes": 4096,
            "time_limit": 2, "puzzle": puzzle, **more}


# dfs answers the most in all, but only because bfs cannot take costs in water.
ROWS = [
    row("a1", "bfs", 0.1), row("a1", "astar", 0.3), row("a1", "dfs", 0.01, 28, optimal=False),
    row("a1", HOSTILE, 0.2),
    row("a2", "bfs", 0.5), row("a2", "astar", None), row("a2", "dfs", 1, 7, optimal=False),
    row("b1", "bfs", 1.5), row("b1", "astar", 0.2), row("b1", "dfs", None),
    row("b2", "bfs", 0.1), row("b2", "astar", 0.105), row("b2", "dfs", None),
    *(row(f"w{number}", *fields, water=True, **more) for number in range(3) for fields, more in [
        (("bfs", None), {"status": "error", "reason": "unsupported"}),
        (("astar", None), {"lower_bound": 10}), (("dfs", 0.1, 15), {"optimal": False})]),
    row("a1", "bfs", 0.1, job="all", count="16"),
]


def as_csv(records, write_puzzle=json.dumps):
    text = io.StringIO()
    writer = csv.DictWriter(text, list({name: 0 for record in records for name in record}))
    writer.writeheader()
    writer.writerows({**record, "puzzle": write_puzzle(record["puzzle"])} for record in records)
    return text.getvalue()


@pytest.fixture(name="read")
def reader(tmp_path):
    def read(*texts):
        paths = [tmp_path / f"rows-{number}" for number in range(len(texts))]
        for path, text in zip(paths, texts):
            path.write_text(text, encoding="utf-8")
        return rows.read(paths)
    return read


def test_strategies_are_ranked_only_on_the_same_puzzles(read):
    moves, water, listing = ranking.rank(read(as_csv(ROWS)))
    assert moves.table() == [
        ["strategy", "answered", "a", "b", "cost / bound"],
        ["Optimal plans"],
        ["bfs", "4 of 4", "2 of 2", "2 of 2", ""],
        ["astar", "3 of 4", "1 of 2", "2 of 2", ""],
        ["Any plan"],
        ["dfs", "2 of 4", "2 of 2", "0 of 2", "2.00, worst 4.00"],
        ["Not ranked: ran on only some puzzles"],
        [HOSTILE, "1 of 1 (bfs: 1)", "1 of 1", "-", ""],
    ]
    assert water.table()[1:] == [["Any plan"], ["dfs", "3 of 3", "1.50, worst 1.50"],
                                 ["No answer"], ["astar", "0 of 3", ""], ["Does not apply: bfs"]]
    assert listing.headline() == "Most answers: bfs (1 of 1)."


def test_every_form_of_the_rows_gives_the_same_run(read):
    clean = as_csv(ROWS)
    expected = tables.describe_run(read(clean))
    for texts in [
        [json.dumps(ROWS, indent=1)], ["\n".join(map(json.dumps, ROWS))], [as_csv(ROWS, repr)],
        ["\ufeffMy rows\n\n" + clean.replace("True", "TRUE") + ",,,\n"],
        [as_csv(ROWS[:5]), as_csv(ROWS[5:])], [as_csv(ROWS[:5]) + as_csv(ROWS[5:])],
    ]:
        assert tables.describe_run(read(*texts)) == expected


def test_a_factor_in_a_name_is_not_part_of_the_puzzle(read):
    run = read(as_csv([row("a", "bfs", 1, within=""), row("a", "astar:1.5", 1, within=1.5)]))
    assert len(run.rows) == 2 and "within" not in run.lines["solve/a"]


def test_a_puzzles_details(read):
    once = tables.describe_run(read(as_csv(ROWS)))
    assert "solve/a1: cost 7\n  8,5,3 --goal 4,4,0\n" in once and "spread" not in once
    assert "solve/w0: cost at most 15\n  8,5,3 --goal 4,4,0 --cost poured\n" in once
    assert "Time limit for each run: 2 s. Repetitions: 1." in once
    assert "0.00391 MiB" in once and "bfs does not apply" in " ".join(once.split())
    twice = tables.describe_run(read(as_csv([row("a", "bfs", 0.1), row("a", "bfs", 0.3)])))
    assert "bfs 200 ms 100%" in " ".join(twice.split()) and "Repetitions: 2" in twice


@pytest.mark.parametrize("text, cause", [
    (as_csv(ROWS).replace(",", ";"), "no header with commas"),
    (as_csv(ROWS)[:-9], "rows-0: "),
    (as_csv([{**ROWS[0], "seconds": "0,5"}]), "line 2: seconds is '0,5'"),
    (as_csv([{**ROWS[0], "job": ""}]), "line 2: the column job"),
    (as_csv([ROWS[0], row("a1", "dfs", 1, water=True)]), "solve/a1 names two puzzles"),
    (as_csv([ROWS[0], row("a1", "bfs", 1, 8)]), "two answers"),
    ("[1]", "does not hold the rows"),
], ids=range(7))
def test_bad_rows_are_refused_with_the_cause(read, text, cause):
    with pytest.raises(results.BadInput, match=cause):
        read(text)


def test_answers_that_cannot_all_be_right_are_named(read):
    assert ranking.contradictions(read(as_csv(ROWS))) == []
    for wrong in (row("a1", "mine", 1, 8), row("a1", "mine", 1, 6, optimal=False)):
        assert ranking.contradictions(read(as_csv([*ROWS, wrong]))) == ["solve/a1"]


def test_a_strategy_has_one_colour_in_every_plot(read):
    looks = {(line.get_label().rpartition(":")[0], line.get_color())
             for axes in charts.overview(read(as_csv(ROWS)))["cactus"].axes for line in axes.lines}
    assert len(looks) == len(dict(looks)) == len({colour for _, colour in looks}) == 3


def test_a_saved_run_remembers_what_does_not_apply():
    run = results.with_rows(None, [results.Row("solve/a/bfs", "unsupported"),
                                   results.Row("solve/a/astar", "cost 3", [1])])
    [ranked] = ranking.rank(results.parse(json.loads(results.dump(run))))
    assert ranked.table()[-1] == ["Does not apply: bfs"]


def test_a_puzzle_is_not_small_because_the_blind_search_gave_up(read):
    run = read(as_csv([row("easy", "bfs", 0.1, expanded=500), row("easy", "astar", 0.2),
                       row("hard", "bfs", None), row("hard", "astar", 0.3)]))
    time, _ = charts.against_size(ranking.rank(run)[0], charts.styles(run))
    known, unknown = ([tuple(point) for line in axes.lines for point in line.get_xydata()]
                      for axes in time.axes)
    assert known == [(500, 0.1), (500, 0.2)] and [seconds for _, seconds in unknown] == [0.3]


# Sends the event to whatever lies on top at a dot's centre, as a pointer would.
POINT = """
const pointAt = (dot, type) => {
  dot.scrollIntoView({block: "center"});
  const box = dot.getBoundingClientRect();
  const [clientX, clientY] = [box.x + box.width / 2, box.y + box.height / 2];
  document.elementFromPoint(clientX, clientY)
    .dispatchEvent(new window.PointerEvent(type, {clientX, clientY, bubbles: true}));
  return one("#chosen").textContent;
};
"""
READER = POINT + """
const look = () => ({
  verdict: one("#verdict").textContent,
  lists: all("#lists section")
    .map((list) => all("[data-match] th", list).map((cell) => cell.textContent)),
  points: all("circle").map((dot) => dot.getAttribute("aria-label")).sort(),
});
const choose = (id, value) => {
  one(id).value = value;
  one(id).dispatchEvent(new window.Event("change", {bubbles: true}));
  return look();
};
const opened = look();
const caption = pointAt(one("circle"), "pointermove");
const expanded = choose("#measure", "expanded");
choose("#second", "dfs");
const cost = choose("#measure", "cost");
const address = window.location.hash;
const own = choose("#second", one("#second").options[3].value);
return {opened, caption, expanded, cost, address, own, bold: all("b").map((b) => b.textContent),
  fits: document.documentElement.scrollWidth <= document.documentElement.clientWidth};
"""


def test_the_report_in_a_browser(read, tmp_path):
    page = report.page(read(as_csv(ROWS)), HOSTILE)
    laptop, phone, linked = browser.visit(tmp_path, [
        (page, "", browser.LAPTOP), (page, "", browser.PHONE),
        (page, "#first=dfs&second=bfs", browser.LAPTOP)], READER)
    assert laptop == phone and phone["fits"]
    assert laptop["opened"]["lists"] == [["b1"], ["a2", "a1"], ["b2"]]
    assert laptop["opened"]["points"] == ["a1", "a2", "b1", "b2"]
    assert "astar wins 1, bfs wins 2 (1 because astar gave up)" in laptop["opened"]["verdict"]
    assert "bfs does not apply to 3 more" in laptop["opened"]["verdict"]
    assert laptop["caption"].split()[0] == "a2" and "8,5,3 --goal 4,4,0" in laptop["caption"]
    assert laptop["expanded"]["lists"] == [[], ["a2", "a1", "b1", "b2"], []]
    assert laptop["cost"]["lists"] == [["b1", "b2", "a1"], ["a2", "w0", "w1", "w2"], []]
    assert laptop["address"] == "#job=solve&first=astar&second=dfs&measure=cost"
    assert HOSTILE in laptop["own"]["verdict"] and laptop["bold"] == ["auto"]
    assert linked["opened"]["lists"] == [["a1"], ["b1", "b2", "a2"], []]
    assert "dfs wins 1 (1 with a costlier plan)" in linked["opened"]["verdict"]


CROWD = POINT + """
const captions = ["pointermove", "pointerdown"].map((type) => Object.fromEntries(
  all("circle").map((dot) => [dot.getAttribute("aria-label"), pointAt(dot, type)])));
all("details").forEach((part) => { part.open = true; });
const scrolled = all(".scroll").filter((box) => (box.scrollLeft = 999, box.scrollLeft > 0));
const namesStay = scrolled.every((box) => all("th:first-child", box)
  .every((name) => name.getBoundingClientRect().left >= box.getBoundingClientRect().left - 1));
return {captions, scrolled: scrolled.length, namesStay, row: one("#lists [data-match]").innerText};
"""


def test_pointing_at_crowded_dots_and_scrolling_wide_tables(read, tmp_path):
    # The dots overlap, and the twin's lies exactly on that of p0.
    times = {"far": 1e-4, "twin": 0.1, **{f"p{place}": 0.1 * 1.1**place for place in range(20)}}
    page = report.page(read(as_csv([
        record for name, seconds in times.items() for record in
        (row(name, "bfs", seconds * 2), row(name, "dfs", seconds, 1234, optimal=False))])), "")
    laptop, phone = browser.visit(tmp_path, [
        (page, "#first=dfs&second=bfs", size) for size in (browser.LAPTOP, browser.PHONE)], CROWD)
    for captions in laptop["captions"] + phone["captions"]:
        assert captions.pop("p0") == captions["twin"] and "Also here: p0" in captions["twin"]
        assert all(text.split()[0] == name for name, text in captions.items())
        assert len(captions) == 21
        assert "dfs: 100 \u00b5s, cost 1,234 bfs: 200 \u00b5s, cost 7" in captions["far"]
    assert "cost 1,234" in laptop["row"] and "cost 7" in laptop["row"]
    assert phone["scrolled"] > 0 and phone["namesStay"]


TRAVEL = """
const seen = [];
const look = () => seen.push([window.location.hash, one("#verdict").textContent.split(" ")[7],
                              one("#first").value, window.scrollY > 0]);
const after = async (action) => {
  await new Promise((done) => { window.addEventListener("hashchange", done); action(); });
  look();
};
look();
await after(() => one("p a").click());
window.scrollTo(0, 0);
one("p a").click();
look();
window.scrollTo(0, 0);
await after(() => { window.location.hash = "#first=bfs&second=astar"; });
one("#first").value = "dfs";
one("#first").dispatchEvent(new window.Event("change", {bubbles: true}));
look();
await after(() => window.history.back());
await after(() => window.history.back());
return seen;
"""


def test_the_address_and_the_pair_stay_together(read, tmp_path):
    page = report.page(read(as_csv(ROWS)), "")
    [seen] = browser.visit(tmp_path, [(page, "#first=dfs&second=bfs", browser.LAPTOP)], TRAVEL)
    terms = ["#job=solve&first=dfs&second=bfs&measure=time&section=terms", "dfs", "dfs", True]
    typed = ["#first=bfs&second=astar", "bfs", "bfs", False]
    assert seen == [["#first=dfs&second=bfs", "dfs", "dfs", False], terms, terms, typed,
                    ["#job=solve&first=dfs&second=astar&measure=time", "dfs", "dfs", False],
                    typed, terms]
