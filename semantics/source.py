"""A strategy's file. It is read once, so that the bytes that are hashed, translated and run are the same."""

import ast
import hashlib
import sys
import traceback
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path
from textwrap import shorten

from game.advice import NextStep
from game.errors import InputError, Undecided
from game.text import printable, read_bytes

MAX_SOURCE_BYTES = 1 << 20
JUDGES_MACROS = ("EVAL",)
_OTHER_JUDGES = "ONLINE_JUDGE"
_SHOWN_WIDTH = 90
USUAL_STACK = 1000
"""In frames."""


@contextmanager
def fresh_stack(frames: int = USUAL_STACK) -> Iterator[None]:
    """The frames of whoever asks must not count against a file's nesting, or the answer would depend on them."""
    limit = sys.getrecursionlimit()
    sys.setrecursionlimit(frames + sum(1 for _ in traceback.walk_stack(sys._getframe())))
    try:
        yield
    finally:
        sys.setrecursionlimit(limit)


class Language(StrEnum):
    PYTHON = "python"
    CPP = "c++"


LANGUAGES = {".py": Language.PYTHON} | dict.fromkeys([".cpp", ".cc", ".cxx", ".c++"], Language.CPP)


@dataclass(frozen=True)
class Source:
    name: str
    data: bytes
    language: Language = Language.PYTHON
    macros: tuple[str, ...] = JUDGES_MACROS
    """For C++: all that is defined on the command line, each as `NAME` or `NAME=VALUE`."""

    def line(self, number: int) -> str:
        """For a report: short, and as plain text."""
        text = self.data.splitlines()[number - 1 : number] or [b""]
        return printable(shorten(text[0].decode("utf-8-sig", errors="replace"), _SHOWN_WIDTH, placeholder=" ..."))

    @property
    def macro_hint(self) -> str | None:
        """For a file that has failed."""
        is_defined = any(each.partition("=")[0] == _OTHER_JUDGES for each in self.macros)
        if self.language is not Language.CPP or is_defined or _OTHER_JUDGES.encode() not in self.data:
            return None
        remedy = f"For a judge that does, add `--define {_OTHER_JUDGES}`."
        return f"It mentions {_OTHER_JUDGES}, which the IOI does not define. {remedy}"

    @property
    def sha256(self) -> str:
        return hashlib.sha256(self.data).hexdigest()

    def require_python(self) -> None:
        """Refuse a file that Python would not compile. The parser alone lets `return` outside a function through."""
        if self.language is not Language.PYTHON:
            raise Undecided("it is not Python")
        try:
            with fresh_stack(), warnings.catch_warnings(action="ignore"):
                compile(self.data, self.name, "exec", dont_inherit=True, optimize=0)
        except SyntaxError as error:
            raise InputError(f"{self.name}, line {error.lineno or 1}: {error.msg}") from None
        except ValueError as error:
            raise InputError(f"{self.name} is not Python source: {error}") from None
        except (RecursionError, MemoryError):
            raise InputError(f"{self.name} is nested too deeply for Python to compile") from None

    def syntax_tree(self) -> ast.Module:
        """Parse a Python file without running it."""
        self.require_python()
        try:
            with warnings.catch_warnings(action="ignore"):
                return ast.parse(self.data)
        except RecursionError:
            raise Undecided("the file is nested too deeply to read as a tree") from None


def read_source(path: str, defines: Sequence[str] = ()) -> Source:
    language = LANGUAGES.get(Path(path).suffix.lower())
    if language is None:
        raise InputError(f"cannot tell the language of {path}: its name must end in one of {', '.join(LANGUAGES)}")
    if defines and language is not Language.CPP:
        raise InputError(f"--define is for C++, and {path} is Python")
    return Source(path, read_bytes(path, MAX_SOURCE_BYTES), language, (*JUDGES_MACROS, *defines))


def read_strategy(path: str | None, defines: Sequence[str] = ()) -> Source:
    """By default, the shipped one."""
    if path is None and defines:
        raise InputError("--define is for C++, so it needs --strategy")
    return shipped() if path is None else read_source(path, defines)


def shipped(name: str = "charos.py") -> Source:
    return Source(f"strategy/{name}", (Path(__file__).parents[1] / "strategy" / name).read_bytes())


def unparsed(node: ast.AST) -> str:
    try:
        return ast.unparse(node)
    except ValueError as error:  # Such as for a number of thousands of digits
        raise Undecided(
            f"Python cannot write a copy of this file: {str(error).partition(';')[0]}", NextStep.RUN_INSTEAD
        ) from None
