"""A strategy's state between calls: all that can be reached from its globals, with each object known by its route.

So an object that replaces another is the same part of the state. Two routes may lead to one object only if they always
do.
"""

from collections.abc import Hashable
from dataclasses import replace

from semantics.execution.run import Run
from semantics.execution.store import Lifetime, Place, Scope, Store
from semantics.execution.values import Choice, Span, Value, merge, split, with_parts
from semantics.machine.terms import as_boolean

Route = tuple[Hashable, ...]


class Homes:
    """The scope that stands, after every call, for whatever object is at a route."""

    def __init__(self) -> None:
        self._homes: dict[Route, Scope] = {}

    def state(self, run: Run) -> Store:
        seen: dict[Scope, tuple[Route, bool, int]] = {}

        def moved(scope: Scope, home: Scope, route: Route, is_sure: bool) -> Store:
            value, reached = visit((*route, None), run.now.store[scope], is_sure, False)
            return {home: value} | reached

        def visit(route: Route, value: Value, is_sure: bool, is_many: bool) -> tuple[Value, Store]:
            """`is_many` is for a value that stands for each item of a list, or each member of a family."""
            if isinstance(value, Choice) and not is_many:
                condition = as_boolean(value.condition)
                (then, one), (otherwise, other) = (visit(route, each, False, False) for each in split(value)[1][1:])
                both = {scope: merge(condition, one[scope], other[scope]) for scope in one if scope in other}
                return merge(condition, then, otherwise), one | other | both
            if isinstance(value, Place) and value.scope.lifetime is Lifetime.REACHABLE:
                first, was_sure, depth = seen.setdefault(value.scope, (route, is_sure, len(value.indices)))
                if first != route and not (is_sure and was_sure):
                    run.refuse("keeping one object in two places, but only sometimes,")
                home = self._homes.setdefault((first, value.scope.kind, depth), replace(value.scope))
                return replace(value, scope=home), moved(value.scope, home, route, is_sure) if first == route else {}
            is_many |= isinstance(value, Span)
            parts = [visit((*route, k), part, is_sure, is_many) for k, part in enumerate(split(value)[1])]
            stores = {scope: held for _, store in parts for scope, held in store.items()}
            return with_parts(value, [part for part, _ in parts]), stores

        roots = [scope for scope in run.now.store if scope.lifetime is Lifetime.GAME]
        return {scope: held for root in roots for scope, held in moved(root, root, (root,), True).items()}
