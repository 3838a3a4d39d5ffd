import json
import subprocess

import pytest
from certify_random import certify_seeds
from conftest import BUILD, plain_build_only, results, run


def check(*words, stdin=b"", code=0):
    done = subprocess.run(
        [BUILD / "decant-check", *words], input=stdin, capture_output=True, timeout=600, check=False
    )
    assert done.returncode == code, done.stderr
    assert code == 0 or not done.stdout
    return json.loads(done.stdout) if code == 0 else done.stderr.decode()


@pytest.fixture(name="proof")
def proof_of_the_classic(tmp_path):
    run("solve", "8,5,3", "--certificate", tmp_path / "proof")
    return (tmp_path / "proof").read_text()


def test_the_checker_prints_the_whole_puzzle_as_it_was_stated(tmp_path):
    rules = ["--moves", "all", "--goal", "*,*,7", "--goal", "ANY: 1,04", "--forbid", "3,5,?"]
    rules += ["--deny", "Pour:c:*", "--max-moves", "9", "--cost", "fill=3"]
    [answer] = results("solve", "3,5,inf", *rules, "--certificate", tmp_path / "proof")
    assert check(tmp_path / "proof") == {
        "puzzle": {
            "capacities": [3, 5, "inf"],
            "moves": ["pour", "fill", "empty"],
            "start": [0, 0, 0],
            "goal": "_,_,7|any:1,4",
            "forbid": ["3,5,_"],
            "deny": ["pour:C:_"],
            "max_moves": 9,
            "cost": "pour=1,fill=3,empty=1",
        },
        "status": "solved",
        "cost": answer["cost"],
    }


def test_a_factor_is_proved_with_its_lower_bound(tmp_path):
    puzzle = ["97,89,83,79,73,71,67,61,59,53,47,43,41,37", "--moves", "all"]
    puzzle += ["--goal", "50,3,77,21,40,66,12,35,8,29,44,19,5,0"]
    [answer] = results("solve", *puzzle, "--within", "2", "--certificate", tmp_path / "proof")
    proved = check(tmp_path / "proof")
    assert proved["optimal"] is False
    assert (proved["cost"], proved["lower_bound"]) == (answer["cost"], answer["lower_bound"])
    assert proved["cost"] <= 2 * proved["lower_bound"]


@plain_build_only
def test_a_weaker_proof_of_a_factor_does_not_weaken_the_answer(tmp_path):
    words = ["solve", "20000003,20000001", "--moves=all", "--goal=900000", "--within=1000"]
    [answer] = results(*words, "--summary", "--certificate", tmp_path / "proof")
    assert answer["optimal"] and answer["lower_bound"] == answer["cost"]
    assert check(tmp_path / "proof")["lower_bound"] == answer["certified_bound"] == 1800


def test_a_proof_that_is_too_large_leaves_no_file_and_keeps_the_optimum(tmp_path):
    words = ["solve", "1000000000,500000001,499999999", "--certificate", tmp_path / "proof"]
    [answer] = results(*words[:2], "--summary")
    [result] = results(*words, code=20)
    assert result["reason"] == "size" and result["lower_bound"] == answer["cost"]
    assert result["best"] == {key: answer[key] for key in ("cost", "length", "optimal")}
    done = run(*words, code=20)
    assert done.stdout == f"{answer['cost']} moves (optimal)\n" and "certificate" in done.stderr
    assert not list(tmp_path.iterdir())


def test_a_proof_that_runs_out_of_memory_keeps_the_plan(tmp_path):
    words = ["solve", "1009,701,308", "--goal=any:77", "--strategy=arithmetic"]
    limited = [*words, "--memory-limit=32K", "--certificate", tmp_path / "proof"]
    assert run(*limited, code=20).stdout == run(*words).stdout
    [result] = results(*limited, code=20)
    assert result["reason"] == "memory" and result["best"]["optimal"]


def test_a_proof_that_runs_out_of_memory_keeps_the_lack_of_a_solution(tmp_path):
    words = ["solve", "2,6", "--moves=all", "--goal=3", "--certificate", tmp_path / "proof"]
    [result] = results(*words, "--memory-limit=100", code=20)
    assert (result["reason"], result["unsolvable"]) == ("memory", "gcd")
    assert "no plan exists" in run(*words, "--memory-limit=100", code=20).stderr


def test_line_ends_and_blanks_do_not_matter(proof):
    for text in ("\ufeff" + proof.replace("\n", "\r\n"), "\n" + proof.replace("\n", " \n\n")[:-3]):
        assert check("-", stdin=text.encode())["cost"] == 7


def test_a_file_that_is_cut_or_is_no_certificate_is_rejected(proof, tmp_path):
    for end in range(0, len(proof) - 1, 23):
        assert "rejected: line" in check("-", stdin=proof[:end].encode(), code=1)
    assert "line 1: expected 'decant-cert" in check("-", stdin=b"{}\n" + proof.encode(), code=1)
    assert "UTF-8" in check("-", stdin=proof.encode("utf-16"), code=1)
    assert "line 1:" in check("/dev/zero", code=1)
    assert "5000000 lines" in check("-", stdin=b"\n" * 5_000_001 + proof.encode(), code=1)
    assert "cannot open" in check(tmp_path / "missing", code=2)
    assert "Usage" in check(code=2)


@plain_build_only
def test_answers_to_large_seeded_puzzles_are_confirmed():
    tally = certify_seeds(BUILD, range(20), pours=14)
    assert tally["solved"] + tally["unsolvable"] == 20
