"""The variables and tables of a machine, in the names and forms of the file that it came from."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from proofs.inference.forms import route
from proofs.obligations.facts import LINES, TURN, WHITES
from semantics.execution.store import Lifetime, Place, Scope
from semantics.execution.values import (
    Choice,
    Family,
    Items,
    Layout,
    Mask,
    Record,
    Span,
    Value,
    leaves,
    part_names,
    split,
)
from semantics.machine.linear import tidy
from semantics.machine.terms import ZERO, Term, substitute, symbols, walk
from semantics.machine.text import ATOM, BLACK, COMPARISON, FILLED, SUM, expression
from semantics.python.objects import ITERATOR
from semantics.source import Language
from semantics.translation import Narrated

_Form = Callable[[Sequence[Term]], str]
"""From the arguments of a table to the text of an entry."""

_MEANINGS = {
    FILLED: "`filled(row, column)` says that a block is on that slot.",
    TURN.name: "`turn` counts the blocks so far.",
    **{x.name: f"`{x.name}(k)` counts the free slots in that {x.name.rpartition('_')[2]}." for x in LINES},
    **dict.fromkeys(BLACK, "`black_TL(row, column)` says that the block on that slot has a black TL, and so on."),
    **{x.name: "`whites_TL` counts the blocks so far with a white TL, and so on." for x in WHITES},
    "popped": "`popped(q)` counts the items taken from the front of `q`. An index into `q` counts those too.",
    "index_of": "`index_of(slot, q)` is where that slot comes in `q`, or came before it was taken out.",
    "first_size": "`first_size(q)` is the length of `q` after `init`.",
    "old": "`old(x)` is `x` as it was before the loop.",
}


class _Entry(NamedTuple):
    form: _Form
    level: int = ATOM
    denial: _Form | None = None
    """If it is a truth, such as that a set has a member."""
    owner: _Form | None = None
    """The list of which it is an entry."""


class Names:
    def __init__(self, narrated: Narrated | None = None, language: Language = Language.PYTHON) -> None:
        self._is_python, self._entries = language is Language.PYTHON, dict[str, _Entry]()
        self.lists: Sequence[Term] = ()
        """A table of each list whose positions the witness holds."""
        # A list that is written to has the items of an ordering only at first.
        for store in (narrated.due, narrated.after_init.store) if narrated else ():
            self._store, self._seen, self._is_due = store, set[Scope](), not self._entries
            for scope in (each for each in store if each.lifetime is Lifetime.GAME and each.name):
                self._visit(store[scope], _constant(str(scope.name)), (), None)

    def text(self, root: Term, is_old: Callable[[Term], bool] = lambda term: False) -> tuple[str, int]:
        """Also how tightly it binds."""
        written: dict[Term, tuple[str, int]] = {}
        for term in walk([root]):
            test, entry = term.args[0] if term.op == "not" else term, None
            if test.op == "=" and test.args[1].op == "const" and test.args[0].name:
                entry = self._entry(test.args[0])
            if entry and entry.denial:
                holds = bool(test.args[1].value) == (test is term)
                written[term] = (entry.form if holds else entry.denial)(test.args[0].args), COMPARISON
            elif term.name:
                entry = self._entry(term)
                text = entry.form(term.args)
                written[term] = (f"old({text})", ATOM) if is_old(term) else (text, entry.level)
            elif term.op == "-" and term.args[0] is ZERO and written[term.args[1]][1] == ATOM:
                written[term] = f"-{written[term.args[1]][0]}", SUM
            else:
                written[term] = expression(term, written)
        return written[root]

    def is_truth(self, term: Term) -> bool:
        return bool(self._entry(term).denial)

    def _entry(self, term: Term) -> _Entry:
        first, *parts = term.name.split(".")
        if found := self._entries.get(
            route(term) if first in ("state", "file") or first.startswith("loop") else term.name
        ):
            return found
        if first == "witness" and (owner := self._entry(self.lists[term.args[0].value]).owner):
            return _Entry(lambda at: f"index_of({self._tuple(at[1:])}, {owner(())})")
        if not parts or first in _MEANINGS or first.startswith(("order", "corner")):
            name = first if first in _MEANINGS else term.name
            return _Entry(lambda at: name + f"({self._all(at)})" * bool(at))
        return _Entry(lambda at: self._by_route(parts, list(at)))

    def _by_route(self, parts: Sequence[str], arguments: list[Term]) -> str:
        """For a local variable: `rows._.left` at r is `rows[r].left`."""
        text = parts[0]
        for part in parts[1:]:
            index = self._all([arguments.pop(0)]) if part == "_" and arguments else part
            text += f"[{index}]" if part == "_" or part.isdigit() else f".{part}"
        return text + "".join(f"[{self._all([each])}]" for each in arguments)

    def _all(self, terms: Sequence[Term]) -> str:
        return ", ".join(self.text(each)[0] for each in terms)

    def _tuple(self, terms: Sequence[Term]) -> str:
        return (
            self._all(terms) if len(terms) == 1 else ("({})" if self._is_python else "{{{}}}").format(self._all(terms))
        )

    def _know(self, value: Value, entry: _Entry) -> None:
        """If it is a variable of the state, or the entry of an ordering."""
        for symbol in symbols([value]) if isinstance(value, Term) else ():
            is_whole = len(symbols(leaves(value))) <= 1 + len(symbol.args)
            if is_whole and symbol.name.startswith(("state.", "loop")):
                self._entries.setdefault(route(symbol), entry)
            elif is_whole and symbol.name.startswith("order") and symbol.args and leaves(value)[0].name:
                self._entries.setdefault(symbol.name, entry)

    def _visit(self, value: Value, form: _Form, axes: tuple[Term, ...], owner: _Form | None) -> None:
        """`axes` has the position in each list on the way, which are the arguments of a table there."""

        def suffixed(suffix: str) -> _Form:
            return lambda at: form(at) + suffix

        match value:
            case Term():
                self._know(value, _Entry(form, owner=owner))
            case Place(scope) if scope.lifetime is Lifetime.REACHABLE and scope in self._store.keys() - self._seen:
                self._seen.add(scope)
                self._visit_object(scope, form, axes)
            case Family(item=item):
                self._visit(item, form, axes, owner)
            case Span():
                self._visit_list(value, form, axes)
            case Mask(bits=Span(item=bit)):
                self._know(leaves(bit)[0], _Entry(lambda at: f"({form(at)} >> {self._all(at[-1:])} & 1)"))
            case Choice(condition, None, otherwise):
                is_none, is_not = (" is None", " is not None") if self._is_python else (" == null", " != null")
                self._know(condition, _Entry(suffixed(is_none), COMPARISON, suffixed(is_not)))
                self._visit(otherwise, form, axes, owner)
            case Layout() if "grid" in value.names:
                for part in value.values[:3]:
                    self._visit_entries(part, form, axes)
            case Items(values) | tuple(values):
                for k, part in enumerate(values):
                    self._visit(part, suffixed(f"[{k}]"), axes, owner)
            case _:
                for name, part in zip(part_names(value), split(value)[1], strict=True):
                    suffix = f"[{name}]" if name.isdigit() else f".{name}" * (name[:2] not in ("", "__"))
                    self._visit(part, suffixed(suffix), axes, owner)

    def _visit_object(self, scope: Scope, form: _Form, axes: tuple[Term, ...]) -> None:
        held = self._store[scope]
        if scope.kind is ITERATOR and isinstance(held, Record):
            self._know(held["position"], _Entry(lambda at: f"popped({form(at)})"))
            held = held["items"]
        self._visit(held, form, axes, None)

    def _visit_list(self, span: Span, form: _Form, axes: tuple[Term, ...]) -> None:
        def size(at: Sequence[Term]) -> str:
            return f"len({form(at)})" if self._is_python else f"{form(at)}.size()"

        self._know(span.start, _Entry(lambda at: f"popped({form(at)})"))
        stop = _Entry(lambda at: f"popped({form(at)}) + {size(at)}", SUM)
        self._know(span.stop, _Entry(size) if span.start.op == "const" else stop)
        for item in (each for each in walk(leaves(span.item)) if ".item." in each.name and each.args == (span.at,)):
            if (ordering := item.name.partition(".")[0]).startswith("order"):
                position = _Entry(lambda at: f"index_of({self._tuple(at)}, {form(())})")
                self._entries.setdefault(f"{ordering}.position", position)
                is_kept = self._is_due and span.start is ZERO and span.stop.name == f"{ordering}.length"
                first_size = _Entry(size if is_kept else lambda at: f"first_size({form(())})")
                self._entries.setdefault(f"{ordering}.length", first_size)
        self._visit(span.item, lambda at: f"{form(at)}[{self._all(at[len(axes) :][:1])}]", (*axes, span.at), form)

    def _visit_entries(self, part: Value, form: _Form, axes: tuple[Term, ...]) -> None:
        """Of a set or a map. A priority queue has a list in their place."""
        item = part.item if isinstance(part, Span) else part
        if isinstance(part, Span) and isinstance(item, Record) and "has" not in item.names:
            self._visit_list(part, form, axes)
        elif isinstance(part, Items | Span):
            for each in part.values if isinstance(part, Items) else [item]:
                self._visit_entries(each, form, (*axes, part.at) if isinstance(part, Span) else axes)
        elif isinstance(part, Record) and "has" in part.names:
            sought, held = split(part["item"])[1]

            def key(at: Sequence[Term]) -> str:
                terms = substitute(leaves(sought), dict(zip(axes, at, strict=False)))
                return repr(sought) if isinstance(sought, str) else self._tuple(list(map(tidy, terms)))

            def asking(python: str, cpp: str) -> _Form:
                return lambda at: (python if self._is_python else cpp).format(key(at), form(at))

            has, lacks = asking("{} in {}", "{1}.contains({0})"), asking("{} not in {}", "not {1}.contains({0})")
            self._know(part["has"], _Entry(has, COMPARISON, lacks))
            self._visit(held, lambda at: f"{form(at)}[{key(at)}]", axes, None)


def _constant(text: str) -> _Form:
    return lambda at: text


def meanings(text: str) -> list[str]:
    """Of the words in it that are ours."""
    return list(
        dict.fromkeys(meaning for word, meaning in _MEANINGS.items() if re.search(rf"(?<![\w.]){word}\b", text))
    )
