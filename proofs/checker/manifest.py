"""A certificate's manifest, which docs/certificate-format.md specifies."""

import json
import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

from game.advice import NextStep
from game.claims import Claim, ExposureTheorem, PathClaim, Subject, Verdict
from game.errors import InputError, Undecided
from game.tiling.subtasks import SUBTASKS, Subtask, of_spellings
from proofs.checker.evidence import Kind, Method
from proofs.obligations.induction import MAX_WORD_BITS
from semantics.source import JUDGES_MACROS, Language

T = TypeVar("T")

FORMAT = 3
"""What we write. Every earlier format is read too."""
NAME = "charos-verify certificate"
MANIFEST = "manifest.json"
SOURCE_FILES = {Language.PYTHON: "strategy.py.txt", Language.CPP: "strategy.cpp.txt"}
"""The ending keeps Python, test runners and build tools from ever picking the source up."""

RELEASE, CODE, COQ, COMPILER, PYTHON = "charos-verify", "trusted-code", "coq", "g++", "python"
"""The tools whose versions a check looks at."""

_ENGINES: dict[str, set[Kind | None]] = {
    "exhaustive": {Kind.GRAPH, Kind.GAME, None},
    "minimax": {Kind.GAME, None},
    "sat": {Kind.SAT, Kind.GAME, None},
    "smt": {Kind.SMT, Kind.GAME, None},
    "coq": {Kind.COQ, None},
    "barchin": {Kind.GAME},
}
"""The evidence that each can have left."""
_SUBTASK_WORDS = {
    1: ("N = 2", "blocks with one black tile"),
    2: ("even N = M", "equally many of each block with three black tiles"),
    3: ("", "blocks with one black tile"),
    4: ("", "blocks with at most two black tiles"),
    5: ("", "the 15 blocks"),
}


class Invalid(Exception):
    """The certificate does not show what it says. The message gives the reason."""


@dataclass(frozen=True)
class Entry:
    """An engine that reached the verdict. Without evidence, the claim does not rest on it."""

    engine: str
    kind: Kind | None
    method: Method


@dataclass(frozen=True)
class Manifest:
    subject: Subject
    verdict: Verdict
    language: Language | None
    entries: tuple[Entry, ...]
    tools: dict[str, str]
    files: dict[str, str]
    """The SHA-256 of every other file."""
    format: int = FORMAT

    @property
    def release(self) -> str:
        """The one that is said to have written it."""
        return self.tools[RELEASE]

    @property
    def macros(self) -> tuple[str, ...]:
        """All that C++ is built with. Format 1 meant none, and not even the judge's."""
        defines = self.subject.defines if isinstance(self.subject, Claim) else ()
        return () if self.format == 1 else (*JUDGES_MACROS, *defines)

    def dump(self) -> bytes:
        source = SOURCE_FILES[self.language] if self.language else None
        document = {
            "name": NAME,
            "format": self.format,
            "claim": _subject_fields(self.subject, self.format),
            "statement": _statement(self.subject, self.format),
            "verdict": self.verdict,
            "strategy": source and {"language": self.language, "source": source, "sha256": self.files.get(source)},
            "engines": [
                {
                    "name": each.engine,
                    "evidence": each.kind,
                    "unrolled": each.method.unrolled,
                    "word_bits": each.method.word_bits,
                }
                for each in self.entries
            ],
            "tools": dict(sorted(self.tools.items())),
            "files": dict(sorted(self.files.items())),
        }
        return json.dumps(document, indent=2).encode() + b"\n"


def parse(data: bytes) -> Manifest:
    """Only the very bytes that `dump` would write are accepted, so a manifest cannot be read in two ways."""
    try:
        document = json.loads(data)
        if document["name"] != NAME:
            raise Invalid(f"{MANIFEST} is not that of a {NAME}")
        if not 1 <= _typed(document["format"], int) <= FORMAT:
            raise Undecided(
                f"the certificate has format {document['format']}, and this release reads formats 1 to {FORMAT}",
                NextStep.UPGRADE,
            )
        strategy = document["strategy"]
        language = None if strategy is None else Language(strategy["language"])
        manifest = Manifest(
            _subject(document["claim"], document["format"], language),
            Verdict(document["verdict"]),
            language,
            tuple(map(_entry, document["engines"])),
            {_word(name): _word(version) for name, version in document["tools"].items()},
            {name: _word(digest) for name, digest in document["files"].items()},
            document["format"],
        )
        if not re.fullmatch(r"\d{1,4}\.\d{1,4}\.\d{1,4}", manifest.release):
            raise ValueError(f"{manifest.release} is not the number of a release")
        canonical = manifest.dump()
    except InputError as error:
        raise Invalid(f"the claim is wrong: {error}") from None
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
        raise Invalid(f"{MANIFEST} is malformed ({type(error).__name__}: {str(error)[:80]!a})") from None
    if canonical != data:
        hint = "; its line endings have been changed" if b"\r" in data else ""
        raise Invalid(f"{MANIFEST} contradicts itself, or is not in canonical form{hint}")
    _require_fitting(manifest.entries, manifest.subject, manifest.verdict)
    return manifest


def _require_fitting(entries: Sequence[Entry], subject: Subject, verdict: Verdict) -> None:
    kinds = [entry.kind for entry in entries if entry.kind]
    if not kinds:
        raise Invalid("there is no evidence")
    if len(set(kinds)) < len(kinds) or len({entry.engine for entry in entries}) < len(entries):
        raise Invalid("an engine or its evidence is listed twice")
    for entry in entries:
        if entry.kind not in _ENGINES.get(entry.engine, ()):
            raise Invalid(f"no engine `{entry.engine}` leaves {entry.kind or 'no'} evidence")
        if entry.kind and verdict is not (Verdict.REFUTED if entry.kind is Kind.GAME else Verdict.PROVED):
            raise Invalid(f"{entry.kind} evidence cannot show that a claim is {verdict}")
        if not isinstance(subject, Claim) and (entry.kind in (Kind.GRAPH, Kind.GAME) or entry.method != Method()):
            raise Invalid("this evidence is only for claims about a Tiling Game strategy")
        if entry.method != Method() and entry.kind not in (Kind.SAT, Kind.SMT):
            raise Invalid("only SAT and SMT evidence is unrolled, or has words")
        if entry.method.unrolled and isinstance(subject, Claim) and not subject.board:
            raise Invalid("an unrolled game covers one board only")


def _statement(subject: Subject, format_: int) -> str:
    """These words are part of the format, so that no manifest can boast. Those that we print may change."""
    if isinstance(subject, ExposureTheorem):
        return (
            "On every board of the Tiling Game, against all 15 blocks, Charos wins a position exactly when no window "
            "is exposed, that is, has a covered cell and only black ones."
        )
    if isinstance(subject, PathClaim):
        widths = f"width W <= {subject.up_to}" if subject.up_to else "any width"
        return (
            f"On every legal Path Game board of {widths}, the XOR rule and peeling, folded over the gaps from the "
            "source's helpers, name the winner, and the helpers' move wins from every won board."
        )
    boards, blocks = _subtask_words(subject.subtask)
    limits = " and ".join(filter(None, [boards, f"N, M <= {subject.up_to}" if subject.up_to else ""])) or "N, M >= 1"
    where = (
        "the board of {} x {} slots".format(*subject.board)
        if subject.board
        else f"every board of N x M slots with {limits}"
    )
    built = f" It is built with {' and '.join(subject.defines)} defined." * (format_ > 2 and bool(subject.defines))
    return f"The strategy wins the Tiling Game on {where}, against every sequence of {blocks}.{built}"


def _subtask_words(subtask: Subtask) -> tuple[str, str]:
    if subtask.number:
        boards, blocks = _SUBTASK_WORDS[subtask.number]
        return boards, f"{blocks} (subtask {subtask.number})"
    *others, last = map(str, subtask.blocks)
    return "", f"the blocks {', '.join(others)} and {last}" if others else f"the block {last}"


def _subject_fields(subject: Subject, format_: int) -> dict[str, object]:
    if isinstance(subject, ExposureTheorem):
        return {"about": "exposure-theorem"}
    if isinstance(subject, PathClaim):
        return {"about": "path-shortcuts", "up_to": subject.up_to}
    number, blocks = subject.subtask.number, list(map(str, subject.subtask.blocks))
    return {
        "about": "tiling-strategy",
        **({"subtask": number} if number else {"blocks": blocks}),
        "board": subject.board,
        "up_to": subject.up_to,
    } | ({"defines": subject.defines} if format_ > 2 else {})


def _subject(fields: Any, format_: int, language: Language | None) -> Subject:
    if fields["about"] == "exposure-theorem":
        return ExposureTheorem()
    up_to = None if fields["up_to"] is None else _typed(fields["up_to"], int)
    if fields["about"] == "path-shortcuts":
        return PathClaim(up_to)
    if format_ > 2 and "blocks" in fields:
        subtask = of_spellings([_typed(each, str) for each in fields["blocks"]])
    else:
        subtask = SUBTASKS[fields["subtask"]]
    defines = tuple(_typed(each, str) for each in fields["defines"]) if format_ > 2 else ()
    if language is Language.CPP and format_ == 2:
        defines = ("ONLINE_JUDGE",)
    elif defines and language is not Language.CPP:
        raise ValueError("only C++ has macros")
    if fields["board"] is None:
        return Claim(subtask, None, up_to, defines)
    n, m = fields["board"]
    return Claim(subtask, (_typed(n, int), _typed(m, int)), None, defines)


def _entry(fields: Any) -> Entry:
    bits = fields["word_bits"]
    if bits is not None and not 1 <= _typed(bits, int) <= MAX_WORD_BITS:
        raise ValueError(f"words must have 1 to {MAX_WORD_BITS} bits")
    kind = None if fields["evidence"] is None else Kind(fields["evidence"])
    return Entry(_word(fields["name"]), kind, Method(_typed(fields["unrolled"], bool), bits))


def _typed(value: object, kind: type[T]) -> T:
    if type(value) is not kind:
        raise TypeError(f"expected {kind.__name__}")
    return value


def _word(value: object) -> str:
    if not re.fullmatch(r"[A-Za-z0-9.+-]{1,64}", text := _typed(value, str)):
        raise ValueError(f"{text} is not a name, version or hash")
    return text
