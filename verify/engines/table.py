"""The engines that can prove a strategy. A new one needs its module, and a row here."""

from __future__ import annotations

from collections.abc import Callable
from importlib import import_module
from typing import TYPE_CHECKING, NamedTuple

from verify.engines import reach

if TYPE_CHECKING:  # `--help` reads this table, and must not wait for the rest.
    from game.progress import Progress
    from verify.engines.outcome import Outcome, Task


class Engine(NamedTuple):
    name: str
    module: str
    """It has a function of that name. Only the engine's own job imports it, and with it a solver or numpy."""
    require: Callable[[Task], None]
    """Raises `Undecided` if the engine cannot run at all."""
    suits: Callable[[Task], bool]
    """Whether it is quick enough to run by default."""
    may_finish: Callable[[Task], bool] = lambda task: False
    """Whether it is worth running all the same, until an induction succeeds."""
    gives_leads: bool = False
    """Whether, when it fails, it may name boards on which to look for a lost game."""

    def run(self, task: Task, progress: Progress) -> Outcome:
        outcome: Outcome = getattr(import_module(f"verify.engines.{self.module}"), self.name)(task, progress)
        return outcome


_ROWS = [
    EXHAUSTIVE := Engine(
        "exhaustive", "explicit", reach.require_searchable, reach.suits_exhaustive, reach.may_finish_exhaustive
    ),
    MINIMAX := Engine("minimax", "explicit", reach.require_searchable, reach.suits_minimax, reach.may_finish_minimax),
    SAT := Engine("sat", "symbolic", reach.require_bounded_formulas, reach.suits_sat, gives_leads=True),
    SMT := Engine("smt", "symbolic", reach.require_formulas, reach.suits_smt, gives_leads=True),
]
ENGINES = {engine.name: engine for engine in _ROWS}
"""Those that need nothing installed, and may run by default."""

COQ = Engine("coq", "coq", reach.require_formulas, lambda task: False, gives_leads=True)
ALL_ENGINES = ENGINES | {COQ.name: COQ}
