"""Checks that includes run one way. Usage: check_includes.py ROOT"""

import re
import sys
from pathlib import Path

BASE = {"decant", "runtime", "text", "rules", "model"}
GRAPH = BASE | {"state", "heuristics", "graph"}
API = GRAPH | {"search", "paths", "verify", "io", "api"}
MAY_INCLUDE = {
    "include": {"decant"},
    "runtime": {"decant", "runtime"},
    "text": {"decant", "runtime", "text"},
    "rules": BASE - {"model"},
    "model": BASE,
    "state": BASE | {"state"},
    "heuristics": BASE | {"state", "heuristics"},
    "graph": GRAPH,
    "search": GRAPH | {"search"},
    "paths": GRAPH | {"paths"},
    # The verifier has its own copy of the rules.
    "verify": BASE - {"rules"} | {"verify"},
    "io": BASE | {"io"},
    "api": API,
    "draw": API | {"draw", "search_page_text.h"},
    "export": API | {"export"},
    "generate": API | {"generate"},
}
LIBRARIES = {"absl", "boost", "fmt", "hwy", "nlohmann"}


def faults(root: Path) -> list[str]:
    rules = [
        (path, MAY_INCLUDE[folder.name] | (set() if folder.name == "include" else LIBRARIES))
        for folder in (root / "solver").iterdir() if folder.is_dir()
        for path in folder.rglob("*.*")
    ]
    rules += [(path, {"decant", "support"}) for path in root.glob("tests/support/oracle.*")]
    return [
        f"{path}: may not include {header}"
        for path, allowed in rules
        for header in re.findall(r'^#include "(.+?)"', path.read_text(encoding="utf-8"), re.M)
        if header.split("/")[0] not in allowed
    ]


if __name__ == "__main__":
    sys.exit("\n".join(faults(Path(sys.argv[1]))) or None)
