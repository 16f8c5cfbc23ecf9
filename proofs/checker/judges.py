"""For each kind of evidence, the three things that a check may do with it.

`as_derived` ties it to the source and the claim, and checks it. It raises `Differs` if we derive something else.
`as_it_stands` checks it with no such tie, which shows only that the certificate is whole.
`anew` shows the verdict by the same kind of evidence, and takes at most a proposal from what is stored.

Each says what it did.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

from game.advice import NextStep
from game.claims import Claim, Verdict
from game.errors import InputError, Undecided
from game.tiling.formats import parse_input, parse_moves
from game.tiling.rules import Cause, Game, referee
from proofs.checker import graph, lrat, stored
from proofs.checker.evidence import GAME_INPUT, GAME_MOVES, Evidence, Kind
from proofs.checker.manifest import COMPILER, COQ, Invalid
from proofs.checker.origin import Differs, differs_on
from proofs.checker.reading import Reading, require_same
from proofs.checker.stored import file_of, invalid_on
from proofs.coq.project import Rejected
from proofs.encode import smtlib
from proofs.encode.cnf import Formula, blast
from proofs.obligations.obligation import Obligation
from semantics.source import Language

_CAUSES = {Cause.TIME: " by its time", Cause.MEMORY: " by its memory", Cause.CRASH: " by giving no move"}


@dataclass
class Judge(ABC):
    reading: Reading
    evidence: Evidence

    @property
    def is_tied(self) -> bool:
        """Whether `as_derived` and `anew` speak of the source. If not, they show nothing."""
        return self.reading.is_tied

    @abstractmethod
    def as_derived(self) -> str: ...

    @abstractmethod
    def as_it_stands(self) -> str: ...

    @abstractmethod
    def anew(self) -> str: ...


class _OfProofs(Judge):
    def _require_same(self, derived: dict[str, bytes]) -> None:
        data = self.reading.data_names(self.evidence)
        files = {name: each for name, each in self.evidence.files.items() if name not in data}
        require_same(files, derived, f"{self.evidence.kind}/", "the source and the claim")

    def _find_data(self, attempt: Callable[[Evidence], object]) -> None:
        """Raises `Differs` unless some proposal makes a proof. That one becomes the evidence."""
        reason = "nothing was proposed"
        for proposal in self._proposals():
            try:
                attempt(proposal)
            except Differs as failure:
                reason = str(failure)
            else:
                self.evidence = proposal
                return
        raise Differs(reason)

    def _proposals(self) -> Iterator[Evidence]:
        yield self.evidence
        reading = self.reading
        if isinstance(reading.subject, Claim) and reading.translation.machine:
            yield from reading.solvers.proposals(self.evidence, reading.translation, reading.subject)


class _Sat(_OfProofs):
    def as_derived(self) -> str:
        steps, derived, files = 0, dict[str, bytes](), self.evidence.files
        for obligation in self.reading.obligations(self.evidence):
            formula, cnf, proof = _as_cnf(obligation), f"{obligation.name}.cnf", f"{obligation.name}.lrat"
            derived |= {cnf: formula.dimacs(), proof: files.get(proof, b"")}
            if files.get(cnf) != derived[cnf]:
                break
            steps += stored.check_proof(self.evidence, obligation.name, formula.clauses)
        self._require_same(derived)
        return f"CNF derived again and {steps:,} LRAT steps checked, with the standard library alone"

    def as_it_stands(self) -> str:
        formulas = ((name, stored.read_clauses(self.evidence, name)) for name in stored.formula_names(self.evidence))
        return f"{sum(stored.check_proof(self.evidence, *each) for each in formulas):,} stored LRAT steps checked"

    def anew(self) -> str:
        def attempt(proposal: Evidence) -> None:
            for obligation in self.reading.obligations(proposal):
                proof = self.reading.solvers.lrat_proof(formula := _as_cnf(obligation))
                if proof is None:
                    raise Differs(f"`{obligation.kind}` fails")
                lrat.check(formula.clauses, proof)

        self._find_data(attempt)
        return "the claim proved again from the source, with checked LRAT proofs"


def _as_cnf(obligation: Obligation) -> Formula:
    with differs_on(Undecided, saying=f"`{obligation.name}` has no CNF"):
        return blast(obligation.violation)


class _Smt(_OfProofs):
    def as_derived(self) -> str:
        scripts = {each.name: smtlib.script(each) for each in self.reading.obligations(self.evidence)}
        self._require_same({f"{name}.smt2": script.encode() for name, script in scripts.items()})
        stored.solve_scripts(scripts, self.reading.solvers)
        return "SMT-LIB derived again and solved again, which trusts the solver"

    def as_it_stands(self) -> str:
        scripts = {name: stored.read_script(self.evidence, name) for name in stored.formula_names(self.evidence)}
        stored.solve_scripts(scripts, self.reading.solvers)
        return "stored SMT-LIB solved again"

    def anew(self) -> str:
        def attempt(proposal: Evidence) -> None:
            for obligation in self.reading.obligations(proposal):
                if not self.reading.solvers.is_unsatisfiable(smtlib.script(obligation)):
                    raise Differs(f"`{obligation.kind}` fails")

        self._find_data(attempt)
        return "the claim proved again from the source, which trusts the solver"


class _Coq(_OfProofs):
    """Coq is given our own files alone, since a `.v` file can redefine the statement or load code."""

    def as_derived(self) -> str:
        project, games = self.reading.coq_project(self.evidence)
        self._require_same(project.files)
        how = f"Coq files generated again, and their theorem checked by Coq {self._build(self.evidence)} with no axiom"
        if not ((runner := self.reading.runner) and games):
            return how
        # Another library may break a tie in another way, and the theorem covers that too.
        same = sum(runner.game(n, m, list(blocks)).moves == tuple(moves) for n, m, blocks, moves in games)
        return f"{how}; your copy plays {same} of their {len(games)} sample games alike"

    def as_it_stands(self) -> str:
        file_of(self.evidence, "Main.v")
        return "the stored Coq files neither compared nor built"

    def anew(self) -> str:
        self._find_data(self._build)
        version = self.reading.solvers.version(COQ)
        return f"the claim proved again from the source, as a theorem that Coq {version} checks with no axiom"

    def _build(self, evidence: Evidence) -> str:
        with differs_on(Rejected, saying="coq/ proves nothing", tool=COQ):
            return self.reading.solvers.build(self.reading.coq_project(evidence)[0])


class _OfPlay(Judge):
    """A flat machine plays here, and any other source only as the user's own copy."""

    @property
    def is_tied(self) -> bool:
        return bool(self.reading.flat or self.reading.runner)

    @property
    def _tie(self) -> str:
        return "with the standard library alone" if self.reading.flat else "and compared with a run of your copy"

    def _mismatch(self, what: str, is_our_limit: bool = False) -> Exception:
        if self.reading.flat and self.reading.is_as_stored:
            return Invalid(what)
        assert self.reading.source
        return Differs(what, COMPILER if self.reading.source.language is Language.CPP else None, is_our_limit)


class _Graphs(_OfPlay):
    def as_derived(self) -> str:
        try:
            states = self._walk(self._stored, self._source)
        except graph.BadGraph as error:
            raise self._mismatch(str(error)) from None
        return f"every sequence followed through {states:,} states, {self._tie}"

    def as_it_stands(self) -> str:
        with invalid_on(graph.BadGraph, saying="the stored graph fails"):
            return f"every sequence followed through {self._walk(self._stored, self._stored):,} stored states"

    def anew(self) -> str:
        with invalid_on(graph.BadGraph, saying="the strategy loses"):
            return f"the claim proved again, through {self._walk(self._source, self._source):,} states of the source"

    def _walk(self, *players: Callable[[int, int], graph.Started[Any]]) -> int:
        states, left = 0, set(self.evidence.files)
        for n, m in self.reading.claim.boards():
            name = graph.file_name(n, m)
            try:
                if n * m > len(file_of(self.evidence, name)):
                    raise graph.BadGraph("it is too short for its board")
                states += graph.check(self.reading.claim.subtask, n, m, *(each(n, m) for each in players))
            except graph.BadGraph as error:
                raise graph.BadGraph(f"graph/{name}: {error}") from None
            left.remove(name)
        if left:
            raise Invalid(f"'graph/{min(left)}' is no part of the evidence")
        return states

    def _stored(self, n: int, m: int) -> graph.Started[Any]:
        return graph.load(self.evidence.files[graph.file_name(n, m)])

    def _source(self, n: int, m: int) -> graph.Started[Any]:
        flat, runner = self.reading.flat, self.reading.runner
        if not flat:
            return graph.load(runner.graph(self.reading.claim, n, m)) if runner else self._stored(n, m)
        if (start := flat.first_state(n, m)) is None:
            raise graph.BadGraph("`init` raises")
        return flat.player(n, m), start


class _LostGame(_OfPlay):
    def as_derived(self) -> str:
        game = self._stored()
        assert game.loss
        own = self._played(game, game.loss.turn + 1)
        if not (own.loss and own.loss.turn == game.loss.turn and own.moves[: len(game.moves)] == game.moves):
            is_steady = own.moves == self._played(game, game.loss.turn + 1).moves
            raise self._mismatch("the strategy does not play this game", is_our_limit=not is_steady)
        return f"{self._its_own(own)} before the referee, {self._tie}"

    def as_it_stands(self) -> str:
        return f"the stored game {_lost(self._stored())}"

    def anew(self) -> str:
        """A file may lose in another way with another compiler, or with other junk in unset memory."""
        game, runner = self._stored(), self.reading.runner
        own = self._played(game, len(game.blocks))
        if not own.loss and runner:
            verdict, lost = runner.verdict(self.reading.claim)
            own = lost or own
            if verdict is Verdict.PROVED:
                raise Invalid("the strategy does not play this game, and is proved to win")
        if not own.loss:
            raise (
                Differs("the strategy wins the stored game")
                if runner
                else Invalid("the strategy does not play this game")
            )
        return f"the claim refuted again by a game of the source's own, {self._its_own(own)}"

    def _its_own(self, game: Game) -> str:
        """A proof is about moves, so no claim may be both proved, and refuted by the limits of a run."""
        runner = self.reading.runner
        is_by_a_limit = game.loss and game.loss.cause in (Cause.TIME, Cause.MEMORY)
        if is_by_a_limit and runner and runner.verdict(self.reading.claim)[0] is Verdict.PROVED:
            raise Undecided(f"the game is {_lost(game)}, but the moves of the source are proved right", NextStep.GRADE)
        return _lost(game)

    def _stored(self) -> Game:
        with invalid_on(InputError, UnicodeDecodeError, saying="the game cannot be read"):
            n, m, blocks = parse_input(file_of(self.evidence, GAME_INPUT).decode())
            moves = parse_moves(file_of(self.evidence, GAME_MOVES).decode(), len(blocks))
        claim = self.reading.claim
        if not (claim.holds_board(n, m) and claim.subtask.holds_game(n, m, blocks)):
            raise Invalid("the game is not one of the claim's")
        game = referee(n, m, blocks, moves)
        if game.loss is None:
            raise Invalid("the game is not lost")
        if len(game.moves) < len(moves):
            raise Invalid("the moves go on after the loss")
        return game

    def _played(self, game: Game, turns: int) -> Game:
        flat, runner, n, m = self.reading.flat, self.reading.runner, game.n, game.m
        if flat:
            return referee(n, m, game.blocks, flat.moves(n, m, game.blocks[:turns]))
        return runner.game(n, m, list(game.blocks)) if runner else game


def _lost(game: Game) -> str:
    assert game.loss
    return f"lost at block {game.loss.turn + 1} on {game.n} x {game.m}" + _CAUSES.get(game.loss.cause, "")


JUDGES: dict[Kind, type[Judge]] = {
    Kind.SAT: _Sat,
    Kind.SMT: _Smt,
    Kind.COQ: _Coq,
    Kind.GRAPH: _Graphs,
    Kind.GAME: _LostGame,
}
