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


def test_every_file_is_checked_and_the_worst_gives_the_exit_code(proof, tmp_path):
    (tmp_path / "good").write_text(proof)
    (tmp_path / "bad").write_text(proof.replace("claim optimal 7", "claim optimal 6"))
    for names, code in ("good good", 0), ("good bad good", 1), ("missing good bad good", 2):
        done = subprocess.run([BUILD / "decant-check", *names.split()], cwd=tmp_path,
                              capture_output=True, text=True, check=False)
        assert done.returncode == code
        assert [json.loads(line)["cost"] for line in done.stdout.splitlines()] == [7, 7]
        assert ("bad: rejected: line" in done.stderr) == (code > 0)


def test_the_checker_has_decants_version():
    version = subprocess.check_output([BUILD / "decant-check", "--version"], text=True)
    assert version == run("--version").stdout.replace("decant", "decant-check")


def test_joined_sets_are_pinned_and_certified(tmp_path):
    shape = ["generate", "--keys", "--cases=4", "--unsolvable=25%", "--cost=moved"]
    text = "".join(run(*shape, f"--jugs={n}", f"--id-prefix=jugs{n}").stdout for n in (2, 3))
    keys = {line["id"]: line["key"] for line in map(json.loads, text.splitlines())}
    assert len(keys) == 8 and {"status": "unsolvable"} in keys.values()
    answers = results("batch", "--certificates", tmp_path / "new" / "proofs", stdin=text)
    assert [answer["matches_key"] for answer in answers] == [True] * 8
    for name, key in keys.items():
        proved = check(tmp_path / "new" / "proofs" / f"{name}.proof")
        assert proved == {"puzzle": proved["puzzle"], **key}


def test_no_id_leaves_the_folder_or_takes_another_lines_file(tmp_path):
    ids = [7, "7", "a", "A", "../up", str(tmp_path / "up"), "", ".", "-x", "_line-2", "é\0",
           "x" * 300, None]
    lines = [{"capacities": [size], "moves": "all", "goal": size, "id": name}
             for size, name in enumerate(ids, 1)]
    del lines[-1]["id"]
    lines += [{"id": "counted", "capacities": [8, 5, 3], "ask": "count"}]
    answers = results("batch", "--certificates", tmp_path / "proofs",
                      stdin="\n".join(map(json.dumps, lines)))
    assert [path.name for path in tmp_path.iterdir()] == ["proofs"]
    sizes = {path.stem: check(path)["puzzle"]["capacities"][0]
             for path in (tmp_path / "proofs").iterdir()}
    assert sizes == {"7": 1, "a": 3, **{f"_line-{n}": n for n in (2, *range(4, 14))}}
    assert "_line-2.proof" in answers[1]["warnings"][0] and "warnings" not in answers[12]


def test_a_batch_keeps_its_input_and_warns_if_it_has_nothing_to_certify(tmp_path):
    line = '{"id":"set","capacities":[8,5,3]}\n'
    (tmp_path / "set.proof").write_text(line)
    run("batch", tmp_path / "set.proof", "--certificates", tmp_path, code=2)
    assert (tmp_path / "set.proof").read_text() == line
    done = run("batch", "--certificates", tmp_path, stdin='{"capacities":[8,5,3],"ask":"count"}')
    assert "--certificates had no effect" in done.stderr


@plain_build_only
def test_answers_to_large_seeded_puzzles_are_confirmed():
    tally = certify_seeds(BUILD, range(20), pours=14)
    assert tally["solved"] + tally["unsolvable"] == 20
