"""The Coq engine. Whatever finds the proof, the verdict is that of Coq's kernel."""

import json
from collections.abc import Mapping
from dataclasses import replace
from math import prod

from game.advice import NextStep
from game.claims import Claim, Verdict
from game.errors import Undecided
from game.progress import Progress
from proofs.checker.evidence import INVARIANT, Evidence, Kind
from proofs.coq.export import OBLIGATIONS, THEORY, probe_project, strategy_project
from proofs.coq.path import path_project
from proofs.coq.project import Project, Rejected, exposure_project
from proofs.coq.working import WORKING, Played, Working, dump_working
from proofs.obligations.duties import duties
from proofs.obligations.invariant import Invariant, load_invariant
from proofs.solvers.coq import Workshop, version, workshop
from semantics.machine.machine import Machine, Ordering, nested
from semantics.machine.terms import walk
from semantics.source import Source
from verify.engines.inductive import induct
from verify.engines.outcome import Outcome, Task
from verify.processes.cores import CORES

_MOST_POINTS = 50_000


def coq(task: Task, progress: Progress) -> Outcome:
    with workshop(CORES) as shop:
        shop.reuse(THEORY)
        return prove_in(shop, task, progress)


def prove_in(shop: Workshop, task: Task, progress: Progress) -> Outcome:
    shop.build_ahead(Project(OBLIGATIONS, {}))
    proposal = induct(replace(task, keep_evidence=True), Kind.SMT, progress)
    if proposal.verdict is not Verdict.PROVED:
        return proposal
    assert proposal.evidence
    stored = proposal.evidence.files[INVARIANT]
    machine, invariant = task.translation.require_machine(), load_invariant(stored)
    try:
        working = find_working(shop, machine, task.claim, invariant, _games(task), progress)
    except Rejected as reason:
        raise Undecided(str(reason), NextStep.DROP_COQ) from None
    project = strategy_project(machine, task.claim, invariant, working)
    outcome = _built(shop, project, "never_loses", {INVARIANT: stored, WORKING: dump_working(working)}, progress)
    detail = f"{outcome.detail}, with {len(working.lemmas):,} lemmas for {len(working.refutations)} obligations"
    return replace(proposal, detail=detail, evidence=outcome.evidence)


def exposure(progress: Progress) -> Outcome:
    with workshop(CORES) as shop:
        return _built(shop, exposure_project(), "exposure_theorem", {}, progress)


def shortcuts(source: Source, progress: Progress) -> Outcome:
    with workshop(CORES) as shop:
        return _built(shop, path_project(source), "shortcuts_are_right", {}, progress)


def _games(task: Task) -> list[Played]:
    from hosts.comparison import shared_games

    machine = task.translation.require_machine()
    shared = [] if _has_a_vast_box(machine) else shared_games(task.source, machine, task.claim)
    return [Played(each.n, each.m, each.blocks, each.moves) for each in shared]


def find_working(
    shop: Workshop, machine: Machine, claim: Claim, invariant: Invariant, games: list[Played], progress: Progress
) -> Working:
    from proofs.inference.coq_lemmas import LemmaFinder

    progress(None, "to stating the obligations in Coq")
    printed = "".join(shop.build(probe_project(machine, claim, invariant)))
    circuits = json.loads(printed[printed.index("[") : printed.rindex("]") + 1].replace(";", ","))
    finder, refutations = LemmaFinder(), []
    owed = duties(machine, claim, by_colours=invariant.by_colours)
    for done, (duty, circuit) in enumerate(zip(owed, circuits, strict=True)):
        progress(done / len(circuits) or None, f"to the lemmas for `{duty.name}`")
        try:
            refutations.append(finder.refutation(circuit))
        except Undecided as obstacle:
            raise Undecided(f"no proof for Coq was found of `{duty.name}`: {obstacle}", NextStep.DROP_COQ) from None
    return Working(list(finder.lemmas), refutations, games)


def _has_a_vast_box(machine: Machine) -> bool:
    """To play a game, Coq lists a whole box, even where the file's search would stop at once."""
    definitions = (each for routine in machine.routines for each in nested(routine.body))
    boxes = (each.box for each in definitions if isinstance(each, Ordering))
    return any(prod(max(abs(term.value) + 1 for term in walk(ends)) for ends in box) > _MOST_POINTS for box in boxes)


def _built(shop: Workshop, project: Project, theorem: str, data: Mapping[str, bytes], progress: Progress) -> Outcome:
    progress(None, f"to Coq's check of `{theorem}`")
    try:
        shop.prove(project)
    except Rejected as reason:
        raise Undecided(str(reason), NextStep.DROP_COQ) from None
    detail = f"Coq {version()} checks `{theorem}` from the rules up"
    return Outcome(Verdict.PROVED, detail, evidence=Evidence(Kind.COQ, project.files | dict(data)))
