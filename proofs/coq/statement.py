"""What a strategy's theorem says: its machine as Strategy.v, and the claim as Main.v. A referee reads these two."""

import re
from collections.abc import Sequence
from textwrap import dedent

from game.claims import Claim
from game.tiling.rules import BLOCKS, Block
from game.tiling.subtasks import Subtask
from proofs.coq.notation import ANY, ATOM, MACHINE, Printer, in_a_row, indented, listed, number
from semantics.machine.machine import Contents, Definition, Loop, M, Machine, N, Ordering, Routine, nested
from semantics.machine.terms import ZERO, Term, indices

_FIRST_NAME, _FIRST_SHARED = 100, 100_000
"""Lower numbers are those of N, M and the ghosts."""
_AXES = [axis.name for axis in indices(16)]

_STRATEGY = """\
(** Generated: the solution as the translator reads it. Machine.v says what each part means.

    A name gives the route to a value in the solution: [state_top_left] is [top.left] between calls, and [loop17_row] is
    [row] in the loop of line 17. [order9] is a search, filter or sort in line 9. *)

From Coq Require Import ZArith List.
From Charos Require Import Rules Machine.
Import ListNotations.
Open Scope Z_scope.

{names}

{routines}

Definition solution : machine := Machine init_routine {cases}.
"""

_MAIN = """\
(** Generated.
    {claim}

    Rules.v defines [is_game] and [wins], Strategy.v the [solution], and Machine.v what it means. The rest is proof. *)

From Coq Require Import ZArith List Lia.
From Charos Require Machine Strategy Proofs Games Loser.
From Charos Require Import Rules.
Import ListNotations.
Open Scope Z_scope.

Theorem never_loses : forall (luck : Machine.luck) (N M : Z) (blocks : list block),
  {premises}is_game {subtask} N M blocks ->
  wins (Machine.strategy_of Strategy.solution luck) N M blocks.
Proof.
  intros. apply Proofs.wins_what_is_covered; [assumption |].
  unfold is_game, Obligations.covers in *. cbn. intuition lia.
Qed.

Print Assumptions never_loses.
"""


class Names:
    """A Coq identifier for each of a machine's names. All begin as no word of ours or of Coq's does."""

    def __init__(self, machine: Machine) -> None:
        self.fixed = {name: name for name in [N.name, M.name, *_AXES]}
        self.identifiers: dict[str, str] = {}
        self.most_shared = self.most_axes = 0
        defined = [each.name for each in machine.state]
        for each in (each for routine in machine.routines for each in nested(routine.body)):
            own = [each.name] if isinstance(each, Loop) else []
            defined += own + [symbol.name for symbol in (each.variables if isinstance(each, Loop) else each.symbols)]
        taken = set[str]()
        for name in dict.fromkeys(defined):
            word = re.sub(r"[^A-Za-z0-9_]", "_", re.sub(r"\._\b", "", name))
            word = word if re.match(r"state_|loop\d|order\d", word) else f"named_{word}"
            while word in taken:
                word += "'"
            taken.add(word)
            self.identifiers[name] = word

    def __call__(self, name: str) -> str:
        if name in _AXES:
            self.most_axes = max(self.most_axes, _AXES.index(name) + 1)
        return self.fixed.get(name) or self.identifiers[name]

    def text(self, term: Term, loosest: int = ANY) -> str:
        printer = Printer(MACHINE, self, [term])
        self.most_shared = max(self.most_shared, len(printer.lets))
        text = printer.whole(term)
        if printer.lets:
            text = "\n" + indented("\n".join([*printer.lets, dedent(text).lstrip()]))
        if "\n" not in text:
            return printer.within(loosest, term)
        return text if loosest == ANY else f"({text})"

    def texts(self, terms: Sequence[Term]) -> str:
        return f"<< {', '.join(self.text(each, ANY - 1) for each in terms)} >>" if terms else "[]"

    def locals(self) -> list[str]:
        """The definitions that the texts so far need."""
        axes = [f"Definition {name} := Index {axis}." for axis, name in enumerate(_AXES[: self.most_axes])]
        return axes + [f"Definition t{k} := Name {_FIRST_SHARED + k}." for k in range(1, self.most_shared + 1)]


def strategy_text(machine: Machine) -> str:
    names = Names(machine)
    routines = [_routine("init_routine", machine, machine.init, names)]
    routines += [_routine(f"on_{case.name}", machine, case.routine, names) for case in machine.cases]
    cases = listed(f"({blocks_text(case.blocks)}, on_{case.name})" for case in machine.cases)
    definitions = [f"Definition {word} := Name {k}." for k, word in enumerate(names.identifiers.values(), _FIRST_NAME)]
    blocks = [f"Definition b{block} := {_block_text(block)}." for block in BLOCKS]
    head = "\n".join([*definitions, *names.locals(), "", *blocks])
    return _STRATEGY.format(names=head, routines="\n\n".join(routines), cases=cases)


def main_text(claim: Claim) -> str:
    premises = ""
    if claim.board:
        premises = "N = {:d} -> M = {:d} -> ".format(*claim.board)
    elif claim.up_to:
        premises = f"N <= {number(claim.up_to)} -> M <= {number(claim.up_to)} -> "
    return _MAIN.format(claim=claim, premises=premises, subtask=subtask_text(claim.subtask))


def subtask_text(subtask: Subtask) -> str:
    """Blocks are spelt out, so that the theorem can be read with Rules.v alone."""
    if subtask.number:
        return f"Subtask{subtask.number:d}"
    return "(OfBlocks " + listed(map(_block_text, subtask.blocks)).replace("\n", "\n  ") + ")"


def _block_text(block: Block) -> str:
    return "Block " + " ".join(("White", "Black")[tile] for tile in block)


def blocks_text(blocks: Sequence[Block]) -> str:
    return in_a_row(f"b{block}" for block in blocks)


def _routine(title: str, machine: Machine, routine: Routine, names: Names) -> str:
    fields = {
        "body": _body(routine.body, names),
        "raises": names.text(routine.raises),
        "strays": names.text(routine.strays),
        "move": "cell " + " ".join(names.text(each, ATOM) for each in routine.move or (ZERO, ZERO)),
        "state": _assignments(machine.state, routine.state, names),
    }
    return f"Definition {title} : routine := {_record(fields)}."


def _record(fields: dict[str, str]) -> str:
    return "{|\n" + ";\n".join(indented(f"{field} := {text}") for field, text in fields.items()) + "\n|}"


def _assignments(variables: Sequence[Term], values: Sequence[Contents], names: Names) -> str:
    return listed(f"{names(x.name)} <- {names.text(each.term)}" for x, each in zip(variables, values, strict=True))


def _body(body: Sequence[Definition], names: Names) -> str:
    parts = [_loop(each, names) if isinstance(each, Loop) else _ordering(each, names) for each in body]
    return "\n" + indented(" ;;\n".join(parts)) if parts else "Nothing"


def _ordering(ordering: Ordering, names: Names) -> str:
    length, *items, position = (names(symbol.name) for symbol in ordering.symbols)
    fields = {
        "defines": listed([length, position, *items]),
        "parameters": number(ordering.parameters),
        "box": listed(f"span {names.text(low, ATOM)} {names.text(high, ATOM)}" for low, high in ordering.box),
        "condition": names.text(ordering.condition),
        "key": names.texts(ordering.key),
    }
    return f"Order {_record(fields)}"


def _loop(loop: Loop, names: Names) -> str:
    parts = {
        "entered": names.text(loop.entered, ATOM),
        "first": _assignments(loop.variables, loop.first, names),
        "body": f"({_body(loop.body, names)})",
        "again": names.text(loop.again, ATOM),
        "next": _assignments(loop.variables, loop.next, names),
    }
    return "\n".join([f"Loop {names(loop.name)}", *(indented(f"(* {part} *) {text}") for part, text in parts.items())])
