"""A result as text for people, and as JSON for programs."""

from typing import Any

from game.claims import Verdict
from game.formats import format_input
from game.rules import Game
from strategy.source import Source
from verify.pictures import terminal
from verify.pictures.scene import scene_of
from verify.run import Result

EXIT_CODES = {Verdict.PROVED: 0, Verdict.REFUTED: 1, Verdict.UNDECIDED: 3}

_LONGEST_INPUT_SHOWN = 400


def game_json(game: Game | None) -> dict[str, Any] | None:
    if game is None or game.loss is None:
        return None
    return {"n": game.n, "m": game.m, "blocks": game.blocks, "moves": game.moves, "reason": game.loss.reason}


def result_json(claim: object, source: Source | None, result: Result) -> dict[str, Any]:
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
        "counterexample": game_json(result.game) or next(mistakes, None),
    }


def game_text(game: Game) -> str:
    assert game.loss
    lines = [f"Lost on {game.n} x {game.m}: {game.loss.reason}.", "", terminal.draw(scene_of(game)), ""]
    if len(game.blocks) > _LONGEST_INPUT_SHOWN:
        return "\n".join([*lines, f"The input has {len(game.blocks):,} blocks: get it with --out DIR or --json."])
    return "\n".join([*lines, "The input, for the sample grader:", format_input(game.n, game.m, game.blocks).rstrip()])


def result_text(claim: object, source: Source | None, result: Result) -> str:
    lines = [f"Claim: {claim}"]
    if source:
        lines.append(f"Strategy: {source.name} (SHA-256 {source.sha256[:12]})")
    lines.append("")
    for name, outcome in result.outcomes.items():
        seconds = f"{outcome.seconds:.2f} s" if outcome.verdict else ""
        lines.append(f"  {name:<10}  {outcome.verdict or 'skipped':<9} {seconds:>8}  {outcome.detail}")
    lines += _obligations(result)
    if result.game:
        lines += ["", game_text(result.game)]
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
