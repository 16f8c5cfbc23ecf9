"""Undefined behaviour that the sanitizers have confirmed, as text and as JSON."""

from itertools import groupby
from typing import Any

from game.tiling.rules import Finding
from game.tiling.subtasks import Subtask

_MOST_RUNS_SHOWN = 24


def undefined_text(finding: Finding) -> str:
    what, line, n, m, opening = finding
    runs = [(block, len(list(run))) for block, run in groupby(opening)]
    blocks = " ".join(f"{block}" + f" ({count:,} times)" * (count > 1) for block, count in runs)
    shown = f"with the blocks {blocks}" if len(runs) <= _MOST_RUNS_SHOWN else "whose blocks --json gives"
    when = (
        f"at block {len(opening):,} of a game on {n} x {m}, {shown}"
        if opening
        else f"before the first block on {n} x {m}"
    )
    return f"Undefined behaviour{f' at line {line}' * bool(line)}: {what}.\nIt happens {when}."


def undefined_json(finding: Finding | None, subtask: Subtask) -> dict[str, Any] | None:
    if not finding:
        return None
    what, line, n, m, opening = finding
    return {"line": line, "what": what, "n": n, "m": m, "blocks": subtask.complete(n, m, opening)}
