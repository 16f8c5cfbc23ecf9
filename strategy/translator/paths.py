"""Symbolic control flow: run both sides of each branch and join them.

An exception loses the game and nothing in the subset catches one. So it is enough to collect the condition under which
one is raised, and what the other terms say under that condition never matters.
"""

import ast
from collections.abc import Callable
from typing import NoReturn

from strategy.terms import FALSE, TRUE, Term
from strategy.translator.subset import Untranslatable
from strategy.translator.values import Choice, Scope, Store, Value, merge, merge_stores, size

MAX_STEPS = 100_000
MAX_VALUE_SIZE = 500


class PathEnded(Exception):
    """Every path that came here has returned or raised."""


class Paths:
    def __init__(self, store: Store) -> None:
        self.store = store
        """Never changed in place, so that each path can hold its own."""
        self.called = TRUE
        """When the current function was called."""
        self.path = TRUE
        """When, within that call, control gets here."""
        self.raises = FALSE
        self.node: ast.AST = ast.Pass()
        """What is being translated, for the line number of a refusal."""
        self.steps = 0

    def refuse(self, what: str) -> NoReturn:
        raise Untranslatable(self.node, what)

    def spend(self, steps: int = 1) -> None:
        self.steps += steps
        if self.steps > MAX_STEPS:
            self.refuse(f"code that takes over {MAX_STEPS:,} steps to unfold")

    def measured(self, value: Value) -> Value:
        """Charge for a value, since tuples of tuples can double in size with each line."""
        parts = size(value)
        if parts > MAX_VALUE_SIZE:
            self.refuse(f"a value with over {MAX_VALUE_SIZE} parts")
        self.spend(parts)
        return value

    def bind(self, scope: Scope, name: str, value: Value) -> None:
        self.spend((len(self.store) + len(self.store[scope])) // 50)
        self.store = self.store | {scope: self.store[scope] | {name: value}}

    def raise_if(self, condition: Term) -> None:
        self.raises |= self.called & self.path & condition
        if condition is TRUE:
            raise PathEnded

    def fail(self) -> NoReturn:
        self.raises |= self.called & self.path
        raise PathEnded

    def branch(self, condition: Term, then: Callable[[], Value], otherwise: Callable[[], Value]) -> Value:
        if condition.op == "const":
            return then() if condition is TRUE else otherwise()
        self.spend()
        store, path = self.store, self.path
        ends = []
        for guard, run in (condition, then), (~condition, otherwise):
            self.store, self.path = store, path & guard
            try:
                ends.append((run(), self.store, self.path))
            except PathEnded:
                continue
        if not ends:
            raise PathEnded
        value, self.store, self.path = ends[-1]
        if len(ends) == 2:
            then_value, then_store, then_path = ends[0]
            nothing_left = then_path is (path & condition) and self.path is (path & ~condition)
            self.path = path if nothing_left else then_path | self.path
            value = self.join(condition, then_value, then_store, value)
        return value

    def join(self, condition: Term, value: Value, store: Store, current: Value) -> Value:
        """Merge in the result of another path, which is the one taken when the condition holds."""
        self.spend(len(store) // 50)
        for scope, names in store.items():
            if self.store.get(scope, names) is not names:
                for member in (*names.values(), *self.store[scope].values()):
                    self.measured(member)
        self.store = merge_stores(condition, store, self.store)
        return self.measured(merge(condition, value, current))

    def each(self, value: Value, action: Callable[[Value], Value]) -> Value:
        """Apply the action to every alternative of a choice, each on its own path."""
        if not isinstance(value, Choice):
            return action(value)
        return self.branch(
            value.condition, lambda: self.each(value.then, action), lambda: self.each(value.otherwise, action)
        )
