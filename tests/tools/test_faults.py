import json
import os
import resource
import signal
import subprocess
import time
from pathlib import Path

import pytest
from conftest import DECANT, ENDLESS, ROOT, need, plain_build_only, results, run

# It has about 10^13 solutions, which is not so many that decant gives up by itself.
LONG = [*ENDLESS, "--max-moves=26"]
HARD = {
    "all": [*LONG, "--summary"],
    "count": LONG,
    "solve": ["100003,70001,50021,30011,20011,10007,5003", "--moves=all",
              "--goal=50000,35000,25000,15000,10000,5000,0"],
    "explore": ["1009,701,503,307,101"],
}
MANY_JUGS = ["97,89,83,79,73,71,67,61,59,53,47,43,41,37,31,29", "--moves=all",
             "--goal=48,44,41,39,36,35,33,30,29,26,23,21,20,18,15,0"]
# Puzzles for the strategies that cannot start on those above.
SPECIAL = {
    ("all", "bitmask"): ["6,4,3,1", "--goal=3,3,0,0", "--summary"],
    ("count", "auto"): ["6,4,3,1", "--goal=3,3,0,0"],
    ("count", "subsets"): ["6,4,3,1", "--goal=3,3,0,0"],
    ("count", "corridors"): ["200000,100001,99999", "--start=100000,50000,50000", "--by-length"],
    ("count", "layers"): ["400000,1,1", "--moves=all", "--goal=200000,0,0", "--optimal"],
    ("all", "lens"): [*HARD["solve"], "--optimal"],
    ("count", "lens"): [*HARD["solve"], "--optimal"],
    ("solve", "beam"): [*MANY_JUGS, "--width=1000000"],
    ("solve", "bitmap"): ["1009,701,503,307", "--moves=all", "--goal=500,350,250,0"],
    ("solve", "arithmetic"): ["200000000,100000001,99999999"],
}
EVERY_STRATEGY = [
    (job, strategy["name"])
    for strategy in json.loads(run("strategies", "--json").stdout)
    for job in strategy["jobs"]
]


def limited(kind, size):
    return lambda: resource.setrlimit(kind, (size, size))


def start(*words, **options):
    """Returns once the program has its signal handlers."""
    process = subprocess.Popen(
        [DECANT, *words], stdout=subprocess.PIPE, stderr=subprocess.PIPE, **options
    )
    status = Path(f"/proc/{process.pid}/status")
    while (
        not int(status.read_text().split("SigCgt:")[1].split()[0], 16) >> (signal.SIGTERM - 1) & 1
    ):
        time.sleep(0.002)
    return process


@pytest.mark.parametrize("job, strategy", EVERY_STRATEGY)
def test_a_signal_stops_every_strategy(job, strategy):
    # The searches see the same flag for both signals, so the strategies take turns at them.
    sent = [signal.SIGINT, signal.SIGTERM][EVERY_STRATEGY.index((job, strategy)) % 2]
    process = start(job, *SPECIAL.get((job, strategy), HARD[job]), "--strategy", strategy, "--json")
    time.sleep(0.3 if job == "count" else 0.05)  # These must be past their forecasts.
    process.send_signal(sent)
    output, errors = process.communicate()
    assert process.returncode == (-sent if sent == signal.SIGINT else 20)
    result = json.loads(output)
    assert result["reason"] == "interrupted" and b"interrupted" in errors


@plain_build_only
@pytest.mark.parametrize("job, strategy", EVERY_STRATEGY)
def test_each_hard_puzzle_is_one_that_its_strategy_takes(job, strategy):
    """A signal could otherwise come before the strategy had refused it."""
    words = [job, *SPECIAL.get((job, strategy), HARD[job]), "--strategy", strategy]
    done = subprocess.run([DECANT, *words, f"--time-limit={0.4 if job == 'count' else 0.15}"],
                          check=False, text=True, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE)
    assert done.returncode == 20 and "time limit" in done.stderr


def test_a_solve_that_reaches_a_limit_shows_its_best_plan_and_both_bounds():
    words = ["solve", *MANY_JUGS, "--strategy=beam", "--width=1", "--within=1"]
    result = results(*words, code=20)[0]
    best = result["best"]
    assert result["status"] == "limit" and "optimal" not in result
    assert 0 < result["lower_bound"] < result["upper_bound"] == best["cost"] == len(best["moves"])
    run("verify", *MANY_JUGS, stdin=json.dumps(best["states"]))
    summary = results(*words, "--summary", code=20)[0]["best"]
    assert summary == {"cost": best["cost"], "length": best["length"]}
    assert run(*words, code=20).stdout.endswith(
        f"{best['cost']} moves (may not be optimal; lower bound {result['lower_bound']})\n")


def test_a_stopped_listing_has_whole_lines_and_a_true_total_and_says_how_to_go_on():
    process = start("all", *ENDLESS, "--json", "--skip=999")
    first = process.stdout.read(100_000)
    process.send_signal(signal.SIGINT)
    lines = [json.loads(line) for line in (first + process.stdout.read()).splitlines()]
    assert process.wait() == -signal.SIGINT
    assert lines[-1]["complete"] is False and lines[-1]["count"] == str(len(lines) - 1)
    assert lines[-1]["message"].endswith(f"--skip {999 + len(lines) - 1}")


@pytest.mark.parametrize("sent, code", [(signal.SIGTERM, 20), (signal.SIGINT, -signal.SIGINT)])
def test_a_signal_stops_a_wait_for_input_or_for_a_reader(sent, code):
    for process in (start("batch", stdin=subprocess.PIPE), start("all", *ENDLESS)):
        time.sleep(0.2)
        process.send_signal(sent)
        assert process.wait() == code


@pytest.mark.parametrize("words", [
    ["verify", "8,5,3"], ["merge"], ["answer", "uva-571"], ["grade", "-", "replies"],
    ["compare", *ENDLESS], ["survey", "1-999,1-999,1-999"], ["draw", "--puzzle=-"],
    ["export", "--puzzle=-", "--format=tla"], ["generate", "--length=1000", "--cases=1000000"],
    ["judge", "poj-3414", "--timeout=600", "--", "sleep", "600"],
    ["checker", "poj-3414", "/dev/stdin", "/dev/null", "/dev/null"],
], ids=lambda words: words[0])
def test_every_command_dies_of_sigint(words):
    process = start(*words, stdin=subprocess.PIPE)
    process.send_signal(signal.SIGINT)
    assert process.wait() == -signal.SIGINT


def test_ctrl_c_stops_a_shells_loop():
    judge = f"'{DECANT}' judge poj-3414 --timeout=600 -- sh -c 'kill -INT -$0; sleep 600' $$"
    done = subprocess.run(["bash", "-c", f"for student in 1 2; do {judge}; echo next; done"],
                          start_new_session=True, capture_output=True, check=False,
                          preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL))
    assert done.returncode == -signal.SIGINT and done.stdout == b""


def test_ctrl_c_stops_a_run_in_shards(tmp_path):
    need("parallel")
    worker = tmp_path / "worker"
    worker.write_text(f"#!/bin/sh\ntouch '{tmp_path}/begun'\nexec '{DECANT}' \"$@\"\n")
    worker.chmod(0o755)
    with subprocess.Popen(
        [ROOT / "tools" / "shards", tmp_path / "run", "1", "count", *ENDLESS],
        env={**os.environ, "DECANT": str(worker), "PARALLEL_HOME": str(tmp_path)},
        start_new_session=True, preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)
    ) as process:
        while not (tmp_path / "begun").exists():
            assert process.poll() is None
            time.sleep(0.01)
        os.killpg(process.pid, signal.SIGINT)
    assert process.returncode == -signal.SIGINT


def test_a_closed_pipe_ends_quietly():
    process = start("all", *ENDLESS, "--limit=1000000000")
    process.stdout.readline()
    process.stdout.close()
    assert (process.wait(), process.stderr.read()) == (2, b"")


@pytest.mark.parametrize(
    "words",
    [
        ["all", *ENDLESS],
        ["all", "8,5,3"],
        ["solve", "8,5,3", "--json"],
        ["count", "7,4,3"],
        ["--help"],
    ],
)
def test_a_full_disk_is_exit_2(words):
    with open("/dev/full", "wb") as full:
        done = subprocess.run([DECANT, *words], stdout=full, stderr=subprocess.PIPE, check=False)
    assert done.returncode == 2 and b"No space left" in done.stderr
    assert b"digest" not in done.stderr


@pytest.mark.parametrize("order", ["any", "shortest"])
def test_no_thread_hides_a_failed_write(order, tmp_path):
    words = [DECANT, "all", "4,2,2,1", "--goal=2,2,0,0", "--order", order, "--threads=8"]
    for _ in range(40):
        with open(tmp_path / "list", "wb") as file:
            done = subprocess.run(words, stdout=file, stderr=subprocess.PIPE, check=False,
                                  preexec_fn=limited(resource.RLIMIT_FSIZE, 1 << 20))
        assert done.returncode == 2 and b"too large" in done.stderr


def test_a_failed_write_leaves_the_old_file(tmp_path):
    file = tmp_path / "plan.svg"
    file.write_text("old")
    done = run("draw", "8,5,3", "-o", file, code=2, preexec_fn=limited(resource.RLIMIT_FSIZE, 999))
    assert "too large" in done.stderr
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


@plain_build_only
@pytest.mark.parametrize(
    "words",
    [
        ["solve", *HARD["solve"]],
        ["explore", *HARD["explore"]],
        ["count", *SPECIAL["count", "subsets"], "--strategy=memo"],
        ["all", *HARD["all"], "--strategy=bfs-paths"],
    ],
)
def test_ulimit_is_a_memory_limit(words):
    result = results(*words, code=20, preexec_fn=limited(resource.RLIMIT_AS, 90 << 20))[-1]
    assert result["reason"] == "memory"


@plain_build_only
def test_threads_that_cannot_start_leave_their_work_to_the_others():
    def starve():
        limited(resource.RLIMIT_STACK, 1 << 30)()
        limited(resource.RLIMIT_AS, 1 << 29)()

    done = run("all", "4,2,2,1", "--goal=2,2,0,0", "--threads=4", preexec_fn=starve)
    assert done.stdout.count("\n") == 533_100 and "3 threads could not start" in done.stderr


@plain_build_only
def test_long_results_are_printed_within_the_memory_limit():
    words = ["explore", "2000003,1999999", "--moves=all", "--json", "--memory-limit=64M"]
    done = run(*words, preexec_fn=limited(resource.RLIMIT_AS, 120 << 20))
    assert json.loads(done.stdout)["depth"] > 3_000_000


@plain_build_only
def test_merge_refuses_a_large_array_in_little_memory(tmp_path):
    (tmp_path / "array").write_text("[" + "1," * 30_000_000 + "1]")
    done = run("merge", tmp_path / "array", code=2,
               preexec_fn=limited(resource.RLIMIT_AS, 90 << 20))
    assert "not a shard's result" in done.stderr


@plain_build_only
@pytest.mark.parametrize("style", [[], ["--json"]])
def test_verify_streams_a_plan_larger_than_its_memory(style, tmp_path):
    puzzle = ["2000003,2000001", "--moves=all", "--goal=1000001"]
    with open(tmp_path / "plan", "wb") as plan:
        subprocess.run([DECANT, "solve", *puzzle, *style], stdout=plan, check=True)
    assert (tmp_path / "plan").stat().st_size > 50 << 20
    run("verify", *puzzle, "--answer", tmp_path / "plan",
        preexec_fn=limited(resource.RLIMIT_AS, 50 << 20))


@plain_build_only
def test_verify_streams_one_long_line():
    small = {"preexec_fn": limited(resource.RLIMIT_AS, 50 << 20)}
    run("verify", "1,1", "--goal=0,1", stdin="1,0 -> 0,1 -> " * 600_000 + "1,0 -> 0,1", **small)
    run("verify", "8,5,3", stdin="1 " * 30_000_000, code=1, **small)


@pytest.mark.parametrize("style", [[], ["--json"]])
def test_a_signal_stops_the_printing_of_a_plan(style):
    process = start("solve", "1000003,999983", "--moves=all", "--goal=500000", *style)
    first = process.stdout.read(100_000)
    process.send_signal(signal.SIGINT)
    output = first + process.stdout.read()
    assert process.wait() == -signal.SIGINT and len(output) < 1_000_000
    if style:
        assert json.loads(output)["reason"] == "interrupted"


@pytest.mark.parametrize(
    "words",
    [
        ["verify", "8,5,3"],
        ["merge"],
        ["answer", "uva-571"],
        ["generate", "--jugs=3", "--length=1000", "--cases=1000000"],
    ],
)
def test_the_time_limit_covers_reading_and_generating(words):
    process = start(*words, "--time-limit=0.2", "--json", stdin=subprocess.PIPE)
    output, errors = process.stdout.read(), process.stderr.read()
    assert process.wait() == 20 and errors.count(b"gave up") == 1
    assert json.loads(output.splitlines()[-1])["reason"] == "time"


@pytest.mark.parametrize("words", [
    *(["export", "8,5,3", f"--format={name}"] for name in ("promela", "tla", "murphi")),
    ["export", "8,5,3", "--format=pddl", *(f"--forbid=_,_,{amount}" for amount in range(4, 400))],
    ["export", "80,51,29", "--format=edges", *(f"--goal={amount}" for amount in range(81, 400))],
    ["draw", "8,5,3", "--view=lattice"],
    ["draw", "8,5,3", "--view=graph", "--format=dot"],
    ["draw", "8,5,3", "--view=search"],
    ["generate", "--cases=3"],
    ["generate", "--walk", "--length=1"],
], ids=lambda words: " ".join(words[:3]))
def test_work_outside_the_searches_looks_at_the_time_limit(words):
    """The limit has passed before the work begins, so only work that never looks can finish."""
    assert run(*words, "--time-limit=0.000000001", code=20).stderr.count("gave up") == 1
