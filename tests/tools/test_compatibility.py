"""What each release printed and stored must still hold. A file that a release stored is never
changed, and a recorded command changes only for a break that the changelog names."""

import json
import subprocess

import pytest
from conftest import BUILD, ROOT, run

RELEASES = sorted((ROOT / "tests" / "compatibility").iterdir())
PROOFS = [proof for release in RELEASES for proof in sorted(release.glob("*.proof"))]
CALLS = [
    (release, json.loads(line))
    for release in RELEASES
    for line in (release / "commands.jsonl").read_text().splitlines()
]

# These must be there, with the same type, but may differ.
FREE = {"message", "summary", "seconds", "peak_bytes", "expanded", "generated", "picture",
        "version", "estimate", "exact_up_to"}


def assert_keeps(now, then):
    assert type(now) is type(then)
    if isinstance(then, dict):
        for key, value in then.items():
            assert_keeps(
                now[key], now[key] if key in FREE and type(now[key]) is type(value) else value
            )
    elif isinstance(then, list) and then and isinstance(then[0], dict):
        # Tables of strategies and problems may gain rows.
        name = next((key for key in ("name", "strategy") if key in then[0]), None)
        rows = [row for row in now if name is None or row[name] in {old[name] for old in then}]
        for row, old in zip(rows, then, strict=True):
            assert_keeps(row, old)
    else:
        assert now == then


@pytest.mark.parametrize("release, call", CALLS, ids=[call["words"] for _, call in CALLS])
def test_a_released_command_still_gives_its_json(release, call):
    done = run(*call["words"].split(), stdin=call["stdin"], code=call["exit"], cwd=release)
    for line, old in zip(done.stdout.splitlines(), call["json"], strict=True):
        assert_keeps(json.loads(line), old)


@pytest.mark.parametrize("proof", PROOFS, ids=lambda p: p.name)
def test_a_stored_certificate_still_proves_its_claim(proof):
    done = subprocess.run([BUILD / "decant-check", proof], capture_output=True, check=True)
    assert (json.loads(done.stdout)["status"] == "unsolvable") == (proof.stem == "unsolvable")


def test_a_lost_or_changed_field_is_noticed():
    for now in ({}, {"count": 16}, {"count": "17"}):
        with pytest.raises((AssertionError, KeyError)):
            assert_keeps(now, {"count": "16"})
