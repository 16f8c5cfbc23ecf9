"""The exhaustive and minimax engines, over every board of a claim."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from decimal import Decimal
from math import prod

from game.advice import NextStep
from game.claims import Verdict
from game.errors import Undecided
from game.progress import Progress, silent
from game.tiling.attack import Attack
from game.tiling.graph import Graph
from game.tiling.rules import Block, Board
from hosts.automaton import Automaton
from hosts.blame import LostOnlyWithUs, judged_game, sanitizer_finding
from hosts.guessing import MOST_SLOTS, written_out
from hosts.hosted import HostedAutomaton
from hosts.mailbox import MAX_RECORDS
from hosts.python.snapshot import is_tested_python
from hosts.rehearsal import failed_game
from hosts.sampling import UNSTEADY, Doubt, find_doubt, games_on, prints, what_was_not_tried
from hosts.setting import SHIFTED
from hosts.vectorised import MachineAutomaton, TooWide
from proofs.checker import graph
from proofs.checker.evidence import Evidence, Kind
from search.exhaustive.cores import Cores
from search.exhaustive.explore import explore
from search.minimax.audit import audit
from semantics.source import Language
from verify.engines.confirm import is_real, refuted, undefined_behaviour
from verify.engines.forecast import require_hope
from verify.engines.outcome import Explored, Outcome, Task
from verify.engines.reach import is_thin
from verify.processes.cores import CORES, on_all_cores
from verify.processes.fork import forked

REAL_CALL_SLOTS = 9
"""Up to here the exhaustive engine calls the real functions, so that a fault of the translator's shows."""
_GUESSES = 4
_REHEARSED_STATES = 300_000


@dataclass(frozen=True)
class _Searched:
    states: int
    attack: Attack | None
    graph: Graph | None = None
    doubt: Doubt | None = None
    excuse: Undecided | None = None
    """Why the attack may not win in a plain game."""
    is_translated: bool = False
    """Whether the machine shows that the state is all that its moves depend on."""
    is_run: bool = False


_Search = Callable[[Automaton, Board, Progress], _Searched]


def exhaustive(task: Task, progress: Progress) -> Outcome:
    subtask = task.claim.subtask
    room = graph.MAX_STATES if task.keep_evidence or task.keep_graph else 0
    is_run = False
    if task.search_seconds and is_thin(task.claim) and prod(task.claim.largest or ()) > MOST_SLOTS:
        require_hope(task, task.search_seconds)
        is_run = not task.translation.flat  # The widest boards cannot be written out, so little is gained on the rest.

    def search(automaton: Automaton, board: Board, report: Progress) -> _Searched:
        is_shared = CORES > 1 and task.claim.board is not None and isinstance(automaton, MachineAutomaton)
        cores = Cores(CORES, forked) if is_shared else None
        found = explore(automaton, subtask, *board, report, graph_states=room, cores=cores)
        return _Searched(found.states, found.attack, found.graph)

    states, sequences, searches = 0, 0, list[_Searched]()
    graphs: dict[Board, Graph] = {}
    # On a Python that we have not tested, real states may not merge, and the machine's always do.
    can_merge = task.source.language is Language.CPP or is_tested_python()
    for board, found in _each_board(task, search, REAL_CALL_SLOTS * can_merge, progress, is_run):
        states, sequences = states + found.states, sequences + subtask.sequences(*board)
        searches.append(replace(found, graph=None))
        if found.attack:
            return replace(refuted(task, found.attack, found.excuse), covered=Explored(states, 0))
        if found.graph and states <= room:
            graphs[board] = found.graph
    # Decimal, because `str` refuses an integer of thousands of digits.
    count = Decimal(sequences)
    words = f"{count:,}" if sequences < 10**20 else f"about {count:.2e}"
    outcome = _proof_unless_doubted(task, searches, f"{words} sequence{'s' * (sequences > 1)} in {states:,} states")
    if outcome.verdict is Verdict.PROVED and states <= room:
        files = {graph.file_name(*board): graph.dump(each) for board, each in graphs.items()}
        outcome = replace(outcome, evidence=Evidence(Kind.GRAPH, files), graph=graphs[board])
    return replace(outcome, covered=Explored(states, sequences))


def minimax(task: Task, progress: Progress) -> Outcome:
    def search(automaton: Automaton, board: Board, report: Progress) -> _Searched:
        found = audit(automaton, task.claim.subtask, *board, report)
        return _Searched(found.positions, found.attack)

    searches = []
    for _, found in _each_board(task, search, 0, progress):
        if found.attack:
            return refuted(task, found.attack, found.excuse)
        searches.append(found)
    positions = sum(each.states for each in searches)
    return _proof_unless_doubted(task, searches, f"every move keeps a won position; {positions:,} positions")


def _each_board(
    task: Task, search: _Search, real_call_slots: int, progress: Progress, is_run: bool = False
) -> Iterator[tuple[Board, _Searched]]:
    """With `is_run`, the machine is written out only for the small boards, on which the file is run as well."""

    def on_board(board: Board, report: Progress = silent) -> _Searched:
        flat, is_small = task.translation.flat, board[0] * board[1] <= real_call_slots
        found = None if (flat if is_small else is_run) else _on_machine(task, search, board, report)
        if found and not found.doubt and (found.attack or not is_small):
            return found
        with HostedAutomaton(task.source, limits=task.limits) as hosted:
            real = replace(
                search(hosted, board, report),
                doubt=Doubt(hosted.doubt) if hosted.doubt else None,
                excuse=hosted.overflow,
                is_run=True,
            )
        if found and found.doubt:
            return replace(real, doubt=found.doubt)
        if flat or (found and not real.attack):
            return replace(real, doubt=None, is_translated=True)
        if task.source.language is Language.CPP and not real.attack and not real.doubt:
            return _in_other_settings(task, real, board, report)
        return real

    if task.claim.board:
        yield task.claim.board, on_board(task.claim.board, progress)
        return
    assert task.claim.largest
    most = task.claim.largest[0] * task.claim.largest[1]
    for (n, m), found in on_all_cores(on_board, task.claim.boards()):
        progress(n * m / most, f"through the boards up to {n} x {m}")
        yield (n, m), found


def _on_machine(task: Task, search: _Search, board: Board, progress: Progress) -> _Searched | None:
    """None if only the real file can be searched."""
    machine, flat = task.translation.machine, task.translation.flat
    missed: list[Sequence[Block]] = []
    with suppress(TooWide):
        while len(missed) < _GUESSES and (arrays := flat or (machine and written_out(machine, *board, missed))):
            found = replace(search(MachineAutomaton(arrays), board, progress), is_translated=True)
            if flat or not found.attack or is_real(task, found.attack):
                return found
            if finding := undefined_behaviour(task, found.attack):
                seen = sanitizer_finding(task.source, games_on(task.claim.subtask, found.attack))
                return _Searched(
                    0, None, doubt=Doubt(f"it has undefined behaviour: {finding}", NextStep.MEND_UNDEFINED, seen)
                )
            if (game := task.claim.subtask.complete(*found.attack)) in missed:
                break
            missed.append(game)
    return None


def _in_other_settings(task: Task, real: _Searched, board: Board, progress: Progress) -> _Searched:
    """For C++ that no translation has shown free of undefined behaviour."""
    with HostedAutomaton(task.source, SHIFTED[0]) as other:
        found = explore(other, task.claim.subtask, *board, progress, graph_states=_REHEARSED_STATES)
    if found.attack:
        attack, reason = found.attack, "it loses with other addresses, or junk in memory that it never set"
    elif found.graph is None or board[0] * board[1] > MAX_RECORDS:
        return replace(
            real, doubt=Doubt("it has too many moves to try each under the sanitizers", NextStep.SHRINK_BOARD)
        )
    elif failed := failed_game(task.source, *board, found.graph, progress):
        with suppress(LostOnlyWithUs):
            if judged_game(task.source, *failed).loss:
                return replace(real, attack=failed, excuse=Undecided(UNSTEADY, NextStep.SET_VARIABLES))
        attack, reason = failed, UNSTEADY
    else:
        return real
    finding = sanitizer_finding(task.source, [attack])
    return replace(real, doubt=Doubt.of(finding) if finding else Doubt(reason, NextStep.SET_VARIABLES))


def _proof_unless_doubted(task: Task, searches: Sequence[_Searched], detail: str) -> Outcome:
    """A search that met no loss is a proof only if the solution's state is all that its moves depend on."""
    is_run = all(each.is_run for each in searches)
    if all(each.is_translated for each in searches):
        return Outcome(Verdict.PROVED, detail, is_by_running=is_run)
    if doubt := next(filter(None, (each.doubt for each in searches)), None) or find_doubt(task.source, task.claim):
        detail = f"no loss for one fixed seed ({detail}), but that is no proof: {doubt.reason}"
        return Outcome(Verdict.UNDECIDED, detail, undefined=doubt.finding, next_step=doubt.next_step)
    is_heard = not task.translation.machine and prints(task.source, task.claim)  # A translation knows the line.
    remark = "; but it writes to standard output, which fails at the contest" * is_heard
    return Outcome(Verdict.PROVED, detail + what_was_not_tried(task.source) + remark, is_by_running=is_run)
