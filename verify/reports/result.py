"""A result as text for people, and as JSON for programs."""

from typing import Any

from game.claims import Claim, Subject, Verdict
from strategy.source import Source
from verify.reports.lost_game import LostGame
from verify.workflows.proving import Result

EXIT_CODES = {Verdict.PROVED: 0, Verdict.REFUTED: 1, Verdict.UNDECIDED: 3}


def _lost_game(claim: Subject, result: Result) -> LostGame | None:
    return LostGame(result.game, claim.subtask) if result.game and isinstance(claim, Claim) else None


def result_json(claim: Subject, source: Source | None, result: Result) -> dict[str, Any]:
    mistakes = (
        {"board": each.mistake[0], "reason": each.mistake[1]} for each in result.outcomes.values() if each.mistake
    )
    return {
        "verdict": result.verdict,
        "claim": str(claim),
        "strategy": source and {"file": source.name, "sha256": source.sha256},
        "engines": [
            {
                "name": name,
                "verdict": each.verdict or "skipped",
                "seconds": round(each.seconds, 3),
                "detail": each.detail,
            }
            | each.facts
            for name, each in result.outcomes.items()
        ],
        "counterexample": lost_game.json() if (lost_game := _lost_game(claim, result)) else next(mistakes, None),
    }


def result_text(claim: Subject, source: Source | None, result: Result) -> str:
    lines = [f"Claim: {claim}"]
    if source:
        lines.append(f"Strategy: {source.name} (SHA-256 {source.sha256[:12]})")
    lines.append("")
    for name, outcome in result.outcomes.items():
        seconds = f"{outcome.seconds:.2f} s" if outcome.verdict else ""
        lines.append(f"  {name:<10}  {outcome.verdict or 'skipped':<9} {seconds:>8}  {outcome.detail}")
    lines += _obligations(result)
    if lost_game := _lost_game(claim, result):
        lines += ["", lost_game.text()]
    return "\n".join([*lines, "", f"Verdict: {result.verdict}" + " (interrupted)" * result.interrupted])


def _obligations(result: Result) -> list[str]:
    """Each obligation once, as failed if it failed for any engine."""
    rows: dict[str, tuple[bool, str]] = {}
    for outcome in result.outcomes.values():
        listed: Any = outcome.facts.get("obligations", [])
        for each in listed:
            rows[each["name"]] = each["holds"] and rows.get(each["name"], (True,))[0], each["meaning"]
    width = max(map(len, rows), default=0)
    lines = [
        f"  {'holds' if holds else 'FAILS'}  {name:<{width}}  {meaning}" for name, (holds, meaning) in rows.items()
    ]
    return ["", "Obligations:", *lines] if lines else []
