"""The commands `decant` and `decant-check`, which are the C++ programs."""

import os
import sys
from pathlib import Path


def main() -> None:
    os.execv(Path(__file__).with_name("decant_packaged"), ["decant", *sys.argv[1:]])


def check() -> None:
    os.execv(Path(__file__).with_name("decant-check"), ["decant-check", *sys.argv[1:]])


if __name__ == "__main__":
    main()
