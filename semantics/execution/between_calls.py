"""A strategy's state between calls: all that can be reached from its globals, with each object known by its route.

So an object that replaces another is the same part of the state. If two routes lead to one object only sometimes, the
later one holds a choice of two homes.
"""

from collections.abc import Hashable
from dataclasses import replace
from typing import NamedTuple

from semantics.execution.run import Run
from semantics.execution.state import Path
from semantics.execution.store import Lifetime, Place, Scope, Store
from semantics.execution.values import Choice, Span, Value, merge, split, with_parts
from semantics.machine.terms import FALSE, all_of, as_boolean

Route = tuple[Hashable, ...]


class _Stay(NamedTuple):
    """Where an object lives, and when. No two of its stays overlap."""

    home: Scope
    path: Path


class Homes:
    """The scope that stands, after every call, for whatever object is at a route."""

    def __init__(self) -> None:
        self._homes: dict[Route, Scope] = {}

    def state(self, run: Run) -> Store:
        seen: dict[Scope, list[_Stay]] = {}

        def moved(scope: Scope, home: Scope, route: Route, path: Path) -> Store:
            value, reached = visit((*route, None), run.now.store[scope], path, False)
            return {home: value} | reached

        def housed(route: Route, place: Place, path: Path) -> tuple[Value, Store]:
            """The object lives at the first route that leads to it, whichever that is."""
            stays = seen.setdefault(place.scope, [])
            for each in stays:
                if set(each.path) <= set(path):
                    return replace(place, scope=each.home), {}
            earlier = [each for each in stays if all_of([*each.path, *path]) is not FALSE]
            home = self._homes.setdefault((route, place.scope.kind, len(place.indices)), replace(place.scope))
            stays.append(own := _Stay(home, (*path, *(~all_of(each.path) for each in earlier))))
            value: Value = replace(place, scope=home)
            for each in earlier:
                value = merge(all_of(each.path), replace(place, scope=each.home), value)
            return value, moved(place.scope, home, route, own.path)

        def visit(route: Route, value: Value, path: Path, is_many: bool) -> tuple[Value, Store]:
            """`is_many` is for a value that stands for each item of a list, or each member of a family."""
            if isinstance(value, Choice) and not is_many:
                condition = as_boolean(value.condition)
                then, one = visit(route, value.then, (*path, condition), False)
                otherwise, other = visit(route, value.otherwise, (*path, ~condition), False)
                both = {scope: merge(condition, one[scope], other[scope]) for scope in one if scope in other}
                return merge(condition, then, otherwise), one | other | both
            if isinstance(value, Place) and value.scope.lifetime is Lifetime.REACHABLE:
                return housed(route, value, path)
            is_many |= isinstance(value, Span)
            parts = [visit((*route, k), part, path, is_many) for k, part in enumerate(split(value)[1])]
            stores = {scope: held for _, store in parts for scope, held in store.items()}
            return with_parts(value, [part for part, _ in parts]), stores

        roots = [scope for scope in run.now.store if scope.lifetime is Lifetime.GAME]
        return {scope: held for root in roots for scope, held in moved(root, root, (root,), ()).items()}
