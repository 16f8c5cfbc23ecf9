"""Exhaustive search beside SPIN, minimax beside DepQBF, and each engine's time against the size of the board."""

import subprocess
import sys
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from benchmarks.measure import ROOT, Run, measure, ours, print_table

MODELS = ROOT / "benchmarks/models"


def spin(scratch: Path, side: int) -> Run:
    """Only the compiled search is timed, and its hash table is sized to the board."""
    subprocess.run(["spin", f"-DROWS={side}", f"-DCOLS={side}", "-a", MODELS / "tiling.pml"], cwd=scratch, check=True)
    subprocess.run(["gcc", "-O2", "-DSAFETY", "-DNOREDUCE", "-o", "pan", "pan.c"], cwd=scratch, check=True)
    return Run([scratch / "pan", f"-w{max((side**6 // 3).bit_length(), 16)}"], "errors: 0")


def depqbf(scratch: Path, side: int) -> Run:
    formula = scratch / "game.qdimacs"
    formula.write_bytes(subprocess.check_output([sys.executable, MODELS / "game_qbf.py", str(side), str(side)]))
    return Run(["depqbf", "--qdo", formula], "s cnf 1 ")


def engine(name: str) -> Callable[[Path, int], Run]:
    return lambda scratch, side: ours(f"--n {side} --m {side} --engine {name}")


def head_to_head(scratch: Path, repeats: int) -> None:
    def rows() -> Iterator[Sequence[object]]:
        for name, peer, side in ("exhaustive", spin, 20), ("minimax", depqbf, 3):
            we, they = measure(engine(name)(scratch, side), repeats), measure(peer(scratch, side), repeats)
            ratios = (
                [f"{they.seconds / we.seconds:.1f}", f"{we.megabytes / they.megabytes:.2f}"]
                if we and they
                else ["", ""]
            )
            yield f"{name}, {side}x{side}", we, peer.__name__, they, *ratios

    print_table(["Work", "Ours", "Peer", "Theirs", "Times as fast", "Share of their memory"], rows())


def reach(scratch: Path, plot: Path) -> None:
    from matplotlib.figure import Figure

    contenders = {
        "exhaustive": (engine("exhaustive"), [2, 4, 8, 12, 16, 20, 24, 28, 32, 36, 38, 40]),
        "SPIN": (spin, [2, 4, 8, 12, 16, 20, 23]),
        "minimax": (engine("minimax"), [2, 3, 5, 7, 10, 12, 14]),
        "DepQBF": (depqbf, [2, 3]),
        "sat, unrolled": (engine("sat --unroll"), [2, 3, 4, 5, 6, 7, 8]),
        "smt, unrolled": (engine("smt --unroll"), [2, 3, 4, 5, 6, 7, 8]),
        "sat, induction": (engine("sat"), [5, 12, 24, 36]),
        "smt, induction": (engine("smt"), [5, 12, 24, 36]),
    }
    figure = Figure(figsize=(7.5, 4.2), layout="constrained")
    axes = figure.subplots()

    def rows() -> Iterator[Sequence[object]]:
        for name, (prepare, sides) in contenders.items():
            points = {}
            for side in sides:
                if not (found := measure(prepare(scratch, side), 1)):
                    break
                points[side] = found
            times = [found.seconds for found in points.values()]
            axes.plot(list(points), times, "s--" if name[0].isupper() else "o-", markersize=4, label=name)
            yield name, "; ".join(f"{side}: {found.seconds:.1f}" for side, found in points.items()), points[max(points)]

    print_table(["Engine", "Side: seconds", "At the largest"], rows())
    axes.set(yscale="log", xlabel="N = M", ylabel="seconds, whole process", ylim=(0.003, 100))
    axes.grid(alpha=0.3)
    axes.legend(loc="lower right", ncols=2)
    figure.savefig(plot, metadata={"Date": None, "Creator": None})
