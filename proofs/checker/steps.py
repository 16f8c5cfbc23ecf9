"""The three steps from a source to its evidence. Hashes play no part in them.

1. Source to machine: translating the embedded source gives the stored machine.
2. Machine and invariant to formulas: the stored formulas are the ones that follow from those and the claim.
3. Formulas to evidence: each is unsatisfiable.

In place of 2 and 3, Coq may check a theorem about the machine, or a graph or a game may be walked with it.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Protocol

from game.claims import Claim, ExposureTheorem, PathClaim
from game.errors import InputError, Undecided
from game.tiling.formats import parse_input, parse_moves
from game.tiling.rules import Block, Game, referee
from game.tiling.subtasks import CONTEST_SIDE, Subtask
from proofs.checker import graph, lrat
from proofs.checker.evidence import GAME_INPUT, GAME_MOVES, INVARIANT, LEMMAS, MACHINE, Kind, Method
from proofs.checker.manifest import Invalid, Manifest
from proofs.coq.export import strategy_project
from proofs.coq.path import path_project
from proofs.coq.project import Project, Rejected, exposure_project
from proofs.coq.working import WORKING, Played, load_working
from proofs.encode import smtlib
from proofs.encode.circuit import Clause
from proofs.encode.cnf import Formula, blast
from proofs.obligations import exposure
from proofs.obligations.induction import induction
from proofs.obligations.invariant import Invariant, load_invariant
from proofs.obligations.lemmas import Lemma, load_lemmas
from proofs.obligations.obligation import Obligation
from proofs.obligations.path import shortcuts
from proofs.obligations.unrolled import unrolled
from strategy.model.flat import FlatMachine, flatten
from strategy.model.machine import Machine
from strategy.model.machine_text import load_machine
from strategy.model.text import BadText
from strategy.source import Language, Source
from strategy.translate.front_ends import translate
from strategy.translate.translation import Translation


class Solvers(Protocol):
    def is_unsatisfiable(self, script: str) -> bool:
        """Believed."""

    def lrat_proof(self, formula: Formula) -> bytes | None:
        """Checked. None if the formula is satisfiable."""

    def build(self, project: Project) -> str:
        """Believed. It gives Coq's version, and raises `Rejected` unless the theorem is proved with no assumption."""

    def invariants(
        self, translation: Translation, claim: Claim, word_bits: int | None
    ) -> Iterator[tuple[Invariant, int | None]]:
        """Checked. Each comes with the width of its words, if a width is given."""

    def lemmas(self, machine: FlatMachine, subtask: Subtask, n: int, m: int) -> dict[int, Lemma]:
        """Checked."""


class Runner(Protocol):
    """Runs the user's own copy of the source."""

    @property
    def source(self) -> Source: ...

    def game(self, n: int, m: int, blocks: list[Block]) -> Game: ...

    def graph(self, claim: Claim, n: int, m: int) -> bytes: ...

    def require_agreement(self, machine: Machine, claim: Claim) -> None: ...


@contextmanager
def invalid_on(*errors: type[Exception], saying: str) -> Iterator[None]:
    try:
        yield
    except errors as error:
        raise Invalid(f"{saying}: {error}") from None


def as_cnf(obligation: Obligation) -> Formula:
    with invalid_on(Undecided, saying=f"`{obligation.name}` has no CNF"):
        return blast(obligation.violation)


@dataclass
class Steps:
    manifest: Manifest
    source: Source | None
    unread: dict[str, bytes]
    solvers: Solvers
    runner: Runner | None

    def take(self, name: str) -> bytes:
        if name not in self.unread:
            raise Invalid(f"{name} is missing")
        return self.unread.pop(name)

    def expect(self, name: str, derived: bytes, origin: str = "the source and the claim") -> None:
        if self.take(name) != derived:
            raise Invalid(f"{name} is not what follows from {origin}")

    @property
    def claim(self) -> Claim:
        if not isinstance(self.manifest.subject, Claim):
            raise Invalid("this evidence is only for claims about a Tiling Game strategy")
        return self.manifest.subject

    @property
    def can_translate(self) -> bool:
        """C++ goes to a compiler only as the user's own copy."""
        return bool(self.source and (self.source.language is Language.PYTHON or self.runner))

    @cached_property
    def translation(self) -> Translation:
        assert self.source
        if self.source.language is Language.CPP:
            runner = self.runner if MACHINE in self.manifest.files else None
            return translate(runner.source) if runner else Translation(refusal="it is C++")
        with invalid_on(InputError, saying="the source cannot be read"):
            return translate(self.source)

    @property
    def why_no_machine(self) -> str:
        return "the certificate holds no machine" if self.translation.machine else self.translation.refusal

    @cached_property
    def machine(self) -> Machine | None:
        """Step 1."""
        if not isinstance(self.manifest.subject, Claim):
            return None
        if MACHINE not in self.unread:
            return None
        with invalid_on(BadText, Undecided, saying=f"{MACHINE} cannot be read"):
            stored = load_machine(self.take(MACHINE))
        if self.runner and self.runner.source.language is Language.CPP:
            self.translation.require_machine()  # This machine may lack the compiler.
        if self.can_translate and stored != self.translation.machine:
            raise Invalid(f"{MACHINE} is not what follows from the source")
        return stored

    @cached_property
    def flat(self) -> FlatMachine | None:
        """Only such a machine is played here."""
        if self.machine and not (self.machine.is_flat and self.can_translate):
            raise Invalid("a machine with loops or lists can only have a proof by induction")
        return flatten(self.machine)

    def invariant(self, kind: Kind) -> Invariant:
        with invalid_on(BadText, Undecided, saying=f"{kind}/{INVARIANT} cannot be read"):
            return load_invariant(self.take(f"{kind}/{INVARIANT}"))

    def lemmas(self, kind: Kind) -> dict[int, Lemma]:
        with invalid_on(BadText, Undecided, saying=f"{kind}/{LEMMAS} cannot be read"):
            return load_lemmas(self.take(f"{kind}/{LEMMAS}"))

    def obligations(self, kind: Kind, method: Method) -> list[Obligation]:
        """Step 2, but for the encoding."""
        # Until it is tied to the source, a stored machine may be malformed in any way.
        errors = (Undecided, InputError) if self.can_translate or not self.source else (Exception,)
        with invalid_on(*errors, saying="no formulas follow from the source and the claim"):
            if isinstance(self.manifest.subject, ExposureTheorem):
                return exposure.steps()
            if isinstance(self.manifest.subject, PathClaim):
                assert self.source
                return shortcuts(self.source, self.manifest.subject)
            if not self.machine:
                raise Undecided(self.why_no_machine)
            if not method.unrolled:
                return induction(self.machine, self.invariant(kind), self.claim, method.word_bits)
            if self.claim.board is None or not self.flat:
                raise Undecided("an unrolled game covers one board only")
            return unrolled(self.flat, self.claim.subtask, *self.claim.board, self.lemmas(kind))

    def evidence(self, kind: Kind, method: Method) -> str:
        match kind:
            case Kind.SAT:
                return self.sat(method)
            case Kind.SMT:
                return self.smt(method)
            case Kind.COQ:
                return self.coq()
            case Kind.GRAPH:
                return self.graphs()
            case Kind.GAME:
                return self.game()

    def stored_proof(self, name: str, clauses: Sequence[Clause]) -> int:
        with invalid_on(lrat.BadProof, saying=f"sat/{name}.lrat proves nothing"):
            return lrat.check(clauses, self.take(f"sat/{name}.lrat"))

    def solve_stored(self, scripts: dict[str, str]) -> None:
        for name, script in scripts.items():
            if not self.solvers.is_unsatisfiable(script):
                raise Invalid(f"smt/{name}.smt2 is satisfiable")

    def sat(self, method: Method) -> str:
        steps = 0
        for obligation in self.obligations(Kind.SAT, method):
            formula = as_cnf(obligation)
            self.expect(f"sat/{obligation.name}.cnf", formula.dimacs())
            steps += self.stored_proof(obligation.name, formula.clauses)
        return f"CNF derived again and {steps:,} LRAT steps checked, with the standard library alone"

    def smt(self, method: Method) -> str:
        scripts = {each.name: smtlib.script(each) for each in self.obligations(Kind.SMT, method)}
        for name, script in scripts.items():
            self.expect(f"smt/{name}.smt2", script.encode())
        self.solve_stored(scripts)
        return "SMT-LIB derived again and solved again, which trusts the solver"

    def coq(self) -> str:
        """Coq is given our own copies alone, since a `.v` file can redefine the statement or load code."""
        project, games = self.coq_project()
        for name, data in project.files.items():
            self.expect(f"coq/{name}", data)
        with invalid_on(Rejected, saying="coq/ proves nothing"):
            version = self.solvers.build(project)
        how = f"Coq files generated again, and their theorem checked by Coq {version} with no axiom"
        if not (self.runner and games):
            return how
        # Another library may break a tie in another way, and the theorem covers that too.
        same = sum(self.runner.game(n, m, list(blocks)).moves == tuple(moves) for n, m, blocks, moves in games)
        return f"{how}; your copy plays {same} of their {len(games)} sample games alike"

    def coq_project(self) -> tuple[Project, list[Played]]:
        if isinstance(self.manifest.subject, ExposureTheorem):
            return exposure_project(), []
        if isinstance(self.manifest.subject, PathClaim):
            assert self.source
            with invalid_on(Undecided, InputError, saying="no theorem follows from the source"):
                return path_project(self.source), []
        if not self.machine:
            raise Invalid(f"no theorem follows from the source: {self.why_no_machine}")
        invariant, data = self.invariant(Kind.COQ), self.take(f"coq/{WORKING}")
        try:
            working = load_working(data)
            project = strategy_project(self.machine, self.claim, invariant, working)
        except (ValueError, LookupError, TypeError, AssertionError, RecursionError, Undecided) as error:
            raise Invalid(f"no Coq files follow from the stored data ({str(error)[:80]!a})") from None
        if not all(1 <= side <= CONTEST_SIDE for game in working.games for side in (game.n, game.m)):
            raise Invalid("a game in coq/Games.v has no board of the contest's")
        return project, working.games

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
        if self.flat:
            start = self.flat.first_state(n, m)
            if start is None:
                raise graph.BadGraph("`init` raises")
            return self.flat.player(n, m), start
        return (graph.load(self.runner.graph(self.claim, n, m)), (0, 0)) if self.runner else None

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
        if len(stored.moves) < len(moves):
            raise Invalid("the moves go on after the loss")
        if self.flat:
            own = referee(n, m, blocks, self.flat.moves(n, m, blocks[: stored.loss.turn + 1]))
        elif self.runner:
            own = self.runner.game(n, m, blocks)
        else:
            own = stored
        if not (own.loss and self.is_same_loss(own, stored)):
            raise Invalid("the strategy does not play this game")
        return f"lost at block {own.loss.turn + 1} on {n} x {m} before the referee, {self.tie}"

    def is_same_loss(self, own: Game, stored: Game) -> bool:
        assert own.loss and stored.loss
        return own.loss.turn == stored.loss.turn and own.moves[: len(stored.moves)] == stored.moves

    @property
    def tie(self) -> str:
        return "with the standard library alone" if self.machine else "and compared with a run of your copy"
