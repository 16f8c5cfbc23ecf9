"""Reading and writing. Once a container may have moved, each place inside it that is held anywhere is `DANGLING`."""

from collections.abc import Callable, Sequence
from functools import partial

from semantics.execution.run import Run
from semantics.execution.state import Access, Addition, Stream
from semantics.execution.store import (
    CAPTURED,
    SHAPE,
    WITNESS,
    Lifetime,
    Place,
    Scope,
    Site,
    Step,
    Store,
    holds_place,
    may_overlap,
    replaced,
    surviving,
)
from semantics.execution.values import Atom, Listed, Record, Value, item_at, merge, transformed
from semantics.machine.terms import FALSE, TRUE, ZERO, Term, all_equal

DANGLING = Atom()
GONE = "it uses an object that has moved or is gone"


def put(run: Run, scope: Scope, value: Value) -> Place:
    run.spend(len(run.now.store) // 50)
    run.now.store = run.now.store | {scope: value}
    return Place(scope)


def new(run: Run, name: str, value: Value) -> Place:
    """A variable that ends with its block."""
    return put(run, Scope(Lifetime.BLOCK, name), value)


def scoped(run: Run, action: Callable[[], Value]) -> Value:
    before, result = run.now.store, action()
    if len(run.now.store) != len(before):
        run.now.store = surviving(run.now.store, before)
    return result


def at(run: Run, place: Value, action: Callable[[Place], Value], what: str = GONE) -> Value:
    """For each place that the value may be."""

    def checked(plain: Value) -> Value:
        if not isinstance(plain, Place) or plain.scope not in run.now.store:
            run.undefined(what)
        return action(plain)

    return checked(place) if isinstance(place, Place) else run.each(place, checked)


def read(run: Run, place: Value) -> Value:
    """The result may be unset, or have parts that are."""
    return at(run, place, lambda plain: _found(run, plain, plain.site))


def outline(run: Run, container: Place) -> Value:
    """As `read`, for someone who will look at the length alone."""
    return run.each(_found(run, container, (*container.site, SHAPE)), run.require_set, container.scope.name)


def write(run: Run, place: Value, value: Value, moves: Term = FALSE) -> None:
    """It says whether the items of containers in the old value have moved, or else from which index on."""
    modify(run, place, lambda _: value, FALSE if isinstance(value, Term) else moves)


def modify(run: Run, place: Value, change: Callable[[Value], Value], moves: Term) -> None:
    def plain(target: Place) -> None:
        _note(run, target.site, is_write=True)
        put(run, target.scope, run.measured(replaced(run.now.store[target.scope], target.steps, change)))
        if moves is not FALSE:
            _spoil(run, target, partial(_has_moved, target, moves))

    at(run, place, plain)


def refill(run: Run, container: Place, contents: Listed) -> None:
    """With as many items. Their places last, but not those in a container that an item holds."""

    def has_moved(inside: Place) -> Term:
        is_witness = inside.route[len(container.route) :] == (WITNESS,)
        return _has_moved(container if is_witness else container.item(ZERO), TRUE, inside)

    write(run, container, contents)
    _spoil(run, container, has_moved)


def destroy(run: Run, place: Place) -> None:
    _spoil(run, place, lambda inside: TRUE)


def require_unchanged(run: Run, witnesses: Value) -> None:
    """Each is the `WITNESS` field of a container, and has been in the store since it was taken."""
    assert isinstance(witnesses, tuple)
    for witness in witnesses:
        at(run, witness, lambda _: None, "a container changes size while it is being gone through")


def add(run: Run, container: Place, stream: Stream, action: Callable[[Stream], object], is_ordered: bool) -> None:
    """At once, unless a trial is collecting what its rounds add. A place must stay in the store, to be spoilt there."""
    run.now.accesses += (Access(container.site, is_write=True),)
    trial = run.now.trials[-1] if run.now.trials else None
    if trial and trial.collects and container.scope in trial.before and not _may_dangle(stream.value):
        run.now.added += ((run.now.path, Addition(container, is_ordered, stream, action)),)
    else:
        action(stream)


def has_written(run: Run, since: int, older_than: Store) -> bool:
    """To a scope that was in this store."""
    return any(each.is_write and each.site[0] in older_than for each in run.now.accesses[since:])


def together(run: Run, actions: Sequence[Callable[[], Value]], is_unordered: bool) -> list[Value]:
    """Evaluate operands. If the language leaves their order open, none may write what another uses."""
    values: list[Value] = []
    kept: dict[int, Scope] = {}
    earlier: list[Access] = []
    for action in actions:
        known = len(run.now.accesses)
        values.append(action())
        if len(values) < len(actions) and _may_dangle(values[-1]):
            kept[len(values) - 1] = new(run, "", values[-1]).scope
        if is_unordered:
            own = dict.fromkeys(run.now.accesses[known:])
            if any((a.is_write or b.is_write) and may_overlap(a.site, b.site) for a in own for b in earlier):
                run.undefined("the result may depend on the order in which operands are evaluated")
            earlier += own
    if kept:
        run.now.store = store = dict(run.now.store)
        for position, scope in kept.items():
            values[position] = store.pop(scope)
    return values


def _may_dangle(value: Value) -> bool:
    return not isinstance(value, Term) and holds_place(value, lambda place: place.may_dangle)


def _note(run: Run, site: Site, is_write: bool) -> None:
    run.now.accesses += (Access(site, is_write),)
    for trial in run.now.trials:
        trial.seen.add(site)


def _found(run: Run, place: Place, site: Site) -> Value:
    def descend(value: Value, steps: Sequence[str | Term]) -> Value:
        def into(plain: Value) -> Value:
            step, whole = steps[0], run.require_set(plain)
            if isinstance(whole, Record) and isinstance(step, str):
                return descend(whole[step], steps[1:])
            if not (isinstance(whole, Listed) and isinstance(step, Term)):
                run.refuse("this use of a container")
            return descend(item_at(whole, step), steps[1:])

        return run.each(value, into, place.scope.name) if steps else value

    _note(run, site, is_write=False)
    return descend(run.now.store[place.scope], place.steps) if place.route else run.now.store[place.scope]


def _spoil(run: Run, whole: Place, is_spoilt: Callable[[Place], Term]) -> None:
    def is_inside(place: Place) -> bool:
        return place.scope is whole.scope and place.route[: len(whole.route)] == whole.route and place.may_dangle

    def checked(value: Value) -> Value:
        if isinstance(value, Place) and is_inside(value):
            is_same = all_equal(value.indices[: len(whole.indices)], whole.indices)
            return merge(is_same & is_spoilt(value), DANGLING, value)
        return value

    for trial in run.now.trials:
        trial.moved.add(whole.scope)
    for scope, held in list(run.now.store.items()):
        if holds_place(held, is_inside):
            put(run, scope, transformed(held, checked))


def _has_moved(whole: Place, moves: Term, inside: Place) -> Term:
    rest = inside.route[len(whole.route) :]
    if {Step.MOVABLE, Step.SCATTERED, CAPTURED, WITNESS}.isdisjoint(rest):
        return FALSE
    return moves if moves.is_bool else TRUE if rest == (WITNESS,) else inside.indices[len(whole.indices)] >= moves
