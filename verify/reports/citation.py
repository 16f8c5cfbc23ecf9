"""A valid certificate as BibTeX, LaTeX or Markdown. It names no path, since its readers will have their own."""

import re
import shlex
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple
from urllib.parse import quote

from game.claims import Claim, Verdict
from proofs.checker.check import Valid
from verify import __version__

_LATEX = {
    **{character: f"\\{character}" for character in "#$%&_"},
    **{"\\": r"\textbackslash{}", "{": r"\textbraceleft{}", "}": r"\textbraceright{}", "|": r"\textbar{}"},
    **{"~": r"\textasciitilde{}", "^": r"\textasciicircum{}", "<": r"\textless{}", ">": r"\textgreater{}"},
    **{"`": r"\textasciigrave{}", '"': r"{\char34}"},
}
_LATEX_CODE = _LATEX | {"'": r"\textquotesingle{}", "-": "-{}"}
_NOT_COMPARED = " The pages stored with it were not compared."


class Origin(NamedTuple):
    author: str | None = None
    year: str | None = None
    url: str | None = None


@dataclass(frozen=True)
class Citation:
    statement: str
    version: str
    """The release that has checked it. Who wrote it, the certificate can only claim."""
    digest: str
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


def citation_of(valid: Valid, has_copy: bool, origin: Origin) -> Citation:
    manifest = valid.manifest
    words = ["charos check DIR", *["--strategy FILE"] * has_copy]
    statement = str(manifest.subject)
    if isinstance(manifest.subject, Claim) and manifest.format > 2:
        words += [f"--define {shlex.quote(each)}" for each in manifest.subject.defines]
    if manifest.verdict is Verdict.REFUTED:
        statement = f"It is false that {statement[0].lower()}{statement[1:]}"
        words.append("--expect refuted")
    return Citation(
        statement,
        __version__,
        valid.digest,
        valid.source.sha256 if valid.source else None,
        f"How it was checked: {'; and '.join(valid.checks.values())}." + _NOT_COMPARED * valid.is_foreign,
        " ".join([*words, "--digest", valid.digest]),
        origin,
    )


def _prose(text: str) -> str:
    for sign, name in ("<=", "le"), (">=", "ge"), ("x", "times"):
        text = text.replace(f" {sign} ", f" \0{name}\1 ")
    return _escaped(text).replace("\0", "$\\").replace("\1", "$")


def _escaped(text: str) -> str:
    return "".join(_LATEX.get(character, character) for character in text)


def _code(text: str) -> str:
    """Typewriter text that may break every few characters, since a hash is longer than a line."""
    characters = [_LATEX_CODE.get(character, character) for character in text]
    pieces = ("".join(characters[start : start + 8]) for start in range(0, len(characters), 8))
    return r"\texttt{" + r"\allowbreak{}".join(pieces) + "}"


def _latex_note(citation: Citation) -> str:
    source = f"The source has SHA-256 {_code(citation.source_hash)}. " if citation.source_hash else ""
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
        "title": "{" + _prose(citation.statement).removesuffix(".") + "}",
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
        f"\\begin{{theorem}}{credit}\n{_prose(citation.statement)}\n\\end{{theorem}}\n"
        f"\\begin{{proof}}\\raggedright\nChecked by charos-verify {citation.version}. {_latex_note(citation)}.\n"
        "\\end{proof}"
    )


def _inert(text: str) -> str:
    """A comparison between spaces means nothing to Markdown."""
    return re.sub(r"[\\`*_{}\[\]&#!|~$@:]|[<>](?!= )", r"\\\g<0>", text)


def markdown(citation: Citation) -> str:
    credit = f" ({_inert(citation.credit)})" if citation.credit else ""
    source = f"The source has SHA-256 `{citation.source_hash}`. " if citation.source_hash else ""
    place = f", and is at <{citation.url}>" if citation.url else ""
    return (
        f"**Theorem**{credit}. {_inert(citation.statement)}\n\n{citation.method} {source}The certificate, checked by "
        f"charos-verify {citation.version}, has digest `{citation.digest}`{place}. "
        f"Check it with:\n\n    {citation.command}"
    )


FORMATS: dict[str, Callable[[Citation], str]] = {"bibtex": bibtex, "latex": latex, "markdown": markdown}
