"""Checks that includes run one way. Usage: check_includes.py ROOT"""

import re
import sys
from pathlib import Path

PUBLIC = {"decant", "base"}
MODEL = PUBLIC | {"runtime", "rules", "model"}
GRAPH = MODEL | {"state", "graph"}
SEARCH = GRAPH | {"heuristics", "search"}
SCHEDULE = SEARCH | {"paths", "certificate", "formats", "schedule"}
API = SCHEDULE | {"answer", "verify", "api"}
TOOLS = PUBLIC | {"formats", "options", "files", "cli", "judge", "problems"}
LIBRARIES = {"absl", "fmt", "hwy", "nlohmann", "gmpxx.h", "CLI", "pugixml.hpp", "pybind11",
             "benchmark"}

# What the files below each folder may include, beside LIBRARIES and their own neighbours.
MAY_INCLUDE = {
    "solver/base": PUBLIC,
    "solver/runtime": PUBLIC | {"runtime"},
    "solver/rules": PUBLIC | {"rules"},
    "solver/model": MODEL,
    "solver/formats": MODEL | {"formats"},
    "solver/state": MODEL | {"state"},
    "solver/heuristics": MODEL | {"state", "heuristics"},
    "solver/graph": GRAPH,
    "solver/search": SEARCH,
    "solver/paths": GRAPH | {"paths"},
    "solver/certificate": SEARCH | {"certificate"},
    "solver/schedule": SCHEDULE,
    "solver/answer": MODEL | {"answer"},
    # The verifier has its own copy of the rules.
    "solver/verify": MODEL - {"rules"} | {"answer", "verify"},
    "solver/api": API,
    "solver/draw": API | {"draw", "search_page_text.h"},
    "solver/export": API | {"export"},
    "solver/generate": API | {"generate"},
    "tools": TOOLS,
    "bench": TOOLS,
}
# These may use no library but the standard one.
STANDALONE = {
    "solver/include/**/*.h": {"decant"},
    "checker/*.cc": set[str](),
    "tests/support/oracle.*": {"decant", "support"},
}


def faults(root: Path) -> list[str]:
    rules = [
        (path, allowed | LIBRARIES | {other.name for other in path.parent.glob("*.h")})
        for folder, allowed in MAY_INCLUDE.items()
        for path in (root / folder).rglob("*") if path.suffix in (".cc", ".h")
    ]
    rules += [(path, allowed) for files, allowed in STANDALONE.items() for path in root.glob(files)]
    unlisted = [f"{folder}: has no rule" for folder in (root / "solver").iterdir()
                if folder.is_dir() and folder.name != "include"
                and f"solver/{folder.name}" not in MAY_INCLUDE]
    return unlisted + [
        f"{path}: may not include {header}"
        for path, allowed in rules
        for header in re.findall(r'^#include "(.+?)"', path.read_text(encoding="utf-8"), re.M)
        if header.split("/")[0] not in allowed
    ]


if __name__ == "__main__":
    sys.exit("\n".join(faults(Path(sys.argv[1]))) or None)
