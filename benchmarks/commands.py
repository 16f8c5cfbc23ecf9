"""Every command, on small and large inputs."""

import random
import sys
from pathlib import Path

from benchmarks.measure import Run, measure, ours, print_table
from game.tiling.formats import format_input
from game.tiling.rules import BLOCKS

_SOLUTIONS = "examples/solutions"
_KINDS_OF_PYTHON = "objects", "closure"
_PROOFS = [
    "--n 2 --m 3",
    "--n 3 --m 3",
    "--n 8 --m 8",
    "--n 20 --m 20",
    "--n 100 --m 100",
    "--all-sizes",
    "--up-to 100 --engine sat",
    "--up-to 10000 --engine sat",
    "--n 4 --m 4 --engine sat",
    "--n 3 --m 4 --engine smt",
    "--n 3 --m 7 --unroll --strategy examples/columns.py",
    "--n 4 --m 4 --unroll --strategy examples/everyday/scan_rows.py",
    "--up-to 12 --engine exhaustive",
    "--n 20 --m 20 --engine exhaustive --strategy examples/columns.py",
    "--n 2 --m 100 --engine exhaustive",
    "--n 100 --m 4 --engine exhaustive",
    "--n 20 --m 20 --engine exhaustive --subtask 4",
    "--n 10 --m 10 --engine exhaustive --subtask 2",
    f"--n 4 --m 4 --strategy {_SOLUTIONS}/right_arrays.cpp",
    f"--n 4 --m 4 --strategy {_SOLUTIONS}/right_vectors.cpp",
    f"--n 3 --m 3 --strategy {_SOLUTIONS}/right_list.cpp",
    "--n 5 --m 5 --engine exhaustive --strategy examples/everyday/intervals_rows.py",
    "--n 4 --m 4 --engine exhaustive --strategy examples/everyday/sorted_eager_transposed_class.py",
    *(f"--n 4 --m 4 --engine exhaustive --strategy {_SOLUTIONS}/right_{name}.py" for name in _KINDS_OF_PYTHON),
    "--n 4 --m 4 --engine exhaustive --strategy benchmarks/models/untranslatable.py",
    "theorem",
    "path prove --up-to 12",
    "path prove --all-sizes",
]


def commands(scratch: Path, repeats: int) -> None:
    generator = random.Random(0)
    for side in 100, 1000:
        (scratch / f"{side}.in").write_text(format_input(side, side, generator.choices(BLOCKS, k=side * side)))
    columns = generator.sample(range(0, 10**18, 2), 10**6)
    (scratch / "million.txt").write_text(
        f"{10**18}\n" + "".join(f"{generator.randrange(2)},{each}\n" for each in columns)
    )

    runs = {words: ours(words) for words in _PROOFS}
    for words, expected in {
        "--help": "usage",
        "check proofs/certificates/up-to-100": "Valid",
        "check proofs/certificates/2x3": "Valid",
        "cite proofs/certificates/all-sizes": "@misc",
        f"grade {_SOLUTIONS}/right_vectors.cpp": "proved  100",
        f"grade {_SOLUTIONS}/right_list.cpp": "proved  100",
        "grade examples/columns.py": "proved  100",
        f"replay {scratch}/100.in": "Won",
        f"replay {scratch}/100.in --svg {scratch}/game.svg --html {scratch}/game.html": "Won",
        f"replay {scratch}/1000.in": "Won",
        f"replay {scratch}/1000.in --strategy examples/columns.py --json": '"won"',
        "path test examples/path/right_grundy.cpp": "No wrong answer",
        "solve --n 100 --m 100": "Charos",
        "solve --n 3 --m 3 --subtask 4": "Charos",
        "path judge #.. ...": "Snuke",
        f"path judge --file {scratch}/million.txt": "Winner",
    }.items():
        runs[words.replace(f"{scratch}/", "")] = ours(words, expected)
    for side in 100, 1000:
        runs[f"python -m strategy < {side}.in"] = Run([sys.executable, "-m", "strategy"], "0 0", scratch / f"{side}.in")
    print_table(["Command", "Median"], ((f"`{name}`", measure(run, repeats)) for name, run in runs.items()))
