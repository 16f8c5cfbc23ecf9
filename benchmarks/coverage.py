"""Tries to prove each solution of examples/unseen, and fails if one is not proved that `unproved.txt` does not list.

example: python -m benchmarks.coverage
"""

import statistics
import subprocess
import sys
import time
from pathlib import Path

from benchmarks.measure import ROOT, print_table

UNSEEN = ROOT / "examples/unseen"
_SETS = {"first": ["*.py", "cpp/*.cpp"], "second": ["second/*"], "third": ["third/*"]}
_SECONDS = 15


def seconds_to_prove(file: Path) -> float | None:
    command = [sys.executable, "-m", "verify", "--up-to", "100", "--timeout", str(_SECONDS), "--strategy", str(file)]
    started = time.perf_counter()
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    if done.returncode not in (0, 3):  # They are all right, so anything else is a fault of ours.
        raise SystemExit(f"{file} gives exit code {done.returncode}:\n{done.stdout}{done.stderr}")
    return None if done.returncode else time.perf_counter() - started


def main() -> None:
    listed = {UNSEEN / line.partition(":")[0] for line in (UNSEEN / "unproved.txt").read_text().splitlines()}
    rows, lost = [], []
    for name, patterns in _SETS.items():
        found = {file: seconds_to_prove(file) for each in patterns for file in sorted(UNSEEN.glob(each))}
        times = [each for each in found.values() if each is not None]
        rows.append((name, len(found), len(times), f"{statistics.median(times):.1f} s", f"{max(times):.1f} s"))
        lost += [file for file, seconds in found.items() if seconds is None and file not in listed]
        for file in (file for file, seconds in found.items() if seconds is not None and file in listed):
            print(f"{file.relative_to(ROOT)} is now proved: take it out of unproved.txt")
    print_table(["Set", "Solutions", "Proved", "Median", "Slowest"], rows)
    if lost:
        raise SystemExit("No longer proved:\n" + "\n".join(f"  {file.relative_to(ROOT)}" for file in lost))


if __name__ == "__main__":
    main()
