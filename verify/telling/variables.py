"""What a file's variables hold at one moment of a game, as a debugger would show it."""

from collections.abc import Iterable, Iterator
from functools import cache
from itertools import islice

from semantics.execution.store import ALLOCATED, Lifetime, Place, Store
from semantics.execution.values import Choice, Items, Layout, Mask, Record, Span, Value, split
from semantics.machine.compiled import Values, compiled
from semantics.machine.terms import Term
from semantics.python.objects import Member
from semantics.source import Language

_MOST_ITEMS, _LONGEST, _DEEPEST, _MOST_STEPS = 12, 70, 5, 5000
_evaluator = cache(lambda term: compiled([term]))


class _NotShown(Exception):
    """It is a function, say, or has no value here."""


def value_of(term: Term, values: Values) -> int:
    """Raises `KeyError` if it rests on something that has no value."""
    value: int = _evaluator(term)(values)[0]
    return value


def variables(store: Store, values: Values, names: Iterable[str], language: Language) -> Iterator[str]:
    """Each `NAME = VALUE`, with the local ones first."""
    own = set(names)
    for scope in sorted((each for each in store if each.name in own), key=lambda each: each.lifetime is Lifetime.GAME):
        try:
            yield f"{scope.name} = {_Writer(store, language).text(store[scope], values, 0)}"
        except (_NotShown, KeyError):
            continue


class _Writer:
    def __init__(self, store: Store, language: Language) -> None:
        self._store, self._is_python, self._steps = store, language is Language.PYTHON, 0

    def text(self, value: Value, values: Values, depth: int) -> str:
        def of_each(parts: Iterable[Value]) -> Iterator[str]:
            return (self.text(each, values, depth + 1) for each in parts)

        if depth > _DEEPEST:
            return "..."
        match value:
            case Term(is_bool=True):
                return str(bool(value_of(value, values))) if self._is_python else truth(value_of(value, values))
            case Term():
                return str(int(value_of(value, values)))
            case None:
                return "None" if self._is_python else "null"
            case Member(name=name):
                return name
            case Choice(condition, then, otherwise):
                return self.text(then if value_of(condition, values) else otherwise, values, depth)
            case Mask(width=width):
                bits = range(value_of(width, values))[::-1]
                return "0b" + (
                    "".join(str(int(value_of(value.bit, values | {"bit": k}))) for k in bits).lstrip("0") or "0"
                )
            case Place() if value.scope in self._store:
                return self.text(*self._target(value, values), depth)
            case tuple():
                return _listed("()", of_each(value))
            case Items() | Span():
                return _listed("[]", (self.text(*each, depth + 1) for each in self._items(value, values)))
            case Layout() if "grid" in value.names:
                return _listed("{}", self._entries([value[name] for name in value.names[:3]], values, depth + 1))
            case Record(names=(only,)) if only == ALLOCATED:
                return self.text(value[only], values, depth)
            case Record(names=("first", "second")):
                return _listed("()", of_each(value.values))
            case Record() if not isinstance(value, Layout):
                return _listed("{}", self._fields(value, values, depth + 1))
        raise _NotShown

    def _fields(self, record: Record, values: Values, depth: int) -> Iterator[str]:
        shown = []
        for name, part in zip(record.names, record.values, strict=True):
            try:
                shown.append(f"{name}=" * (not name.isdigit()) + self.text(part, values, depth))
            except _NotShown:
                continue
        if not shown:
            raise _NotShown
        return iter(shown)

    def _items(self, contents: Items | Span, values: Values) -> Iterator[tuple[Value, Values]]:
        if isinstance(contents, Items):
            return ((each, values) for each in contents.values)
        positions = range(value_of(contents.start, values), value_of(contents.stop, values))
        return ((contents.item, values | {contents.at.name: k}) for k in positions)

    def _entries(self, parts: Iterable[Value], values: Values, depth: int) -> Iterator[str]:
        """Of a set or a map, for as long as it takes little work to find them."""
        for part in parts:
            if isinstance(part, Items | Span):
                for item, inner in self._items(part, values):
                    self._steps += 1
                    if self._steps > _MOST_STEPS:
                        raise _NotShown
                    yield from self._entries([item], inner, depth)
            elif isinstance(part, Record) and isinstance(has := part["has"], Term) and value_of(has, values):
                yield ": ".join(self.text(x, values, depth) for x in split(part["item"])[1] if x is not None)

    def _target(self, place: Place, values: Values) -> tuple[Value, Values]:
        value, inner = self._store[place.scope], values
        for step in place.steps:
            while isinstance(value, Choice):
                value = value.then if value_of(value.condition, inner) else value.otherwise
            if isinstance(step, str) and isinstance(value, Record):
                value = value[step]
            elif isinstance(step, Term) and isinstance(value, Items | Span) and (index := value_of(step, values)) >= 0:
                value, inner = next(islice(self._items(value, inner), index, None), (value, {}))
            else:
                raise _NotShown
        return value, inner


def truth(holds: object) -> str:
    return "true" if holds else "false"


def _listed(brackets: str, items: Iterator[str]) -> str:
    shown: list[str] = []
    for item in items:
        if len(shown) == _MOST_ITEMS or sum(map(len, shown)) > _LONGEST:
            shown.append("...")
            break
        shown.append(item)
    return brackets[0] + ", ".join(shown) + brackets[1]
