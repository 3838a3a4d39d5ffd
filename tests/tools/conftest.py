import json
import os
import shutil
import subprocess
from pathlib import Path

import jsonschema
import pytest

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("DECANT_BUILD", ROOT / "build" / "release"))
DECANT = str(BUILD / "decant")
ENDLESS = ["24,13,11,5", "--goal", "8,8,8,0"]
RESULT_SCHEMA = jsonschema.Draft202012Validator(
    json.loads((ROOT / "schema" / "result.schema.json").read_text())
)

IS_SANITIZED = "-fsanitize" in (BUILD / "CMakeCache.txt").read_text()
plain_build_only = pytest.mark.skipif(
    IS_SANITIZED,
    reason="sanitizers need unlimited address space, and slow the start of each process",
)


def need(program):
    """Skips the test if this optional program is missing. Under .ci/run it fails instead."""
    if not shutil.which(program):
        stop = pytest.fail if os.environ.get("DECANT_STRICT") else pytest.skip
        stop(f"{program} is not installed")


def run(*words, stdin="", code=0, **options):
    data = stdin if isinstance(stdin, bytes) else stdin.encode()
    done = subprocess.run(
        [DECANT, *map(str, words)],
        input=data,
        capture_output=True,
        timeout=600,
        check=False,
        **options
    )
    done.stdout, done.stderr = done.stdout.decode(), done.stderr.decode(errors="replace")
    assert done.returncode == code, done.stdout[-2000:] + done.stderr
    return done


def results(*words, **options):
    """Every line is also held to the schema."""
    lines = [json.loads(line) for line in run(*words, "--json", **options).stdout.splitlines()]
    for line in lines:
        RESULT_SCHEMA.validate(line)
    return lines


def as_people_save(text):
    yield text.replace("\n", "\r\n")
    yield "\ufeff" + text
    yield "\n" + text.replace("\n", "  \n\n")
    yield "My file\n" + text
    yield text.rstrip("\n")
    yield text.upper()
