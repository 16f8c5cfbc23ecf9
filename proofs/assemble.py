"""Puts a verdict's evidence together as the files of a certificate."""

import sys
from collections.abc import Mapping
from dataclasses import replace

from game.claims import Claim, Subject, Verdict
from game.tiling.formats import format_input, format_moves
from game.tiling.rules import Game
from proofs.checker.evidence import GAME_INPUT, GAME_MOVES, MACHINE, PROOFS, Evidence, Kind, Method
from proofs.checker.folder import MAX_FILES, MAX_TOTAL_BYTES, sha256
from proofs.checker.manifest import CODE, MANIFEST, PYTHON, SOURCE_FILES, Entry, Manifest
from proofs.checker.origin import code_hash
from proofs.checker.pages import pages
from semantics.machine.machine import Machine
from semantics.machine.machine_text import dump_machine
from semantics.source import Language, Source

_ROOM_FOR_THE_REST = 4 << 20


def game_evidence(game: Game) -> Evidence:
    files = {GAME_INPUT: format_input(game.n, game.m, game.blocks), GAME_MOVES: format_moves(game.moves)}
    return Evidence(Kind.GAME, {name: text.encode() for name, text in files.items()})


def assemble(
    subject: Subject,
    verdict: Verdict,
    source: Source | None,
    machine: Machine | None,
    engines: Mapping[str, Evidence | None],
    tools: dict[str, str],
) -> dict[str, bytes] | None:
    """All the files, or None if no engine has evidence that fits."""
    files = {SOURCE_FILES[source.language]: source.data} if source else {}
    if machine and not machine.is_flat:
        # The checker plays no loop. It judges either an induction on the machine, or what running the file gave.
        inductions = {name: each for name, each in engines.items() if each and each.kind in PROOFS}
        engines, machine = (dict.fromkeys(engines) | inductions, machine) if inductions else (engines, None)
    files |= {MACHINE: dump_machine(machine)} if machine else {}
    entries = []
    for engine, evidence in engines.items():
        size = sum(map(len, [*files.values(), *(evidence.files.values() if evidence else ())]))
        if evidence and size <= MAX_TOTAL_BYTES - _ROOM_FOR_THE_REST and len(evidence.files) <= MAX_FILES:
            files |= {f"{evidence.kind}/{name}": data for name, data in evidence.files.items()}
            entries.append(Entry(engine, evidence.kind, evidence.method))
        else:
            entries.append(Entry(engine, None, Method()))
    if not any(entry.kind for entry in entries):
        return None
    tools = tools | {CODE: code_hash()}
    if isinstance(subject, Claim) and source and source.language is Language.PYTHON and not machine:
        tools[PYTHON] = "{}.{}".format(*sys.version_info)  # Only then, or the digest would differ needlessly.
    manifest = Manifest(
        subject, verdict, source.language if source else None, tuple(entries), tools, dict.fromkeys(files, "")
    )
    files |= pages(manifest)
    return files | {MANIFEST: replace(manifest, files={name: sha256(data) for name, data in files.items()}).dump()}
