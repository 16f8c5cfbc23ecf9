"""A function that calls itself as the last thing that it does is a loop, with its arguments as the variables.

Each round makes its parameters and locals anew, so a pointer to those of an earlier round is taken to dangle.
"""

from collections.abc import Callable, Iterator, Sequence

from semantics.cpp.conversions import bound
from semantics.cpp.operands import Callee, Operand, place_of
from semantics.cpp.tree import Function, Node
from semantics.execution.loops import repeat
from semantics.execution.memory import at, new, read, scoped, write
from semantics.execution.run import Run
from semantics.execution.store import CAPTURED
from semantics.execution.values import Record, Value, split
from semantics.machine.linear import tidy
from semantics.machine.terms import ZERO, Term, as_integer

AGAIN = "the next round"
"""A label that no `goto` can name."""
RECURSION = "this recursion", "use a loop, or let the function call only itself, as the last thing that it does"
DEEPEST = 20_000
"""The stack is not modelled, and a compiler need not make the loop."""


def tail_calls(function: Function) -> frozenset[Node]:
    """Those that may be of the function itself."""

    def last(node: Node) -> Iterator[Node]:
        match node.kind, node.parts:
            case "call", _ if node.value is function:
                yield node
            case "library", [callee, *_] if node.value.name == "operator()" and callee.type.kind == "std::function":
                own = function.result, *(each.type for each in function.parameters)
                yield from [node] * (callee.type.element.arguments == own)
            case "if" | "choose", [_, *ends]:
                yield from (call for each in ends for call in last(each))
            case "block" | "evaluate" | "return", [*_, end]:
                yield from last(end)
            case "binary", [_, end] if node.value in ("&&", "||", ","):
                yield from last(end)

    def ends(node: Node) -> Iterator[Node]:
        if node.kind == "return":
            yield node
        for each, following in zip(node.parts, node.parts[1:], strict=False) if node.kind == "block" else ():
            yield from [each] * (following.kind == "return" and not following.parts)

    if function.body is None or function.members is not None:
        return frozenset()
    found = [end for each in function.body.nested() for end in ends(each)]
    found += [function.body] * (function.result.kind == "void")
    return frozenset(call for each in found for call in last(each))


def go_round_if_own(run: Run, function: Function, call: Node, given: Sequence[Operand]) -> None:
    """It returns if the call is of another function."""
    has_object = call.kind == "library" or function.owner
    this = place_of(run, given[0]) if has_object else None
    if call.kind == "library":
        held = read(run, this)
        if not (isinstance(held, Record) and held["code"] == Callee(function)):
            return
        this = at(run, this, lambda each: each.field(CAPTURED)) if function.owner else None
    pairs = zip(function.parameters, given[bool(has_object) :], strict=True)
    arguments = [bound(run, parameter.type, operand) for parameter, operand in pairs]
    run.leave(run.now.context.exits[AGAIN], _carried(run, function, this, arguments))


def run_rounds(run: Run, body: Callable[..., Value], this: Value, *arguments: Value, function: Function) -> None:
    """The body gives what the next round starts with."""
    depth, carried = new(run, "depth", ZERO), new(run, "call", _carried(run, function, this, arguments))

    def one_round() -> None:
        held = run.each(read(run, carried), run.require_set)
        assert isinstance(held, Record)
        owner, *values = held.values
        place = new(run, "lambda", owner) if _is_copied(function) else owner
        following = at(run, place, lambda each: body(each, *values)) if function.owner else body(None, *values)
        write(run, carried, following)
        calls = _distance_gone(arguments, values, split(following)[1][1:])
        if calls is None:
            write(run, depth, calls := run.term(read(run, depth)) + 1)
        run.raise_if(calls > DEEPEST, f"a recursion may be over {DEEPEST:,} calls deep", is_stray=True)

    repeat(run, lambda: scoped(run, one_round))


def _distance_gone(firsts: Sequence[Value], olds: Sequence[Value], news: Sequence[Value]) -> Term | None:
    """By an argument that takes a fixed step. That bounds the depth, and spares the invariant a counter."""
    for first, old, now in zip(firsts, olds, news, strict=True):
        if isinstance(first, Term) and isinstance(old, Term) and isinstance(now, Term):
            first, old, now = map(as_integer, (first, old, now))
            if (step := tidy(now - old)).op == "const" and step is not ZERO:
                return tidy(now - first if step.value > 0 else first - now)
    return None


def _carried(run: Run, function: Function, this: Value, arguments: Sequence[Value]) -> Record:
    names = "this", *(each.name for each in function.parameters)
    return Record(names, (read(run, this) if _is_copied(function) else this, *arguments))


def _is_copied(function: Function) -> bool:
    """A lambda that holds only references never changes. It may be a parameter, as in `self(self, k)`, and so end."""
    return bool(function.owner and function.owner.kind == "closure" and all(function.owner.captures.values()))
