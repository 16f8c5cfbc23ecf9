"""A strategy's state between calls, as a fixed tree with an integer at each leaf.

The tree must keep its shape from block to block, and no object may be reachable by two routes, because naming the
leaves by their routes would hide that a write to one changes the other.
"""

from collections.abc import Mapping
from dataclasses import dataclass

from strategy.model.terms import Term, as_integer, ite
from strategy.translate.branching import Branching
from strategy.translate.values import MODULE, Choice, Class, Function, Scope, Store, Value


@dataclass(frozen=True)
class Compound:
    """A tuple, or an object of a class, and the names of its parts."""

    kind: Class | type[tuple[Value, ...]] | None
    parts: tuple[str, ...]


Shape = dict[str, Compound | Function | Class | type[int] | None]
"""What each route, such as `top.left`, leads to. The empty route is the module."""

Leaves = dict[str, Term]


def _route(parent: str, part: str) -> str:
    return f"{parent}.{part}" if parent else part


def read_state(run: Branching) -> tuple[Shape, Leaves]:
    shape: Shape = {}
    routes: dict[Scope, str] = {}

    def note(route: str, kind: Compound | Function | Class | type[int] | None) -> None:
        if shape.setdefault(route, kind) != kind:
            run.refuse(f"state whose type varies, as that of `{route}` does,")

    def visit(route: str, value: Value) -> Leaves:
        run.spend()
        if isinstance(value, Term):
            note(route, int)
            return {route: as_integer(value)}
        if isinstance(value, Choice):
            then, otherwise = visit(route, value.then), visit(route, value.otherwise)
            return {name: ite(value.condition, term, otherwise[name]) for name, term in then.items()}
        if value is None or isinstance(value, Function | Class):
            note(route, value)
            return {}
        if isinstance(value, tuple):
            parts = {str(i): item for i, item in enumerate(value)}
            note(route, Compound(tuple, tuple(parts)))
        elif isinstance(value, Scope):
            if routes.setdefault(value, route) != route:
                run.refuse(f"keeping one object as both `{routes[value]}` and `{route}`")
            parts = dict(sorted(run.store[value].items()))
            note(route, Compound(value.cls, tuple(parts)))
        else:
            run.refuse(f"state that `init` does not always set to a number, tuple or object, as with `{route}`,")
        return {name: term for part, item in parts.items() for name, term in visit(_route(route, part), item).items()}

    return shape, visit("", MODULE)


def write_state(shape: Shape, leaves: Mapping[str, Term]) -> Store:
    store: Store = {}

    def build(route: str) -> Value:
        node = shape[route]
        if isinstance(node, type):
            return leaves[route]
        if not isinstance(node, Compound):
            return node
        parts = {part: build(_route(route, part)) for part in node.parts}
        if isinstance(node.kind, type):
            return tuple(parts.values())
        scope = Scope(node.kind) if route else MODULE
        store[scope] = parts
        return scope

    build("")
    return store
