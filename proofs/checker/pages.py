"""A certificate's files for people. They follow from the manifest, so the code that wrote them can tell a boast."""

from collections.abc import Sequence
from pathlib import Path

from game.claims import Claim, ExposureTheorem, PathClaim, Verdict
from proofs.checker.evidence import MACHINE, Kind, Method
from proofs.checker.manifest import SOURCE_FILES, Manifest
from semantics.source import Language

PAGE, ARGUMENT, ATTRIBUTES = PAGES = "README.md", "argument.md", ".gitattributes"

_EVIDENCE_WORDS = {
    Kind.SAT: "`sat/` holds each obligation as DIMACS CNF, with an LRAT proof that it is unsatisfiable.",
    Kind.SMT: "`smt/` holds each obligation as an SMT-LIB script, which a checker must solve again.",
    Kind.COQ: "`coq/` holds the theorem, in `Main.v`. Build it with `coq_makefile -f _CoqProject -o Makefile && make`. "
    "Rocq calls the first command `rocq makefile`.",
    Kind.GRAPH: "`graph/` holds the explored state graph of each board.",
    Kind.GAME: "`game/` holds a lost game, as the sample grader's input and output.",
}
_COQ_STATEMENTS = {
    Claim: "`Rules.v`, `Strategy.v` and `Machine.v`",
    PathClaim: "`PathRules.v` and `PathShortcuts.v`",
    ExposureTheorem: "`Rules.v` and `Positions.v`",
}
_HOW_TO_CHECK = """

The digest to cite is the SHA-256 of `manifest.json`. To check the certificate, install charos-verify and run:

    charos check THIS_FOLDER{}

That runs no code from this folder. Code that cannot be translated is tied to the evidence only by running it: read it
first, and then add `--strategy` with your own copy."""


def pages(manifest: Manifest) -> dict[str, bytes]:
    """Git must leave line endings alone, or the hashes would change."""
    files = {ATTRIBUTES: b"* -text\n"}
    lines = [f"# Certificate: {manifest.verdict}", "", f"The claim: {manifest.subject}", ""]
    if manifest.language:
        lines += [f"The code in question is `{SOURCE_FILES[manifest.language]}`.", ""]
    for entry in manifest.entries:
        words = _EVIDENCE_WORDS[entry.kind] if entry.kind else "It ran, but the verdict here does not rest on it."
        lines.append(f"- Engine `{entry.engine}`. {words}")
    text = "\n".join(lines) + _HOW_TO_CHECK.format(" --expect refuted" * (manifest.verdict is Verdict.REFUTED))
    if MACHINE in manifest.files:
        text += f"\n\n`{MACHINE}` is what the translator makes of the code, and what the evidence is about."
        text += " For C++, that too is checked only with `--strategy`." * (manifest.language is Language.CPP)
    if argument := _argument(manifest):
        files[ARGUMENT] = (Path(__file__).parents[1] / "obligations" / argument).read_bytes()
        text += f"\n\n[A written argument]({ARGUMENT}) leads from the obligations to the claim."
    evidence = [(entry.kind, entry.method) for entry in manifest.entries if entry.kind]
    text += "\n\n## What is trusted\n\n"
    text += "".join(f"- {each}\n" for each in trusted(manifest, evidence, MACHINE in manifest.files))
    return files | {PAGE: text.encode()}


def trusted(manifest: Manifest, evidence: Sequence[tuple[Kind, Method]], has_machine: bool) -> list[str]:
    """All that the check relies on. Where there are several kinds of evidence, any one of them is enough."""
    items = ["CPython, the checker, and its reading of the rules"]
    if has_machine or isinstance(manifest.subject, PathClaim):
        items.append("The translator, which reads the source into terms")
        if manifest.language is Language.CPP:
            items.append("Your g++'s preprocessor and headers, libclang, and our models of the standard library")
    elif manifest.language:
        items.append("Your own Python or compiler, and the host that runs your copy and compares its states")
        if any(kind is Kind.GRAPH for kind, _ in evidence):
            items.append("The translator, if running your copy leaves doubt that its moves depend on its state alone")
    for kind, method in evidence:
        if kind in (Kind.SAT, Kind.SMT):
            statement = "the unrolling of the game" if method.unrolled else "the obligations, their written argument"
            solving = "the bit-blaster with the LRAT checker; no solver" if kind is Kind.SAT else "z3"
            items.append(f"For `{kind}/`: {statement}, and {solving}")
        elif kind is Kind.COQ:
            statement = _COQ_STATEMENTS[type(manifest.subject)]
            items.append(f"For `coq/`: the statement in `Main.v`, {statement}, and Coq's kernel; no solver")
    return items


def _argument(manifest: Manifest) -> str | None:
    solved = [each for each in manifest.entries if each.kind in (Kind.SAT, Kind.SMT)]
    if isinstance(manifest.subject, Claim):
        return "induction.md" if any(not each.method.unrolled for each in solved) else None
    return ("path.md" if isinstance(manifest.subject, PathClaim) else "exposure.md") if solved else None
