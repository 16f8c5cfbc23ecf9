"""The words of an expanded file, for all that must be vetted before clang reads it.

Clang folds constants, picks overloads and drops attributes without showing us. So wherever it might read a word
otherwise than g++ does, the word is refused, even in code that nothing calls.
"""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from semantics.refusal import Untranslatable

_WORD = re.compile(
    r"""(?P<include>^\#include.*)
    | (?:u8|[uUL])?R"(?P<delimiter>[^(\n]*)\(.*?\)(?P=delimiter)" | (?P<long_string>(?:u8|[uUL])?R")
    | (?:u8|[uUL])?(?:"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*')
    | \.?\d(?:[eEpP][+-]|['\w.])* | [\w$\\\x80-\xff]+ | <::(?![:>]) | <: | <% | :> | %> | %: | :: | \S""",
    re.VERBOSE | re.MULTILINE | re.ASCII,
)
_REFUSED = "asm __asm __asm__ __restrict __restrict__ <: <% :> %> %: source_location volatile".split()
_HARMLESS_ATTRIBUTES = frozenset(
    """aligned always_inline cold deprecated fallthrough flatten gnu hot likely maybe_unused nodiscard noinline optimize
    target unlikely unused""".split()
)
_HARMLESS_OPTIMISATION = re.compile(
    r"""-?(O\w*|\d|f?(no-)?(align|caller|crossjumping|cse|delete-null|devirtualize|expensive|fast-math|gcse|hoist|indirect
    |inline|ipa|merge|omit|optimize|partial|peel|peephole|reorder|rerun|sched|split|stack-protector|strict|thread|trapv
    |tree|unroll|unsafe-loop|unswitch|whole|wrapv)[\w=-]*)""",
    re.VERBOSE,
)
_SAME_IN_BOTH = re.compile(
    r"""std(in|out|err) | __(attribute(__)?|extension__|null|int128|typeof(__)?|inline(__)?)
    | __builtin_((popcount|parity|clz|ctz|ffs)l{0,2}|bswap\d+|[su]?(add|sub|mul)l{0,2}_overflow|expect|trap|unreachable
        |LINE|va_\w+) | __assert_fail | (and|or|xor|not)(_eq)? | bit(and|or) | compl""",
    re.VERBOSE,
)
"""Macros that stand for themselves, built-ins that the two compilers agree on, and operators."""
NAME_CHECK_FAILS = r"charos (\d+) (\w+)"


class Word(NamedTuple):
    text: str
    lineno: int


def words_of(text: bytes) -> list[Word]:
    """Raises at a string of several lines, since expanding the file does not keep those as they are."""
    words = []
    for number, line in enumerate(text.decode("latin-1").split("\n"), 1):
        for found in _WORD.finditer(line):
            if found["long_string"]:
                raise Untranslatable(Word("", number), "a string of several lines")
            words += [Word(found[0], number)] * (not found["include"])
    return words


def is_harmless_optimisation(options: str) -> bool:
    """Others, such as `pack-struct`, change what the file means."""
    return all(map(_HARMLESS_OPTIMISATION.fullmatch, re.findall(r"[\w=-]+", options)))


def objections(words: list[Word]) -> Iterator[Untranslatable]:
    depth, attribute = 0, ""
    for number, (word, following) in enumerate(pairwise(words)):
        text = word.text
        if text in _REFUSED:
            yield Untranslatable(word, f"`{text}`")
        elif [each.text for each in words[number : number + 3]] == ["decltype", "(", "auto"]:
            yield Untranslatable(word, "`decltype(auto)`")
        elif re.fullmatch(r"[1-9][\d']{18,}[lLzZ]*", text) and int(re.sub(r"\D", "", text)[:30]) >> 63:
            yield Untranslatable(word, "a number too large for a `long long`, with no `u` after it,")
        elif depth:
            depth += (text in ("(", "[")) - (text in (")", "]"))
            attribute = text.strip("_") if text.isidentifier() else attribute
            is_harmless = attribute != "optimize" or not text.startswith('"') or is_harmless_optimisation(text)
            if not is_harmless or (text.isidentifier() and attribute not in _HARMLESS_ATTRIBUTES):
                yield Untranslatable(word, f"the attribute `{attribute}`")
            depth = 0 if depth == 1 and text in (")", "]") else depth
        elif text.startswith("__attribute") or text == following.text == "[":
            depth = 1 + (text == "[")


def name_checks(words: list[Word]) -> bytes:
    """Text to end the file with, at which clang stops if it takes some name for a macro or a built-in.

    g++ has expanded every macro that it knows, so that could only be a second meaning.
    """
    lines: dict[str, int] = {}
    callers: list[str] = []
    for before, word in pairwise([Word("", 0), *words]):
        callers = [*callers, before.text] if word.text == "(" else callers[:-1] if word.text == ")" else callers
        is_in_assert = callers[-1:] == ["__assert_fail"] and word.text == "__PRETTY_FUNCTION__"
        if re.fullmatch(r"[A-Za-z_]\w*", word.text, re.ASCII) and not (
            is_in_assert or _SAME_IN_BOTH.fullmatch(word.text)
        ):
            lines.setdefault(word.text, word.lineno)
    checks = [""]
    for name, line in lines.items():
        tests = [f"#ifdef {name}"] + [f"#elif __has_builtin({name}) || !__is_identifier({name})"] * name.startswith(
            "__"
        )
        checks += [f"{test}\n#error charos {line} {name}" for test in tests] + ["#endif"]
    return "\n".join([*checks, ""]).encode()
