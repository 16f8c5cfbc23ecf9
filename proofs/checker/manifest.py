"""A certificate's manifest, which docs/certificate-format.md specifies."""

import json
import re
from dataclasses import dataclass
from typing import Any, TypeVar

from game.claims import Claim, ExposureTheorem, PathClaim, Subject, Verdict
from game.errors import InputError, Undecided
from game.tiling.subtasks import SUBTASKS
from proofs.checker.evidence import Kind, Method
from proofs.obligations.induction import MAX_WORD_BITS
from strategy.source import Language

T = TypeVar("T")

FORMAT = 2
"""What we write. Every earlier format is read too."""
NAME = "charos-verify certificate"
MANIFEST = "manifest.json"
SOURCE_FILES = {Language.PYTHON: "strategy.py.txt", Language.CPP: "strategy.cpp.txt"}
"""The ending keeps Python, test runners and build tools from ever picking the source up."""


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

    def dump(self) -> bytes:
        source = SOURCE_FILES[self.language] if self.language else None
        document = {
            "name": NAME,
            "format": self.format,
            "claim": _subject_fields(self.subject),
            "statement": str(self.subject),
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
                f"the certificate has format {document['format']}, and this release reads formats 1 to {FORMAT}"
            )
        strategy = document["strategy"]
        manifest = Manifest(
            _subject(document["claim"]),
            Verdict(document["verdict"]),
            None if strategy is None else Language(strategy["language"]),
            tuple(map(_entry, document["engines"])),
            {_word(name): _word(version) for name, version in document["tools"].items()},
            {name: _word(digest) for name, digest in document["files"].items()},
            document["format"],
        )
        canonical = manifest.dump()
    except InputError as error:
        raise Invalid(f"the claim is wrong: {error}") from None
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
        raise Invalid(f"{MANIFEST} is malformed ({type(error).__name__}: {str(error)[:80]!a})") from None
    if canonical != data:
        hint = "; its line endings have been changed" if b"\r" in data else ""
        raise Invalid(f"{MANIFEST} contradicts itself, or is not in canonical form{hint}")
    return manifest


def _subject_fields(subject: Subject) -> dict[str, object]:
    if isinstance(subject, ExposureTheorem):
        return {"about": "exposure-theorem"}
    if isinstance(subject, PathClaim):
        return {"about": "path-shortcuts", "up_to": subject.up_to}
    return {
        "about": "tiling-strategy",
        "subtask": subject.subtask.number,
        "board": subject.board,
        "up_to": subject.up_to,
    }


def _subject(fields: Any) -> Subject:
    if fields["about"] == "exposure-theorem":
        return ExposureTheorem()
    up_to = None if fields["up_to"] is None else _typed(fields["up_to"], int)
    if fields["about"] == "path-shortcuts":
        return PathClaim(up_to)
    subtask = SUBTASKS[fields["subtask"]]
    if fields["board"] is None:
        return Claim(subtask, None, up_to)
    n, m = fields["board"]
    return Claim(subtask, (_typed(n, int), _typed(m, int)))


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
