"""The proof by induction. Hints and inference only propose an invariant: the same obligations judge either."""

from dataclasses import replace

from game.advice import NextStep
from game.claims import Claim, Verdict
from game.errors import Undecided
from game.progress import Progress
from game.tiling.attack import Attack
from game.tiling.formats import MAX_SLOTS
from game.tiling.rules import Finding
from game.tiling.subtasks import CONTEST_SIDE
from proofs.checker.evidence import INVARIANT, Kind, Method
from proofs.inference.hints import from_hints, word_sizes
from proofs.obligations.induction import induction
from proofs.obligations.invariant import Invariant, dump_invariant, load_invariant
from semantics.source import Language
from verify.engines.discharge import PROVERS
from verify.engines.outcome import Outcome, Ruling, Task


def induct(task: Task, kind: Kind, progress: Progress) -> Outcome:
    if task.source.language is Language.CPP and task.claim.largest is None:
        return _as_far_as_it_goes(task, progress)
    # Inference prunes an invariant and puts it in words, so when that is asked for it goes first.
    hinted = None if task.shows_invariant else _with_hints(task, kind, progress)
    if hinted and hinted.verdict is Verdict.PROVED:
        return hinted
    outcome = _with_inference(task, kind, progress)
    if task.shows_invariant and outcome.verdict is not Verdict.PROVED:
        hinted = _with_hints(task, kind, progress)
        if hinted and hinted.verdict is Verdict.PROVED:
            return hinted
    if trouble := task.translation.hint_trouble or (hinted and hinted.detail):
        return replace(outcome, detail=f"{outcome.detail} (the hints do not fit: {trouble})")
    return outcome


def _as_far_as_it_goes(task: Task, progress: Progress) -> Outcome:
    from verify.engines.ceiling import ceiling

    def up_to(side: int) -> Task:
        return replace(task, claim=Claim(task.claim.subtask, up_to=side), keep_evidence=True)

    within = _with_inference(up_to(CONTEST_SIDE), Kind.SMT, progress)
    if not within.evidence:
        return within
    invariant = load_invariant(within.evidence.files[INVARIANT])
    most = ceiling(task.translation.require_machine(), invariant, task.claim)
    if _judge(up_to(most), Kind.SMT, invariant, None, "", progress).verdict is not Verdict.PROVED:
        most = CONTEST_SIDE
    beyond = _with_inference(replace(up_to(most + 1), keep_evidence=False), Kind.SMT, progress)
    detail = f"C++ integers and arrays end somewhere: it holds for N, M <= {most}, as `--up-to {most}` will show"
    return replace(
        within,
        verdict=Verdict.UNDECIDED,
        detail=detail,
        evidence=None,
        rulings=(),
        leads=beyond.leads,
        failure=beyond.failure,
        undefined=beyond.undefined,
        next_step=NextStep.BOUND_THE_CLAIM,
    )


def _with_hints(task: Task, kind: Kind, progress: Progress) -> Outcome | None:
    """Only where there is no loop, since hints say nothing of those."""
    machine, hints = task.translation.require_machine(), task.translation.hints
    if not hints or not machine.is_flat:
        return None

    try:
        for word_bits in word_sizes(task.claim) if kind is Kind.SAT else [None]:
            invariant = from_hints(machine, hints, task.claim, word_bits)
            outcome = _judge(task, kind, invariant, word_bits, "the hints", progress)
            failed = [each.name for each in outcome.rulings if not each.holds]
            if not failed or not all(name.startswith("state-fits") for name in failed):
                break
        return outcome
    except Undecided as obstacle:
        return Outcome.undecided(obstacle)


def _with_inference(task: Task, kind: Kind, progress: Progress) -> Outcome:
    from proofs.inference.inferring import NotFound, hinted, infer
    from proofs.inference.names import Names

    machine, hints = task.translation.require_machine(), task.translation.hints
    hints = None if task.shows_invariant and machine.is_flat else hints  # Short clauses read better than `is_free`.
    prunes = task.shows_invariant or task.keep_evidence
    names = Names(narrated(), task.source.language) if (narrated := task.translation.narrated) else None
    found = infer(machine, hinted(hints), task.claim, kind is Kind.SAT, prunes, progress, names)
    if isinstance(found, NotFound):
        leads = (found.lead,) if found.lead else ()
        if found.strays and found.lead and (finding := _undefined_behaviour(task, found.lead, progress)):
            detail = f"it has undefined behaviour: on {finding.n} x {finding.m} the sanitizers find: {finding}"
            leads = (Attack(finding.n, finding.m, finding.opening),)
            return Outcome(Verdict.UNDECIDED, detail, leads=leads, undefined=finding, next_step=NextStep.MEND_UNDEFINED)
        outcome = Outcome(
            Verdict.UNDECIDED, f"no invariant found: {found.reason}", leads=leads, next_step=found.next_step
        )
        if not (found.duty and found.obstacle):
            return outcome
        what, goal, line, *_ = found.obstacle
        ruling = Ruling(found.duty.name.partition(".")[0], goal, False)
        code = [f"  {f'line {line}':<8} {task.source.line(line)}"] if line else []
        failure = f"In this state, which no game need reach, {what}:", *code, *found.lines
        return replace(outcome, rulings=(ruling,), failure=failure)
    clauses = sum(map(len, found.invariant.clauses.values()))
    outcome = _judge(task, kind, found.invariant, found.word_bits, f"{clauses} inferred clauses", progress)
    is_shown = task.shows_invariant and outcome.verdict is Verdict.PROVED
    return replace(outcome, invariant=tuple(found.lines()) if is_shown else ())


def _undefined_behaviour(task: Task, lead: Attack, progress: Progress) -> Finding | None:
    from hosts.blame import sanitizer_finding
    from hosts.sampling import games_on

    n, m, _ = lead
    if task.source.language is not Language.CPP or n * m > MAX_SLOTS or not task.claim.holds_board(n, m):
        return None
    progress(None, f"to the sanitizers, on {n} x {m}")
    games = games_on(task.claim.subtask, lead)
    return sanitizer_finding(task.source, (each for each in games if task.claim.subtask.holds_game(*each)))


def _judge(
    task: Task, kind: Kind, invariant: Invariant, word_bits: int | None, origin: str, progress: Progress
) -> Outcome:
    obligations = induction(task.translation.require_machine(), invariant, task.claim, word_bits)
    try:
        outcome, _ = PROVERS[kind](obligations, Method(word_bits=word_bits), progress, task.keep_evidence)
    except Undecided as obstacle:
        outcome = Outcome.undecided(obstacle)
    if not outcome.evidence:
        return outcome
    evidence = outcome.evidence.with_file(INVARIANT, dump_invariant(invariant))
    words = f", on {word_bits}-bit words" if word_bits else ""
    return replace(outcome, detail=f"induction with {origin}{words}: {outcome.detail}", evidence=evidence)
