"""A valid certificate as BibTeX, LaTeX or Markdown. It names no folder, since its readers will have their own."""

import re
import shlex
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

from game.claims import Claim, PathClaim, Subject, Verdict
from proofs.checker.check import Valid
from proofs.checker.manifest import SOURCE_FILES
from semantics.source import shipped
from verify import __version__

_LATEX = {
    **{character: f"\\{character}" for character in "#$%&_"},
    **{"\\": r"\textbackslash{}", "{": r"\textbraceleft{}", "}": r"\textbraceright{}", "|": r"\textbar{}"},
    **{"~": r"\textasciitilde{}", "^": r"\textasciicircum{}", "<": r"\textless{}", ">": r"\textgreater{}"},
    **{"`": r"\textasciigrave{}", '"': r"{\char34}"},
}
_LATEX_CODE = _LATEX | {"'": r"\textquotesingle{}", "-": "-{}", ",": ",{}"}
_SIGNS = {"x": r"\times", "<=": r"\le", ">=": r"\ge", "=": "="}
_FORMULA_OR_CHARACTER = re.compile(rf"\b(N, M|[NMW]|\d+) ({'|'.join(_SIGNS)}) (M|\d+)\b|.")
_NOT_COMPARED = " The pages stored with it were not compared."


class Origin(NamedTuple):
    author: str | None = None
    year: str | None = None
    url: str | None = None


class Verbatim(NamedTuple):
    """A user's text, in which nothing is markup or mathematics."""

    text: str


@dataclass(frozen=True)
class Citation:
    statement: list[str | Verbatim]
    version: str
    """The release that has checked it. Who wrote it, the certificate can only claim."""
    digest: str
    source_name: str
    source_hash: str | None
    method: str
    command: str
    origin: Origin

    @property
    def url(self) -> str | None:
        """With nothing left in it that a format could take for its own."""
        return self.origin.url and quote(
            re.sub("%(?![0-9A-Fa-f]{2})", "%25", self.origin.url), safe="%/:?#[]@!$&()*+,;="
        )

    @property
    def credit(self) -> str:
        return ", ".join(filter(None, [self.origin.author, self.origin.year]))


def citation_of(valid: Valid, copy: str | None, origin: Origin) -> Citation:
    """`copy` is the path of the user's own file."""
    manifest, name = valid.manifest, _source_name(valid, copy)
    words = ["charos check DIR", *["--strategy FILE"] * bool(copy)]
    if isinstance(manifest.subject, Claim) and manifest.format > 2:
        words += [f"--define {shlex.quote(each)}" for each in manifest.subject.defines]
    if manifest.verdict is Verdict.REFUTED:
        words.append("--expect refuted")
    return Citation(
        _statement(manifest.subject, manifest.verdict, name),
        __version__,
        valid.digest,
        name,
        valid.source.sha256 if valid.source else None,
        f"How it was checked: {'; and '.join(valid.checks.values())}." + _NOT_COMPARED * valid.is_foreign,
        " ".join([*words, "--digest", valid.digest]),
        origin,
    )


def _source_name(valid: Valid, copy: str | None) -> str:
    """A certificate does not record what its source was called, and keeps it under a name of its own."""
    if copy:
        return "".join(each if each.isprintable() else ascii(each)[1:-1] for each in Path(copy).name)
    if not valid.source:
        return ""
    ours = shipped("shortcuts.py") if isinstance(valid.manifest.subject, PathClaim) else shipped()
    return Path(ours.name).name if ours.data == valid.source.data else SOURCE_FILES[valid.source.language]


def _statement(subject: Subject, verdict: Verdict, name: str) -> list[str | Verbatim]:
    if not isinstance(subject, Claim):
        return [str(subject)]
    opening = "It is false that the strategy in " if verdict is Verdict.REFUTED else "The strategy in "
    pieces: list[str | Verbatim] = [
        opening,
        Verbatim(name),
        str(replace(subject, defines=())).removeprefix("The strategy"),
    ]
    for index, macro in enumerate(subject.defines):
        pieces += [" and " if index else " It is built with ", Verbatim(macro)]
    return pieces + [" defined."] * bool(subject.defines)


def _set(pieces: list[str | Verbatim], prose: Callable[[str], str], code: Callable[[str], str]) -> str:
    return "".join(code(each.text) if isinstance(each, Verbatim) else prose(each) for each in pieces)


def _prose(text: str) -> str:
    """Only for our own words."""
    return _FORMULA_OR_CHARACTER.sub(
        lambda found: f"${found[1]} {_SIGNS[found[2]]} {found[3]}$" if found[1] else _escaped(found[0]), text
    )


def _escaped(text: str) -> str:
    return "".join(_LATEX.get(character, character) for character in text)


def _code(text: str) -> str:
    """Typewriter text that may break every few characters, since a hash is longer than a line."""
    characters = [_LATEX_CODE.get(character, character) for character in text]
    pieces = ("".join(characters[start : start + 8]) for start in range(0, len(characters), 8))
    return r"\texttt{" + r"\allowbreak{}".join(pieces) + "}"


def _about_source(citation: Citation, code: Callable[[str], str]) -> str:
    if not citation.source_hash:
        return ""
    return f"The source, {code(citation.source_name)}, has SHA-256 {code(citation.source_hash)}. "


def _latex_note(citation: Citation) -> str:
    source = _about_source(citation, _code)
    place = f", and is at {_code(citation.url)}" if citation.url else ""
    return (
        f"{_prose(citation.method)} {source}The certificate has digest {_code(citation.digest)}{place}. "
        f"Check it with {_code(citation.command)}"
    )


def _bibtex_names(authors: str) -> str:
    """BibTeX takes commas to part a name, and fails on more than two or on one at the end. Braces keep those whole."""
    names = re.split(r" and ", _escaped(authors), flags=re.IGNORECASE)
    return " and ".join(f"{{{name}}}" if name.count(",") > 2 or name.endswith(",") else name for name in names)


def bibtex(citation: Citation) -> str:
    fields = {
        "key": "charos-verify",
        "author": citation.origin.author and _bibtex_names(citation.origin.author),
        "title": "{" + _set(citation.statement, _prose, _code).removesuffix(".") + "}",
        "year": citation.origin.year,
        "howpublished": f"Certificate, checked by charos-verify {citation.version}",
        "url": citation.url,
        "note": _latex_note(citation),
        "sha256": citation.digest,
    }
    lines = "".join(f"  {key} = {{{value}}},\n" for key, value in fields.items() if value)
    return f"@misc{{charos-{citation.digest[:12]},\n{lines}}}"


def latex(citation: Citation) -> str:
    credit = f"[{{{_escaped(citation.credit)}}}]" if citation.credit else ""
    return (
        f"% Certificate {citation.digest}. Needs amsthm and \\newtheorem{{theorem}}{{Theorem}}.\n"
        f"\\begin{{theorem}}{credit}\n{_set(citation.statement, _prose, _code)}\n\\end{{theorem}}\n"
        f"\\begin{{proof}}\\raggedright\nChecked by charos-verify {citation.version}. {_latex_note(citation)}.\n"
        "\\end{proof}"
    )


def _inert(text: str) -> str:
    """A comparison between spaces means nothing to Markdown."""
    return re.sub(r"[\\`*_{}\[\]&#!|~$@:]|[<>](?!= )", r"\\\g<0>", text)


def _span(text: str) -> str:
    """Markdown's code ends only at a run of backticks as long as the one that began it."""
    fence = "`" + max(re.findall("`+", text), default="")
    padding = " " * ("`" in text)
    return f"{fence}{padding}{text}{padding}{fence}"


def markdown(citation: Citation) -> str:
    credit = f" ({_inert(citation.credit)})" if citation.credit else ""
    source = _about_source(citation, _span)
    place = f", and is at <{citation.url}>" if citation.url else ""
    return (
        f"**Theorem**{credit}. {_set(citation.statement, _inert, _span)}\n\n"
        f"{citation.method} {source}The certificate, checked by "
        f"charos-verify {citation.version}, has digest `{citation.digest}`{place}. "
        f"Check it with:\n\n    {citation.command}"
    )


FORMATS: dict[str, Callable[[Citation], str]] = {"bibtex": bibtex, "latex": latex, "markdown": markdown}
