"""How every command that proves something begins and ends."""

import json
from argparse import Namespace
from pathlib import Path

from game.claims import Subject, Verdict
from game.console import Exit
from semantics.machine.machine import Machine
from semantics.source import Language, Source
from semantics.translation import Translation
from verify import __version__
from verify.cli.files import require_replaceable, write_certificate
from verify.reports.result import result_json, result_text
from verify.telling.story import Teller
from verify.workflows.result import Result

_EXITS = {Verdict.PROVED: Exit.YES, Verdict.REFUTED: Exit.NO, Verdict.UNDECIDED: Exit.UNDECIDED}
_FOR_EVIDENCE = "Use `--engine smt` or a smaller board, to get evidence that a certificate can hold."


def wants_certificate(arguments: Namespace) -> bool:
    """Whether to keep evidence. A place that cannot take it is refused now, before the work."""
    if arguments.out is not None:
        require_replaceable(Path(arguments.out))
    return arguments.out is not None


def conclude(
    arguments: Namespace,
    subject: Subject,
    source: Source | None,
    result: Result,
    translation: Translation | None = None,
) -> Exit:
    machine, teller = (
        (translation.machine, Teller(source, lambda: translation)) if source and translation else (None, None)
    )
    digest = None if arguments.out is None else _certify(Path(arguments.out), subject, source, machine, result)
    is_short = arguments.out is not None and not digest and result.verdict is Verdict.PROVED
    if arguments.json:
        certificate = digest and {"folder": arguments.out, "digest": digest}
        extras = {"certificate": certificate} | ({"next_step": _FOR_EVIDENCE} if is_short else {})
        print(json.dumps(result_json(subject, source, result, teller) | extras))
    else:
        print(result_text(subject, source, result, teller))
        if digest:
            print(f"Certificate: {arguments.out}, with digest {digest}")
        elif arguments.out is not None:
            print("No certificate was written: there is no evidence, or too much, to store.")
            print(f"Next step: {_FOR_EVIDENCE}\n" * is_short, end="")
    return Exit.UNDECIDED if is_short else _EXITS[result.verdict]


def _certify(
    path: Path, subject: Subject, source: Source | None, machine: Machine | None, result: Result
) -> str | None:
    from importlib.metadata import version

    from proofs import assemble
    from proofs.checker import folder
    from proofs.checker.manifest import COMPILER, COQ, MANIFEST, RELEASE

    if result.verdict is Verdict.UNDECIDED:
        return None
    engines = {name: each.evidence for name, each in result.outcomes.items() if each.verdict is result.verdict}
    if result.game:
        engines = {next(iter(engines)): assemble.game_evidence(result.game)}
    tools = {RELEASE: __version__} | {name: version(name) for name in ("python-sat", "z3-solver")}
    if "coq" in engines:
        from proofs.solvers import coq

        tools[COQ] = coq.version()
    if source and source.language is Language.CPP:
        from semantics.cpp.toolchain.gxx import compiler

        tools[COMPILER] = compiler().description
    files = assemble.assemble(subject, result.verdict, source, machine, engines, tools)
    if files is None:
        return None
    write_certificate(path, files)
    return folder.sha256(files[MANIFEST])
