"""Hands a loop that counts, or `for (item : container)`, to the executor."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial

from semantics.cpp.kinds import BIT, MAPS, ORDERED
from semantics.cpp.operands import Operand, value_of
from semantics.cpp.pointers import Pointer, step_of
from semantics.cpp.shapes import element_of
from semantics.cpp.tree import Node, Type, Variable
from semantics.cpp.variables import cell_of
from semantics.execution.counting import Rounds, count_through
from semantics.execution.loops import Locals, traverse
from semantics.execution.memory import at, new, read
from semantics.execution.run import BranchEnded, Run
from semantics.execution.store import Place, may_overlap
from semantics.execution.trials import NeedsALoop
from semantics.execution.values import Value
from semantics.library import maps, sequences
from semantics.machine.terms import FALSE, ZERO, Term, as_integer, lift

Action = Callable[[], Value]


def count(
    run: Run,
    counter: Value,
    amount: Callable[[], Term],
    holds: Callable[[], Term],
    leave: Action,
    body_and_step: Action,
    loop: Node,
    type_: Type,
    sign: str,
    body: Node,
) -> Term:
    """Whether all its rounds have been run."""
    step, undo = ZERO, run.checkpoint()
    with suppress(BranchEnded):
        step = as_integer(run.term(amount()))
    undo()
    if step.op != "const" or step is ZERO or not isinstance(counter, Place) or counter.route:
        return FALSE
    key, has_flag, values = (
        (loop, *run.now.context.calls),
        loop.parts[0].value == "&&",
        range(type_.low, type_.high + 1),
    )
    stride = step.value if sign == "+" else -step.value
    rounds = Rounds(key, has_flag, counter, values, stride, holds, leave, body_and_step)
    return lift(count_through(run, rounds, _locals(run, body)))


def _locals(run: Run, body: Node) -> Locals:
    """The counters of inner loops are set before they are used. So may be whatever is assigned or passed on."""

    def cells(nodes: Iterator[Node]) -> tuple[Place, ...]:
        variables = (each.value for each in nodes if each.kind == "variable" and each.value.type.kind != "reference")
        found = (cell_of(run, each) for each in variables)
        return tuple(each for each in found if each and not isinstance(run.now.store[each.scope], Place))

    starts = (each.parts[0].parts for each in body.nested() if each.kind == "block" and each.value == "for")
    counters = (x.parts[0] for start in starts for x in start if x.kind == "assign" and not x.value)
    changed = (part for each in body.nested() if each.kind in ("assign", "call", "library") for part in each.parts)
    return Locals(cells(counters), cells(changed))


def for_each(
    run: Run,
    container: Value,
    one_round: Callable[[Operand], object],
    type_: Type,
    item: Variable,
    body: Node,
    returns_places: bool,
) -> None:
    is_kept = item.type.kind == "reference" and _may_keep_a_place(body, returns_places)
    needs_places = is_kept or item.type.referent.kind == BIT
    through = _through_set if type_.kind in ORDERED else partial(_through_list, needs_places=needs_places)
    at(run, container, partial(through, run, type_, item.type, one_round, _locals(run, body)))


def _may_keep_a_place(body: Node, returns_places: bool) -> bool:
    """Wrongly saying no is safe, since the place of a copy dangles after its round."""

    def keeps(node: Node) -> bool:
        if node.kind == "declare" and node.value.initial:
            return _may_keep_a_place(node.value.initial, returns_places)
        return node.kind == "address" or (node.kind == "return" and returns_places)

    return any(map(keeps, body.nested()))


def _through_list(
    run: Run,
    type_: Type,
    wanted: Type,
    body: Callable[[Operand], object],
    variables: Locals,
    container: Place,
    needs_places: bool,
) -> None:
    def visit(item: Value) -> None:
        if not isinstance(item, Place):
            _with_copy(run, container, wanted, new(run, "item", item), item_type, body)
        elif wanted.referent.kind == BIT:
            body(Operand(Pointer(1, item), wanted.referent))
        else:
            operand, is_bit = Operand(item, item_type, True), type_.kind == "std::vector" and item_type.kind == "bool"
            body(Operand(value_of(run, operand), item_type) if is_bit else operand)

    # A sorted list is best gone through by its ordering's own points, which have no place.
    step, item_type = step_of(type_), element_of(type_)
    walk = sequences.walk_through(run, container, partial(container.item, step=step))
    traverse(run, walk._replace(stream=None) if needs_places else walk, visit, variables)


def _with_copy(
    run: Run, container: Place, wanted: Type, copy: Place, type_: Type, body: Callable[[Operand], object]
) -> None:
    """A copy will do for a reference only if neither is written."""
    known = len(run.now.accesses)
    try:
        body(Operand(copy, type_, True))
    finally:
        writes = [each.site for each in run.now.accesses[known:] if each.is_write]
        if wanted.kind == "reference" and any(may_overlap(x, one.site) for x in writes for one in (copy, container)):
            raise NeedsALoop


def _through_set(
    run: Run, type_: Type, wanted: Type, body: Callable[[Operand], object], variables: Locals, container: Place
) -> None:
    def visit(place: Place) -> None:
        read(run, container)  # So that a round which adds to it is not put off
        if type_.kind not in MAPS:
            body(Operand(place.field("first"), type_.element, True))
        else:  # A pair of any other type is a copy.
            body(Operand(place, pair, True) if pair.is_entry else Operand(read(run, place), pair))

    pair = wanted.referent
    if type_.kind in MAPS and (pair.kind, pair.arguments) != ("std::pair", type_.arguments[:2]):
        run.refuse("going through a map in this way", "write `for (auto& [key, value] : map)`")
    traverse(run, maps.walk_through(run, container, maps.Order.BY_KEY), lambda item: at(run, item, visit), variables)
