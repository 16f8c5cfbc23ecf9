"""A valid certificate as BibTeX, LaTeX or Markdown."""

import shlex
from collections.abc import Callable
from dataclasses import dataclass

from game.claims import Verdict
from proofs.checker.check import Valid

_LATEX = {
    **{character: f"\\{character}" for character in "#$%&_"},
    **{"\\": r"\textbackslash{}", "{": r"\textbraceleft{}", "}": r"\textbraceright{}", "|": r"\textbar{}"},
    **{"~": r"\textasciitilde{}", "^": r"\textasciicircum{}", "<": r"\textless{}", ">": r"\textgreater{}"},
    **{"'": r"\textquotesingle{}", "`": r"\textasciigrave{}", '"': r"{\char34}", "-": "-{}"},
}


@dataclass(frozen=True)
class Citation:
    statement: str
    version: str
    digest: str
    source_hash: str | None
    command: str


def citation_of(valid: Valid, folder: str, strategy: str | None) -> Citation:
    manifest = valid.manifest
    words = ["charos", "check", f"./{folder}" if folder.startswith("-") else folder]
    words += [f"--strategy={strategy}"] * (strategy is not None)
    statement = str(manifest.subject)
    if manifest.verdict is Verdict.REFUTED:
        statement = f"It is false that {statement[0].lower()}{statement[1:]}"
        words += ["--expect", "refuted"]
    command = "".join(each if each.isprintable() else "?" for each in shlex.join([*words, "--digest", valid.digest]))
    version = manifest.tools.get("charos-verify", "")
    return Citation(statement, version, valid.digest, valid.source.sha256 if valid.source else None, command)


def _prose(text: str) -> str:
    return text.replace(" <= ", r" $\le$ ").replace(" >= ", r" $\ge$ ").replace(" x ", r" $\times$ ")


def _code(text: str) -> str:
    """Typewriter text that may break every few characters, since a hash is longer than a line."""
    characters = [_LATEX.get(character, character) for character in text]
    pieces = ("".join(characters[start : start + 8]) for start in range(0, len(characters), 8))
    return r"\texttt{" + r"\allowbreak{}".join(pieces) + "}"


def _latex_note(citation: Citation) -> str:
    source = f"The source has SHA-256 {_code(citation.source_hash)}. " if citation.source_hash else ""
    return f"{source}The certificate has digest {_code(citation.digest)}. Check it with {_code(citation.command)}"


def bibtex(citation: Citation) -> str:
    fields = {
        "key": "charos-verify",
        "title": "{" + _prose(citation.statement).removesuffix(".") + "}",
        "howpublished": f"Certificate by charos-verify {citation.version}",
        "note": _latex_note(citation),
        "sha256": citation.digest,
    }
    return (
        f"@misc{{charos-{citation.digest[:12]},\n"
        + "".join(f"  {key} = {{{value}}},\n" for key, value in fields.items())
        + "}"
    )


def latex(citation: Citation) -> str:
    return (
        f"% Certificate {citation.digest}. Needs amsthm and \\newtheorem{{theorem}}{{Theorem}}.\n"
        f"\\begin{{theorem}}\n{_prose(citation.statement)}\n\\end{{theorem}}\n"
        f"\\begin{{proof}}\\raggedright\nBy charos-verify {citation.version}. {_latex_note(citation)}.\n"
        "\\end{proof}"
    )


def markdown(citation: Citation) -> str:
    source = f"The source has SHA-256 `{citation.source_hash}`. " if citation.source_hash else ""
    return (
        f"**Theorem.** {citation.statement}\n\n{source}The certificate, by charos-verify {citation.version}, "
        f"has digest `{citation.digest}`. Check it with:\n\n    {citation.command}"
    )


FORMATS: dict[str, Callable[[Citation], str]] = {"bibtex": bibtex, "latex": latex, "markdown": markdown}
