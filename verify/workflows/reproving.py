"""For a certificate of another release: data from which its claim may be proved again, or a game that shows it false.

The checker judges each proposal. Nothing here runs the source.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import chain, takewhile

from game.claims import Claim
from game.errors import Undecided
from game.progress import silent
from game.tiling.attack import Attack
from game.tiling.rules import Block, Cell, Game, referee
from hosts.guessing import written_out
from hosts.vectorised import MachineAutomaton, TooWide
from proofs.checker.evidence import INVARIANT, LEMMAS, Evidence, Kind, Method
from proofs.coq.project import Rejected
from proofs.coq.working import WORKING, dump_working
from proofs.inference.hints import from_hints, word_sizes
from proofs.inference.inferring import Inferred, hinted, infer
from proofs.inference.prover import Clause
from proofs.inference.reachable import reachable_lemmas
from proofs.obligations.invariant import Invariant, dump_invariant, load_invariant
from proofs.obligations.lemmas import dump_lemmas
from proofs.obligations.unrolled import MAX_SLOTS
from proofs.solvers.coq import Workshop
from search.exhaustive.explore import TooManyStates, explore
from semantics.machine.compiled import NoMove, Runnable, Work
from semantics.machine.flat import flatten
from semantics.machine.machine import Machine
from semantics.machine.text import BadText
from semantics.translation import Translation
from verify.engines.coq import find_working

_SEARCHED_SLOTS, _SEARCHED_STATES = 12, 100_000
_STEPS = 10**6


def proposals(
    stored: Evidence, translation: Translation, claim: Claim, workshop: Callable[[], Workshop], leads: list[Attack]
) -> Iterator[Evidence]:
    """It adds to `leads` where inference fails."""
    kind, machine, board = stored.kind, translation.require_machine(), claim.board
    if stored.method.unrolled and translation.flat and board and board[0] * board[1] <= MAX_SLOTS:
        lemmas = reachable_lemmas(translation.flat, claim.subtask, *board)
        yield Evidence(kind, {LEMMAS: dump_lemmas(lemmas)}, stored.method)
        return
    for invariant, word_bits in _invariants(stored, translation, claim, leads):
        files = {INVARIANT: dump_invariant(invariant)}
        if kind is Kind.COQ:
            try:
                files[WORKING] = dump_working(find_working(workshop(), machine, claim, invariant, [], silent))
            except (Undecided, Rejected):
                continue
        yield Evidence(kind, files, Method(word_bits=word_bits))


def _invariants(
    stored: Evidence, translation: Translation, claim: Claim, leads: list[Attack]
) -> Iterator[tuple[Invariant, int | None]]:
    machine, hints = translation.require_machine(), translation.hints
    has_words = stored.kind is Kind.SAT and claim.largest is not None
    if hints and machine.is_flat:
        for word_bits in word_sizes(claim) if has_words else [None]:
            yield from_hints(machine, hints, claim, word_bits), word_bits
    earlier = _clauses_in(stored)
    for guesses in [earlier, hinted(hints)] if earlier else [hinted(hints)]:
        found = infer(machine, guesses, claim, has_words, False, silent)
        if isinstance(found, Inferred):
            yield found.invariant, found.word_bits
        elif found.lead:
            leads.append(found.lead)


def _clauses_in(stored: Evidence) -> list[Clause]:
    with suppress(BadText, Undecided):
        clauses = load_invariant(stored.files.get(INVARIANT, b"")).clauses
        return [Clause(point, (term,)) for point, terms in clauses.items() for term in terms]
    return []


def lost_game(machine: Machine, claim: Claim, leads: Sequence[Attack]) -> Game | None:
    runnable, subtask = Runnable(machine), claim.subtask
    # An exposed window turns black if the right block keeps coming.
    pressed = (
        Attack(n, m, (*opening, *[block] * (n * m - len(opening))))
        for n, m, opening in leads
        if opening
        for block in subtask.blocks
    )
    for n, m, opening in chain(_searched(machine, claim), pressed):
        blocks = subtask.complete(n, m, opening)
        is_claimed = claim.holds_board(n, m) and subtask.holds_game(n, m, blocks)
        if is_claimed and (game := _lost(runnable, n, m, blocks)):
            return game
    return None


def _searched(machine: Machine, claim: Claim) -> Iterator[Attack]:
    for n, m in takewhile(lambda board: claim.board or board[0] * board[1] <= _SEARCHED_SLOTS, claim.boards()):
        if n * m <= _SEARCHED_STATES and (flat := flatten(machine) or written_out(machine, n, m)):
            with suppress(TooManyStates, TooWide):
                found = explore(MachineAutomaton(flat), claim.subtask, n, m, silent, max_states=_SEARCHED_STATES)
                yield from filter(None, [found.attack])


def _lost(runnable: Runnable, n: int, m: int, blocks: Sequence[Block]) -> Game | None:
    """None unless the file must lose just so: the machine leaves the order of ties open, and does not follow all."""
    moves: list[Cell] = []
    works = [Work(_STEPS)]
    try:
        values = runnable.start(n, m, works[0])
        for block in blocks:
            works.append(Work(_STEPS))
            move, values = runnable.step(values, block, works[-1])
            moves.append(move)
    except NoMove as stop:
        is_known = stop.is_known
    else:
        is_known = True
    game = referee(n, m, blocks, moves)
    if not game.loss or any(each.ties for each in works[: game.loss.turn + 2]):
        return None
    return game if is_known or game.loss.turn < len(moves) else None
