"""Terms in Coq's notation. Callers name the variables, and nothing else but numbers reaches the text."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from textwrap import fill
from typing import NamedTuple

from semantics.machine.terms import Term, walk

ATOM, ANY = 0, 200
"""Levels of Coq's grammar: the lower, the tighter."""

_LONGEST_REPEATED, _LONGEST_INLINE = 30, 90
_ARITHMETIC = {"*": ("*", 40), "div": ("/", 40), "mod": ("mod", 40), "+": ("+", 50), "-": ("-", 50)}


class Syntax(NamedTuple):
    infix: Mapping[str, tuple[str, int]]
    negated: Mapping[str, str]
    negation: tuple[str, int, int]
    """The sign, its level, and that of its operand."""
    truths: tuple[str, str]
    choice: str
    sharing: str


GALLINA = Syntax(
    _ARITHMETIC | {"and": ("&&", 40), "or": ("||", 50), "=": ("=?", 70), "<": ("<?", 70)},
    {},
    ("negb", 10, ATOM),
    ("false", "true"),
    "if",
    "let",
)
MACHINE = Syntax(
    _ARITHMETIC | {"and": ("/\\", 80), "or": ("\\/", 85), "=": ("=", 70), "<": ("<", 70)},
    {"=": "<>", "<": ">="},
    ("~", 75, 1),
    ("never", "always"),
    "If",
    "With",
)
"""The notation at the end of Machine.v."""


class Printer:
    """Text for some terms. One that is long, or is shared and not short, gets a name `tK` in `lets`."""

    def __init__(self, syntax: Syntax, name_of: Callable[[str], str], roots: Sequence[Term]) -> None:
        self.lets: list[str] = []
        self._syntax, self._name_of = syntax, name_of
        self._printed: dict[Term, tuple[str, int]] = {}
        terms = walk(roots)
        uses = Counter([*roots, *(argument for term in terms for argument in term.args)])
        for term in terms:
            text, _ = self._printed[term] = self._print(term)
            is_own_line = term in roots and uses[term] == 1
            longest = _LONGEST_REPEATED if uses[term] > 1 else _LONGEST_INLINE
            if term.args and not is_own_line and len(text) > longest:
                name = f"t{len(self.lets) + 1}"
                self.lets.append(f"{syntax.sharing} {name} := {self.whole(term)} in")
                self._printed[term] = name, ATOM

    def within(self, loosest: int, term: Term) -> str:
        """The term's text, for a place that takes levels up to this one."""
        text, level = self._printed[term]
        return text if level <= loosest else f"({text})"

    def whole(self, term: Term) -> str:
        """The term's text, with a line for each part of a long choice."""
        text, level = self._printed[term]
        if level != ANY or len(text) <= _LONGEST_INLINE:
            return text
        parts = (self.within(ANY - 1, part) for part in term.args)
        return "\n  {} {}\n  then {}\n  else {}".format(self._syntax.choice, *parts)

    def _print(self, term: Term) -> tuple[str, int]:
        syntax = self._syntax
        match term.op, term.args:
            case "const", _:
                return (syntax.truths[term.value], ATOM) if term.is_bool else (number(term.value), ATOM)
            case "var", _:
                return self._name_of(term.name), ATOM
            case "read", indices:
                return f"{self._name_of(term.name)}@[{', '.join(self.within(ANY - 1, x) for x in indices)}]", 1
            case "ite", parts:
                return "{} {} then {} else {}".format(syntax.choice, *(self.within(ANY - 1, x) for x in parts)), ANY
            case "not", (inner,) if inner.op in syntax.negated and self._printed[inner][1] != ATOM:
                return f" {syntax.negated[inner.op]} ".join(self.within(69, x) for x in inner.args), 70
            case "not", (inner,):
                sign, level, tightest = syntax.negation
                return f"{sign} {self.within(tightest, inner)}", level
        sign, level = syntax.infix[term.op]
        # Coq does not chain `mod` or comparisons, and a chain of `*` and `/` is easily misread.
        first = self.within(level if term.op in ("+", "-") else level - 1, term.args[0])
        return f" {sign} ".join([first, *(self.within(level - 1, other) for other in term.args[1:])]), level


def number(value: int) -> str:
    """It raises for anything but an integer, so stored data can be given to it."""
    return f"{value:d}" if value >= 0 else f"({value:d})"


def in_a_row(items: Iterable[str]) -> str:
    return f"[{'; '.join(items)}]"


def listed(items: Iterable[str]) -> str:
    """A list, on one line if that is short."""
    items = list(items)
    if sum(map(len, items)) + 2 * len(items) <= _LONGEST_INLINE and not any("\n" in each for each in items):
        return in_a_row(items)
    return "[\n" + ";\n".join(map(indented, items)) + "]"


def folded(text: str) -> str:
    """With no long line, and no space at the end of one."""
    lines = ((line.strip(), len(line) - len(line.lstrip())) for line in text.split("\n"))
    return "\n".join(_wrapped(line, margin) for line, margin in lines)


def indented(text: str) -> str:
    return "  " + text.replace("\n", "\n  ")


def _wrapped(line: str, margin: int) -> str:
    first, later = " " * margin, " " * (margin + 2)
    return fill(
        line, 120, initial_indent=first, subsequent_indent=later, break_long_words=False, break_on_hyphens=False
    )
