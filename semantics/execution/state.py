"""A strategy's state between calls: all that can be reached from the module, with each object known by its route.

So an object that replaces another is the same part of the state. Two routes may lead to one object only if they always
do.
"""

from collections.abc import Hashable

from semantics.execution.heap import Heap
from semantics.execution.values import (
    Choice,
    Reference,
    Scope,
    Span,
    Store,
    Value,
    merge,
    merge_stores,
    split,
    with_parts,
)
from semantics.machine.terms import as_boolean

Route = tuple[Hashable, ...]


class Homes:
    """The scope that stands, after every call, for whatever object is at a route."""

    def __init__(self) -> None:
        self._homes: dict[Route, Scope] = {}

    def state(self, run: Heap) -> Store:
        seen: dict[Scope, tuple[Route, bool]] = {}

        def fields_of(scope: Scope, home: Scope, route: Route, is_sure: bool, is_many: bool) -> Store:
            store: Store = {home: {}}
            for name, value in sorted(run.store[scope].items()):
                store[home][name], reached = visit((*route, name), value, is_sure, is_many)
                store |= reached
            return store

        def visit(route: Route, value: Value, is_sure: bool, is_many: bool) -> tuple[Value, Store]:
            """`is_many` is for a value that stands for each item of a list, or each member of a family."""
            run.spend()
            if isinstance(value, Choice) and not is_many:
                condition = as_boolean(value.condition)
                (then, one), (otherwise, other) = (visit(route, each, False, False) for each in split(value)[1][1:])
                return merge(condition, then, otherwise), merge_stores(condition, one, other)
            if isinstance(value, Reference) and value.scope.name is None:
                first, was_sure = seen.setdefault(value.scope, (route, is_sure))
                if first != route and not (is_sure and was_sure):
                    run.refuse("keeping one object in two places, but only sometimes,")
                home = self._homes.setdefault((first, value.scope.kind, len(value.which)), Scope(value.scope.kind))
                reached = fields_of(value.scope, home, route, is_sure, bool(value.which)) if first == route else {}
                return Reference(home, value.which), reached
            is_many |= isinstance(value, Span)
            parts = [visit((*route, k), part, is_sure, is_many) for k, part in enumerate(split(value)[1])]
            stores = {scope: fields for _, store in parts for scope, fields in store.items()}
            return with_parts(value, [part for part, _ in parts]), stores

        roots = [scope for scope in run.store if scope.name is not None]
        return {
            scope: fields for root in roots for scope, fields in fields_of(root, root, (root,), True, False).items()
        }
