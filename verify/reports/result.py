"""A result as text for people, and as JSON for programs."""

from decimal import Decimal
from typing import Any

from game.claims import Claim, Subject, Verdict
from game.text import printable
from semantics.source import Source
from verify.engines.outcome import Compared, Explored, Hunted, Outcome
from verify.reports.lost_game import LostGame
from verify.reports.undefined import undefined_json, undefined_text
from verify.telling.story import Teller
from verify.workflows.result import Result


def _lost_game(claim: Subject, result: Result, teller: Teller | None) -> LostGame | None:
    return LostGame(result.game, claim.subtask, teller) if result.game and isinstance(claim, Claim) else None


def _notes(source: Source | None, result: Result) -> list[str]:
    caveat = result.caveat and f"The judge may not build it: {result.caveat}."
    hint = source.macro_hint if source and result.verdict is not Verdict.PROVED else None
    return [each for each in (caveat, hint) if each]


def result_json(claim: Subject, source: Source | None, result: Result, teller: Teller | None) -> dict[str, Any]:
    wrong = (each.wrong_answer._asdict() for each in result.outcomes.values() if each.wrong_answer)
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
            | _figures(each)
            for name, each in result.outcomes.items()
        ],
        "counterexample": lost_game.json() if (lost_game := _lost_game(claim, result, teller)) else next(wrong, None),
        "undefined": undefined_json(result.undefined, claim.subtask) if isinstance(claim, Claim) else None,
        "notes": _notes(source, result),
        "next_step": result.next_step,
    }


def _figures(outcome: Outcome) -> dict[str, object]:
    match outcome.covered:
        case Explored(states, sequences):
            # Decimal, because `str` refuses an integer of thousands of digits.
            return {"states": states, "sequences": f"{Decimal(sequences):f}"}
        case Hunted(boards_searched, games):
            return {"boards_searched": boards_searched, "games": games}
        case Compared(boards):
            return {"boards": boards}
    parts: dict[str, object] = {"obligations": [each._asdict() for each in outcome.rulings]}
    parts |= {"invariant": list(outcome.invariant), "failure": list(outcome.failure)}
    return {name: part for name, part in parts.items() if part}


def result_text(claim: Subject, source: Source | None, result: Result, teller: Teller | None) -> str:
    lines = [f"Claim: {claim}"]
    if source:
        lines.append(f"Strategy: {printable(source.name)} (SHA-256 {source.sha256[:12]})")
    lines += ["", undefined_text(result.undefined), ""] if result.undefined else [""]
    for name, outcome in result.outcomes.items():
        seconds = f"{outcome.seconds:.2f} s" if outcome.verdict else ""
        start = f"  {name:<10}  {outcome.verdict or 'skipped':<9} {seconds:>8}  "
        lines.append(start + outcome.detail.replace("\n", "\n" + " " * len(start)))
    lines += _obligations(result)
    for paragraphs in zip(*((each.invariant, each.failure) for each in result.outcomes.values()), strict=True):
        lines += next((["", *each] for each in reversed(paragraphs) if each), [])
    if lost_game := _lost_game(claim, result, teller):
        lines += ["", lost_game.text()]
    lines += [line for note in _notes(source, result) for line in ("", note)]
    lines += ["", f"Verdict: {result.verdict}" + " (interrupted)" * result.interrupted]
    if result.next_step:
        lines.append(f"Next step: {result.next_step}")
    return "\n".join(lines)


def _obligations(result: Result) -> list[str]:
    """Each obligation once, as failed if it failed for any engine."""
    rulings = [ruling for outcome in result.outcomes.values() for ruling in outcome.rulings]
    meanings = {ruling.name: ruling.meaning for ruling in rulings}
    failed = {ruling.name for ruling in rulings if not ruling.holds}
    width = max(map(len, meanings), default=0)
    lines = [
        f"  {name:<{width}}  {'NOT SHOWN' if name in failed else 'shown'} that {text}"
        for name, text in meanings.items()
    ]
    return ["", "Obligations:", *lines] if lines else []
