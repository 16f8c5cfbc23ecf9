"""Decides whether a certificate shows what it says. It trusts nothing in the folder, and runs none of it.

Hashes only tie the files to the digest. The proof is that the formulas derived here, from the embedded source and the
claim, are the stored ones, and that the evidence for them checks. This module imports no solver and no search.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, Protocol

from game.claims import Claim, ExposureTheorem, PathClaim, Verdict
from game.errors import InputError, Undecided
from game.tiling.formats import parse_input, parse_moves
from game.tiling.rules import Block, Game, referee
from proofs.assemble import GAME_INPUT, GAME_MOVES, frame
from proofs.checker import folder, graph, lrat
from proofs.checker.manifest import SOURCE_FILES, Invalid, Manifest
from proofs.encode import smtlib
from proofs.encode.cnf import blast
from proofs.evidence import Kind, Method
from proofs.obligations import exposure
from proofs.obligations.induction import induction
from proofs.obligations.obligation import Obligation
from proofs.obligations.path import shortcuts
from proofs.obligations.unrolled import unrolled
from strategy.model.machine import Machine
from strategy.source import MAX_SOURCE_BYTES, Source
from strategy.translate.python.extraction import try_translate


class Runner(Protocol):
    """Runs the user's own copy of the source."""

    def game(self, n: int, m: int, blocks: list[Block]) -> Game: ...

    def graph(self, claim: Claim, n: int, m: int) -> bytes: ...

    def require_agreement(self, machine: Machine, claim: Claim) -> None: ...


@dataclass(frozen=True)
class Valid:
    manifest: Manifest
    digest: str
    source: Source | None
    checks: dict[Kind, str]
    """How each kind of evidence was checked."""


def check(
    path: Path, is_unsatisfiable: Callable[[str], bool], copy: Source | None = None, runner: Runner | None = None
) -> Valid:
    """Raises `Invalid`, or `Undecided` if the certificate cannot be judged."""
    manifest, files = folder.read(path)
    source = None
    if manifest.language:
        data = files.get(SOURCE_FILES[manifest.language])
        if data is None or len(data) > MAX_SOURCE_BYTES:
            raise Invalid("the source is missing, or over 1 MB")
        source = Source(SOURCE_FILES[manifest.language], data, manifest.language)
    if (source is None) != isinstance(manifest.subject, ExposureTheorem):
        raise Invalid("every claim but the exposure theorem is about a source")
    if copy and (source is None or (copy.data, copy.language) != (source.data, source.language)):
        raise Invalid(f"the certificate is not about {copy.name}")

    checker = _Checker(manifest, source, files, is_unsatisfiable, runner if copy else None)
    for name, data in frame(manifest, source).items():
        checker.expect(name, data, "the claim")
    checks = {}
    for entry in manifest.entries:
        if entry.kind:
            if manifest.verdict is not (Verdict.REFUTED if entry.kind is Kind.GAME else Verdict.PROVED):
                raise Invalid(f"{entry.kind} evidence cannot show that a claim is {manifest.verdict}")
            checks[entry.kind] = checker.evidence(entry.kind, entry.method)
    if not checks:
        raise Invalid("there is no evidence")
    if checker.unread:
        raise Invalid(f"{min(checker.unread)!a} is no part of the evidence")
    if checker.untied:
        raise Undecided(
            f"the evidence is sound, but only running the source can tie the two together ({checker.untied}): "
            "read it, and pass your own copy with --strategy FILE"
        )
    is_proof = manifest.verdict is Verdict.PROVED and isinstance(manifest.subject, Claim)
    if is_proof and checker.runner and isinstance(checker.machine, Machine):
        checker.runner.require_agreement(checker.machine, checker.claim)
    return Valid(manifest, folder.sha256(manifest.dump()), source, checks)


@dataclass
class _Checker:
    manifest: Manifest
    source: Source | None
    unread: dict[str, bytes]
    is_unsatisfiable: Callable[[str], bool]
    runner: Runner | None
    untied: str | None = None

    def take(self, name: str) -> bytes:
        if name not in self.unread:
            raise Invalid(f"{name} is missing")
        return self.unread.pop(name)

    def expect(self, name: str, derived: bytes, origin: str = "the source and the claim") -> None:
        if self.take(name) != derived:
            raise Invalid(f"{name} is not what follows from {origin}")

    @cached_property
    def machine(self) -> Machine | str:
        assert self.source
        try:
            return try_translate(self.source)
        except InputError as error:
            raise Invalid(str(error)) from None

    @property
    def claim(self) -> Claim:
        if not isinstance(self.manifest.subject, Claim):
            raise Invalid("this evidence is only for claims about a Tiling Game strategy")
        return self.manifest.subject

    def evidence(self, kind: Kind, method: Method) -> str:
        match kind:
            case Kind.SAT:
                return self.sat(self.obligations(method))
            case Kind.SMT:
                return self.smt(self.obligations(method))
            case Kind.GRAPH:
                return self.graphs()
            case Kind.GAME:
                return self.game()

    def obligations(self, method: Method) -> list[Obligation]:
        try:
            if isinstance(self.manifest.subject, ExposureTheorem):
                return exposure.steps()
            if isinstance(self.manifest.subject, PathClaim):
                assert self.source
                return shortcuts(self.source, self.manifest.subject)
            if isinstance(self.machine, str):
                raise Undecided(self.machine)
            if not method.unrolled:
                return induction(self.machine, self.claim, method.word_bits)
            if self.claim.board is None:
                raise Undecided("an unrolled game covers one board only")
            return [unrolled(self.machine, self.claim.subtask, *self.claim.board)]
        except (Undecided, InputError) as reason:
            raise Invalid(f"no formulas follow from the source and the claim: {reason}") from None

    def sat(self, obligations: list[Obligation]) -> str:
        steps = 0
        for obligation in obligations:
            try:
                formula = blast(obligation.violation)
                self.expect(f"sat/{obligation.name}.cnf", formula.dimacs())
                steps += lrat.check(formula.clauses, self.take(f"sat/{obligation.name}.lrat"))
            except (lrat.BadProof, Undecided) as error:
                raise Invalid(f"sat/{obligation.name}.lrat proves nothing: {error}") from None
        return f"CNF derived again and {steps:,} LRAT steps checked, with the standard library alone"

    def smt(self, obligations: list[Obligation]) -> str:
        scripts = {f"smt/{obligation.name}.smt2": smtlib.script(obligation) for obligation in obligations}
        for name, script in scripts.items():
            self.expect(name, script.encode())
        for name, script in scripts.items():
            if not self.is_unsatisfiable(script):
                raise Invalid(f"{name} is satisfiable")
        return "SMT-LIB derived again and solved again, which trusts the solver"

    def graphs(self) -> str:
        states = 0
        for n, m in self.claim.boards():
            name = f"graph/{graph.file_name(n, m)}"
            data = self.take(name)
            try:
                if n * m > len(data):
                    raise graph.BadGraph("it is too short for its board")
                states += graph.check(data, self.claim.subtask, n, m, self.player(n, m))
            except graph.BadGraph as error:
                raise Invalid(f"{name}: {error}") from None
        return f"every sequence followed through {states:,} states, {self.tie}"

    def player(self, n: int, m: int) -> tuple[graph.Player[Any], Any] | None:
        if not isinstance(self.machine, str):
            start = self.machine.first_state(n, m)
            if start is None:
                raise graph.BadGraph("`init` raises")
            return self.machine.player(n, m), start
        if self.runner:
            return graph.load(self.runner.graph(self.claim, n, m)), (0, 0)
        self.untied = self.machine
        return None

    def game(self) -> str:
        try:
            n, m, blocks = parse_input(self.take(f"game/{GAME_INPUT}").decode())
            moves = parse_moves(self.take(f"game/{GAME_MOVES}").decode(), len(blocks))
        except (InputError, UnicodeDecodeError) as error:
            raise Invalid(f"the game cannot be read: {error}") from None
        if not (self.claim.holds_board(n, m) and self.claim.subtask.holds_game(n, m, blocks)):
            raise Invalid("the game is not one of the claim's")
        stored = referee(n, m, blocks, moves)
        if stored.loss is None:
            raise Invalid("the game is not lost")
        if not isinstance(self.machine, str):
            own = referee(n, m, blocks, self.machine.moves(n, m, blocks[: stored.loss.turn + 1]))
        elif self.runner:
            own = self.runner.game(n, m, blocks)
        else:
            own, self.untied = stored, self.machine
        if own.loss is None or own.loss.turn != stored.loss.turn or list(own.moves[: len(moves)]) != moves:
            raise Invalid("the strategy does not play this game")
        return f"lost at block {stored.loss.turn + 1} on {n} x {m} before the referee, {self.tie}"

    @property
    def tie(self) -> str:
        return (
            "and compared with a run of your copy"
            if isinstance(self.machine, str)
            else "with the standard library alone"
        )
