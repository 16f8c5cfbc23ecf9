"""Symbolic control flow: run both sides of each branch and join them.

An exception loses the game and nothing in the subset catches one. So it is enough to collect the condition under which
one is raised, and what the other terms say under that condition never matters.
"""

from collections.abc import Callable
from typing import NoReturn

from strategy.model.terms import FALSE, TRUE, Term
from strategy.translate.refusal import Untranslatable
from strategy.translate.values import Choice, Scope, Store, Value, merge, merge_stores, size

MAX_STEPS = 100_000
MAX_VALUE_SIZE = 500


class BranchEnded(Exception):
    """Every branch that came here has returned or raised."""


class Branching:
    def __init__(self, store: Store) -> None:
        self.store = store
        """Never changed in place, so that each branch can hold its own."""
        self.called = TRUE
        """When the current function was called."""
        self.reached = TRUE
        """When, within that call, control gets here."""
        self.raises = FALSE
        self.node: object = None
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
        self.raises |= self.called & self.reached & condition
        if condition is TRUE:
            raise BranchEnded

    def fail(self) -> NoReturn:
        self.raises |= self.called & self.reached
        raise BranchEnded

    def branch(self, condition: Term, then: Callable[[], Value], otherwise: Callable[[], Value]) -> Value:
        if condition.op == "const":
            return then() if condition is TRUE else otherwise()
        self.spend()
        store, reached = self.store, self.reached
        ends = []
        for guard, run in (condition, then), (~condition, otherwise):
            self.store, self.reached = store, reached & guard
            try:
                ends.append((run(), self.store, self.reached))
            except BranchEnded:
                continue
        if not ends:
            raise BranchEnded
        value, self.store, self.reached = ends[-1]
        if len(ends) == 2:
            then_value, then_store, then_reached = ends[0]
            nothing_left = then_reached is (reached & condition) and self.reached is (reached & ~condition)
            self.reached = reached if nothing_left else then_reached | self.reached
            value = self.join(condition, then_value, then_store, value)
        return value

    def join(self, condition: Term, value: Value, store: Store, current: Value) -> Value:
        """Merge in the result of another branch, which is the one taken when the condition holds."""
        self.spend(len(store) // 50)
        for scope, names in store.items():
            if self.store.get(scope, names) is not names:
                for member in (*names.values(), *self.store[scope].values()):
                    self.measured(member)
        self.store = merge_stores(condition, store, self.store)
        return self.measured(merge(condition, value, current))

    def each(self, value: Value, action: Callable[[Value], Value]) -> Value:
        """Apply the action to every alternative of a choice, each on its own branch."""
        if not isinstance(value, Choice):
            return action(value)
        return self.branch(
            value.condition, lambda: self.each(value.then, action), lambda: self.each(value.otherwise, action)
        )
