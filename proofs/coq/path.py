"""The generated part of the Path Game's Coq project: the helpers in Gallina, and the theorem about them.

Only translated terms reach Coq. Every name in the output is written here, so a source contributes nothing but
integers and the shape of its arithmetic.
"""

from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple

from game.advice import NextStep
from game.errors import Undecided
from proofs.coq.notation import ANY, ATOM, GALLINA, Printer, indented
from proofs.coq.project import MAIN, Project
from semantics.machine.terms import FALSE, Term, as_boolean, integer, symbols
from semantics.python.extraction import translate_functions
from semantics.source import Source

_THEORY = (
    "PathRules",
    "PathShortcuts",
    "PathColumns",
    "PathCells",
    "PathInduction",
    "PathExamples",
    "PathBalance",
    "PathConditions",
    "PathFolds",
)
"""The hand-written files, each after those that it imports."""


class _Helper(NamedTuple):
    name: str
    parameters: str
    result: Literal["Z", "bool", "cell"]


_HELPERS = (
    _Helper("gap_parity", "row column next_row next_column", "Z"),
    _Helper("xor_is_zero", "width first last parity", "bool"),
    _Helper("white_is_lost", "width", "bool"),
    _Helper("white_move", "width", "cell"),
    _Helper("wins_in_a_gap", "width first last parity", "bool"),
    _Helper("gap_move", "row column", "cell"),
    _Helper("margin_move", "width first_row first last_row last parity", "cell"),
    _Helper("peeled_is_lost", "width first last count ends_differ", "bool"),
    _Helper("peeled_white_is_lost", "width", "bool"),
)

_HELPERS_HEADER = """\
(** Generated: the source's helpers, as the translator reads them. [None] stands for an exception. *)

From Coq Require Import ZArith Bool.
From Charos Require Import PathRules PathShortcuts.
Open Scope Z_scope.
"""

_MAIN = """\
(** Generated: the Path Game's shortcuts, folded from the source's helpers, are right for every width. *)

From Coq Require Import ZArith.
From Charos Require Import PathRules PathShortcuts PathConditions PathFolds Helpers.
Open Scope Z_scope.

Lemma translated_meets_conditions : conditions translated.
Proof.
  split; cbn [translated {projections}].
{checks}
Qed.

Theorem shortcuts_are_right : forall (W : Z) (b : colouring), 1 <= W -> has_path W b ->
  let cells := black_cells W b in
  (exists xor, grundy translated W cells = Some xor /\\
     (xor <> 0 <-> won W b) /\\ (xor = 0 <-> lost W b)) /\\
  (exists wins, wins_by_peeling translated W cells = Some wins /\\
     (wins = true <-> won W b) /\\ (wins = false <-> lost W b)) /\\
  (lost W b -> winning_move translated W cells = Some None) /\\
  (won W b -> exists x, winning_move translated W cells = Some (Some x) /\\ legal W b x /\\ lost W (blacken x b)).
Proof.
  intros W b HW Hpath. pose proof translated_meets_conditions as Hconditions. split; [| split].
  - now apply grundy_is_right.
  - now apply peeling_is_right.
  - now apply winning_move_is_right.
Qed.

Print Assumptions shortcuts_are_right.
"""

_CONDITIONS = (
    "gap_parity",
    "xor_is_zero",
    "white_is_lost",
    "white_move",
    "gap_move",
    "wins_in_a_gap, margin_move",
    "peeled_is_lost",
    "peeled_white_is_lost",
)
"""The helpers in each field of `conditions`. With a line for each, a failure points at the helper."""


def path_project(source: Source) -> Project:
    """Raises `Undecided` if a helper cannot be translated."""
    translated = translate_functions(source)
    definitions = [_definition(helper, translated) for helper in _HELPERS]
    fields = ";\n".join(f"  PathShortcuts.{helper.name} := {helper.name}" for helper in _HELPERS)
    record = f"Definition translated : helpers := {{|\n{fields}\n|}}.\n"
    main = _MAIN.format(
        projections=" ".join(f"PathShortcuts.{helper.name}" for helper in _HELPERS),
        checks="\n".join(f"  - unfold {names}; check_condition." for names in _CONDITIONS),
    )
    return Project(_THEORY, {"Helpers.v": "\n".join([_HELPERS_HEADER, *definitions, record]), MAIN: main})


def _definition(helper: _Helper, translated: Callable[[str, Sequence[Term], int], tuple[list[Term], Term]]) -> str:
    parameters = [integer(name) for name in helper.parameters.split()]
    results, raises = translated(helper.name, parameters, 2 if helper.result == "cell" else 1)
    if helper.result == "bool":
        results = [as_boolean(results[0])]
    if not set(symbols([raises, *results])) <= set(parameters):
        raise Undecided("a helper depends on more than its arguments", NextStep.DROP_COQ)

    printer = Printer(GALLINA, str, [raises, *results])
    lines = list(printer.lets)
    if raises is not FALSE:
        lines.append(f"if {printer.within(ANY - 1, raises)} then None else")
    if helper.result == "cell":
        row, column = (printer.within(ATOM, result) for result in results)
        lines += [f"Some (Cell {row}", f"           {column})."]
    else:
        lines.append(f"Some {printer.within(ATOM, results[0])}.")
    heading = f"Definition {helper.name} ({helper.parameters} : Z) : option {helper.result} :="
    return "\n".join([heading, *map(indented, lines)]) + "\n"
