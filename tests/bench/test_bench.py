"""The harness's logic, on saved and made-up times. No test depends on how fast anything runs."""

import copy
import itertools
import json
import os
import random
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
sys.path[:0] = [str(ROOT / "bench"), str(ROOT / "tests" / "tools")]
from conftest import need  # noqa: E402
from harness import coverage, gate, peers, results, standard  # noqa: E402
from harness.suite import BUILD  # noqa: E402

SAVED = sorted(ROOT.glob("tests/compatibility/*/baseline.json"))
SUITE = (
    '{"id":"<b>$x^$","ask":"all","capacities":[8,5,3]}\n'
    '{"id":"endless","ask":"all","capacities":[24,13,11,5],"goal":"8,8,8,0"}\n'
)


def bench(*words):
    return subprocess.run(
        [sys.executable, "-B", "-m", "harness", *map(str, words)],
        text=True,
        env={**os.environ, "PYTHONPATH": str(ROOT / "bench")},
        capture_output=True,
        check=False,
    )


@pytest.mark.parametrize("file", SAVED)
def test_the_gate_trips_on_a_slowdown_a_limit_or_a_changed_answer(file):
    baseline = results.load(file)
    assert gate.faults(baseline, baseline, 25) == []
    name = "all/8,5,3/bfs"
    row = baseline.rows[name]
    for change, says in [
        ({"seconds": [time * 1.1 for time in row.seconds]}, None),
        ({"seconds": [time * 4 for time in row.seconds]}, "SLOWER"),
        ({"seconds": [], "answer": "limit: time"}, "SLOWER"),
        ({"answer": "15 c763bf7ddda3dbf5"}, "CHANGED"),
    ]:
        run = copy.deepcopy(baseline)
        vars(run.rows[name]).update(change)
        assert [fault.split(":")[0] for fault in gate.faults(baseline, run, 25)] == (
            [f"{says} {name}"] if says else []
        )


@pytest.mark.parametrize("file", SAVED)
def test_a_released_baseline_still_names_the_same_answers(file):
    done = bench("--filter=all/8,5,3/", "--against", file, "--threshold=1e9", "--time-limit=60")
    assert done.returncode == 0, done.stdout + done.stderr


def test_a_users_suite_with_its_limits_and_report(tmp_path):
    suite, page, saved = (tmp_path / name for name in ("suite.jsonl", "page.html", "saved.json"))
    suite.write_text(SUITE)
    done = bench(
        suite,
        "--repetitions=1",
        "--time-limit=0.3",
        "--filter=/(bfs|dfs|textbook)/",
        "--report",
        page,
        "--save",
        saved,
    )
    assert done.returncode == 0, done.stderr
    assert done.stdout.count("limit: time") == 3 and "16 c763bf7ddda3dbf5" in done.stdout
    assert "&lt;b&gt;$x" in page.read_text() and "<b>$x" not in page.read_text()
    assert len(results.load(saved).rows) == 6
    assert bench("--from", saved).stdout == done.stdout
    assert "host_name" not in json.loads(saved.read_text())["context"]


def test_an_empty_selection_or_a_bad_file_fails(tmp_path):
    assert bench("--filter=nothing-is-called-this").returncode == 1
    bad = tmp_path / "bad.jsonl"
    bad.write_text('\n{"capacities":[8,5,3],"gaol":"4"}\n')
    done = bench(bad)
    assert done.returncode == 2 and "line 2" in done.stderr and "gaol" in done.stderr
    assert bench("--against", bad).returncode == 2


def test_a_suite_gives_a_report_and_plots(tmp_path):
    page = tmp_path / "page.html"
    done = bench("standard", "--repetitions=1", "--time-limit=60", "--report", page, "--plots",
                 tmp_path, "--filter=(pour-4|tap-3)-0[12]/(bfs|dfs)/")
    assert done.returncode == 0, done.stderr
    assert " ".join(done.stdout.split()).count("fs 4 of 4 2 of 2 2 of 2") == 2
    text = page.read_text()
    assert "Most optimal plans: bfs (4 of 4). Most plans of any cost: dfs (4 of 4)." in text
    assert "Time limit for each run: 60 s" in text and "12,5,4,2 --goal 10,0,1,1" in text
    for name in ("cactus", "bfs-against-dfs"):
        assert (tmp_path / f"{name}.pdf").read_bytes().startswith(b"%PDF")
        assert "<svg" in (tmp_path / f"{name}.svg").read_text()


@pytest.mark.parametrize("part, size, drawn", [("standard", 240, 40), ("standard-hard", 60, 7)])
def test_the_standard_suite_comes_from_its_seed(part, size, drawn):
    shipped = (ROOT / f"bench/suites/{part}.jsonl").read_text().splitlines()
    assert len(shipped) == size
    assert list(itertools.islice(standard.lines(1, part), drawn)) == shipped[:drawn]


def test_the_hard_suite_passes_on_names_and_factors():
    done = bench("standard-hard", "--repetitions=1", "--time-limit=60", "--markdown",
                 "--filter=tap-6-01/(astar|beam)|within-12-01/astar:potentials/")
    assert done.returncode == 0, done.stderr
    assert "| astar:potentials:1.5 | 1 of 1 |" in done.stdout
    assert "| solve: within 1.3 of" in done.stdout


def test_peers_take_any_suite(tmp_path):
    need("spin")
    (tmp_path / "suite").write_text('{"id":"mine","capacities":[7,4,3],"goal":"2,2,3"}\n')
    done = bench("peers", tmp_path / "suite", "--filter=/(decant|spin)$", "--time-limit=60")
    assert done.returncode == 0, done.stderr
    assert all(f"{name} 1 of 1" in " ".join(done.stdout.split()) for name in ("decant", "spin"))
    rows = [results.Row(f"solve/a/{name}", name, [1]) for name in ("cost 5", "not-optimal")]
    assert len(peers.disagreements(rows)) == 1


def test_the_coverage_suite_draws_only_valid_puzzles():
    draw, vessels = random.Random(3), 0
    for _ in range(200):
        puzzle = coverage.draw_puzzle(draw.choice(["state", "blanks", "any", "total"]),
                                      draw.choice(coverage.COST_KINDS), draw)
        done = subprocess.run([BUILD / "decant", "solve", *puzzle, "--max-moves=0"],
                              capture_output=True, check=False)
        assert done.returncode in (0, 10), done.stderr
        vessels += puzzle[0].endswith("inf")
    assert vessels > 10


def test_the_rows_of_compare_give_the_same_rankings_as_a_run(tmp_path):
    suite, rows = tmp_path / "suite.jsonl", tmp_path / "rows.csv"
    suite.write_text('{"id":"=a","capacities":[8,5,3]}\n'
                     '{"id":"b","capacities":[3,5],"moves":"all","goal":"4","cost":"drawn"}\n'
                     '{"id":"c","capacities":[8,5,3],"ask":"explore"}\n')
    options = ["--strategy=bfs,dfs", "--time-limit=60"]
    rows.write_bytes(subprocess.check_output(
        [BUILD / "decant", "compare", "--suite", suite, "--csv", "--no-shortcuts", *options]))
    measured, read = (sorted(bench(*words, "--markdown").stdout.splitlines()[1:])
                      for words in ([suite, "--repetitions=1", *options], ["--from", rows]))
    assert measured == read and "| dfs | 1 of 1 | 1.43, worst 1.43 |" in read
    assert bench("--from", rows, "--report", rows).returncode == 2


def test_each_step_of_the_ablation_gives_the_same_layers(tmp_path):
    (tmp_path / "suite").write_text('{"ask":"explore","capacities":[7,5,3],"moves":"all"}\n')
    run = json.loads(subprocess.check_output(
        [BUILD / "decant_bench", f"--suite={tmp_path}/suite", "--ablation=1", "--time-limit=60",
         "--benchmark_min_time=1e-9", "--benchmark_format=json"]))
    assert [row.answer.split()[0] for row in results.parse(run).rows.values()] == ["144"] * 5
