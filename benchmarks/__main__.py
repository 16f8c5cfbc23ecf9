"""Prints the tables of docs/performance.md. It installs nothing, and says what is missing.

example: python -m benchmarks --only peers --repeats 1
"""

import shutil
import tempfile
from argparse import ArgumentParser
from importlib.util import find_spec
from pathlib import Path

from benchmarks import commands, detection, inference, peers

_SUITES = "peers", "reach", "inference", "contest", "coq", "commands", "detection"


def main() -> None:
    parser = ArgumentParser("python -m benchmarks", description=__doc__)
    parser.add_argument("--only", action="append", choices=_SUITES, help="may be repeated; default: all")
    parser.add_argument("--repeats", type=int, choices=range(1, 10), default=3, help="runs for each median; default: 3")
    parser.add_argument("--plot", type=Path, default=Path("reach.svg"), help="default: reach.svg")
    arguments = parser.parse_args()
    suites = arguments.only or _SUITES
    needed = ["g++", *(["spin", "depqbf"] if {"peers", "reach"} & set(suites) else [])]
    needed += ["coqc"] * ("coq" in suites)
    if missing := [program for program in needed if not shutil.which(program)]:
        parser.error(
            f"install these first, on Debian with `apt-get install {' '.join(missing).replace('coqc', 'coq')}`"
        )
    if "reach" in suites and not find_spec("matplotlib"):
        parser.error("the plot needs matplotlib: `pip install '.[bench]'`")
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        if "peers" in suites:
            peers.head_to_head(scratch, arguments.repeats)
        if "reach" in suites:
            peers.reach(scratch, arguments.plot)
        if "inference" in suites:
            inference.inference(scratch, arguments.repeats)
        if "contest" in suites:
            inference.contest(scratch)
        if "coq" in suites:
            inference.coq(scratch)
        if "commands" in suites:
            commands.commands(scratch, arguments.repeats)
        if "detection" in suites:
            detection.detection()


if __name__ == "__main__":
    main()
