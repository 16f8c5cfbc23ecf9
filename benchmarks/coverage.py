"""Tries each solution of examples/unseen, and fails if anything stays open that `unproved.txt` does not list.

example: python -m benchmarks.coverage
"""

import json
import re
import statistics
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path

from benchmarks.measure import ROOT, print_table

UNSEEN = ROOT / "examples/unseen"
_RIGHT = {"first": ["*.py", "cpp/*.cpp"], "fresh": ["fresh/*.*"]}
_PARTIAL = "partial", "partial_fresh"
_SECONDS = 15


def _run(*words: object, codes: tuple[int, ...]) -> subprocess.CompletedProcess[str]:
    done = subprocess.run([sys.executable, "-m", "verify", *map(str, words)], cwd=ROOT, capture_output=True, text=True)
    if done.returncode not in codes:
        raise SystemExit(f"{words} gives exit code {done.returncode}:\n{done.stdout}{done.stderr}")
    return done


def _name(file: Path) -> str:
    return str(file.relative_to(UNSEEN))


def _seconds_to_prove(file: Path) -> float | None:
    """They are all right, so any verdict but these two is a fault of ours."""
    started = time.perf_counter()
    done = _run("--up-to", 100, "--timeout", _SECONDS, "--strategy", file, codes=(0, 3))
    return None if done.returncode else time.perf_counter() - started


def _cells(folder: Path) -> Iterator[tuple[str, bool]]:
    """Each with whether it is decided. A file's comment says which way it must be."""
    for solution in json.loads(_run("grade", folder, "--json", codes=(1, 3)).stdout)["solutions"]:
        file = Path(solution["file"])
        [wins] = re.findall(r"Wins subtasks:(.*)", file.read_text())
        for cell in solution["subtasks"]:
            name, is_won = f"{_name(file)}, subtask {cell['subtask']}", str(cell["subtask"]) in wins
            if cell["verdict"] == ("refuted" if is_won else "proved"):
                raise SystemExit(f"{name} is {cell['verdict']}, which its comment denies")
            yield name, cell["verdict"] in ("proved", "refuted")


def main() -> None:
    decided: dict[str, bool] = {}
    rows: list[tuple[object, ...]] = []
    for name, patterns in _RIGHT.items():
        found = {_name(file): _seconds_to_prove(file) for each in patterns for file in sorted(UNSEEN.glob(each))}
        times = [each for each in found.values() if each is not None]
        rows.append((name, len(found), len(times), f"{statistics.median(times):.1f} s", f"{max(times):.1f} s"))
        decided |= {file: seconds is not None for file, seconds in found.items()}
    print_table(["Set", "Solutions", "Proved", "Median", "Slowest"], rows)
    tables = {name: dict(_cells(UNSEEN / name)) for name in _PARTIAL}
    print_table(["Set", "Cells", "Decided"], [(name, len(x), sum(x.values())) for name, x in tables.items()])
    for cells in tables.values():
        decided |= cells

    listed = {line.partition(":")[0] for line in (UNSEEN / "unproved.txt").read_text().splitlines()}
    for name in sorted(each for each in listed if decided[each]):
        print(f"{name} is now decided: take it out of unproved.txt")
    if lost := [name for name, is_decided in decided.items() if not is_decided and name not in listed]:
        raise SystemExit("\n  ".join(["No longer decided:", *lost]))


if __name__ == "__main__":
    main()
