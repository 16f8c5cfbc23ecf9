"""Proofs with no hints, the checks of their certificates, and z3's Spacer on the same machines."""

import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from pathlib import Path

from benchmarks.horn import horn_script
from benchmarks.measure import ROOT, measure, ours, print_table
from proofs.checker.evidence import INVARIANT
from proofs.obligations.invariant import load_invariant
from semantics.front_ends import translate
from semantics.source import read_source

EVERYDAY = sorted((ROOT / "examples/everyday").glob("*.py"))
CONTEST = sorted((ROOT / "examples/contest").glob("*.cpp"))
_SPACER_SECONDS = 20
_IN_COQ = [
    "--all-sizes",
    "--all-sizes --strategy examples/everyday/scan_rows.py",
    "--all-sizes --strategy examples/everyday/intervals_doubled_pop.py",
    "--up-to 100 --strategy examples/contest/set_map_table.cpp",
    "--up-to 100 --strategy examples/contest/counters_used_long_long.cpp",
    "--up-to 100 --strategy examples/unseen/cpp/cell_grid_cursors.cpp",
    "theorem",
    "path prove --all-sizes",
]


def inference(scratch: Path, repeats: int) -> None:
    def rows() -> Iterator[Sequence[object]]:
        for file in EVERYDAY:
            prove, folder = f"--all-sizes --strategy {file.relative_to(ROOT)}", scratch / file.stem
            times = [measure(ours(prove), repeats), measure(ours(f"{prove} --out {folder}"), 1)]
            times.append(measure(ours(f"check {folder}", "Valid"), repeats))
            invariant = load_invariant((folder / "smt" / INVARIANT).read_bytes())
            script = scratch / "horn.smt2"
            script.write_text(horn_script(translate(read_source(str(file))).require_machine(), invariant))
            yield (
                f"`{file.stem}`",
                sum(map(len, invariant.clauses.values())),
                *(each and f"{each.seconds:.1f}" for each in times),
                _spacer(script),
            )

    print_table(["Solution", "Clauses", "Proof", "With `--out`", "`check`", "Spacer"], rows())


def contest(scratch: Path) -> None:
    """A new file is one whose text is not in the cache, although our hosts and the standard library are."""

    def timed(words: str, cache: str, expected: str = "Verdict: proved") -> str:
        command = ours(words, expected)
        found = measure(command._replace(words=["env", f"XDG_CACHE_HOME={scratch / cache}", *command.words]), 1)
        return f"{found.seconds:.1f}" if found else "time-out"

    def rows() -> Iterator[Sequence[object]]:
        for file in CONTEST:
            prove, folder = f"--up-to 100 --strategy {file}", scratch / file.stem
            times = [
                timed(prove, f"{file.stem}-cache"),
                timed(prove, "cache"),
                timed(f"{prove} --out {folder}", "cache"),
            ]
            yield f"`{file.stem}`", *times, timed(f"check {folder} --strategy {file}", "cache", "Valid")

    (other := scratch / "other.cpp").write_bytes(CONTEST[0].read_bytes() + b"// Another file.\n")
    timed(f"--n 1 --m 1 --strategy {other}", "cache")
    print_table(["Solution", "Empty cache", "New file", "Again, with `--out`", "`check`"], rows())
    thirty = " ".join(str(file) for files in (EVERYDAY, CONTEST) for file in [*files[::2], files[-1]])
    print(f"\n`grade` of 30 right solutions, from an empty cache: {timed(f'grade {thirty}', 'grade', 'proved  100')} s")


def _spacer(script: Path) -> str:
    """Its time, if it finds an invariant."""
    started, z3 = time.perf_counter(), Path(sys.executable).with_name("z3")
    answer = subprocess.run([z3, f"-T:{_SPACER_SECONDS}", script], capture_output=True, text=True).stdout.strip()
    return {"sat": f"{time.perf_counter() - started:.1f}", "timeout": "time-out", "unknown": "unknown"}[answer]


def coq(scratch: Path) -> None:
    def rows() -> Iterator[Sequence[object]]:
        for words in _IN_COQ:
            copy = words[words.index("--strategy") :] if "--strategy" in words else ""
            runs = ours(f"{words} --engine coq --out {scratch}/coq"), ours(f"check {scratch}/coq {copy}", "Valid")
            yield f"`{words}`", *(measure(run, 1) for run in runs)

    print_table(["With `--engine coq`", "Proof", "`check`"], rows())
