"""Proofs with no hints, the checks of their certificates, and z3's Spacer on the same machines."""

import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

from benchmarks.horn import horn_script
from benchmarks.measure import ROOT, Run, measure, ours, print_table
from proofs.checker.evidence import INVARIANT
from proofs.obligations.invariant import load_invariant
from strategy.source import read_source
from strategy.translate.front_ends import translate

EVERYDAY = sorted((ROOT / "examples/everyday").glob("*.py"))
_SPACER_SECONDS = 20


def inference(scratch: Path, repeats: int) -> None:
    def rows() -> Iterator[Sequence[object]]:
        for file in EVERYDAY:
            prove, folder = f"--all-sizes --strategy {file.relative_to(ROOT)}", scratch / file.stem
            times = [measure(ours(prove), repeats), measure(ours(f"{prove} --out {folder}"), 1)]
            times.append(measure(ours(f"check {folder}", "Valid"), repeats))
            invariant = load_invariant((folder / "smt" / INVARIANT).read_bytes())
            script = scratch / "horn.smt2"
            script.write_text(horn_script(translate(read_source(str(file))).require_machine(), invariant))
            spacer = measure(Run([Path(sys.executable).with_name("z3"), script], "sat"), 1, _SPACER_SECONDS)
            yield (
                f"`{file.stem}`",
                sum(map(len, invariant.clauses.values())),
                *(each and f"{each.seconds:.1f}" for each in times),
                f"{spacer.seconds:.1f}" if spacer else f"over {_SPACER_SECONDS}",
            )

    print_table(["Solution", "Clauses", "Proof", "With `--out`", "`check`", "Spacer"], rows())
