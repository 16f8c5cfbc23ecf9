"""Puts a verdict's evidence together as the files of a certificate."""

from collections.abc import Mapping
from dataclasses import replace

from game.claims import Subject, Verdict
from game.tiling.formats import format_input, format_moves
from game.tiling.rules import Game
from proofs.checker.folder import MAX_FILES, MAX_TOTAL_BYTES, sha256
from proofs.checker.manifest import ATTRIBUTES, MANIFEST, PAGE, SOURCE_FILES, Entry, Manifest
from proofs.evidence import Evidence, Kind, Method
from strategy.source import Source

GAME_INPUT, GAME_MOVES = "input.txt", "moves.txt"

_ROOM_FOR_THE_REST = 4 << 20


def game_evidence(game: Game) -> Evidence:
    files = {GAME_INPUT: format_input(game.n, game.m, game.blocks), GAME_MOVES: format_moves(game.moves)}
    return Evidence(Kind.GAME, {name: text.encode() for name, text in files.items()})


def frame(manifest: Manifest, source: Source | None) -> dict[str, bytes]:
    """The files that are not evidence. Git must leave line endings alone, or the hashes would change."""
    files = {PAGE: manifest.page(), ATTRIBUTES: b"* -text\n"}
    return files | {SOURCE_FILES[source.language]: source.data} if source else files


def assemble(
    subject: Subject,
    verdict: Verdict,
    source: Source | None,
    engines: Mapping[str, Evidence | None],
    tools: dict[str, str],
) -> dict[str, bytes] | None:
    """All the files, or None if no engine has evidence that fits."""
    files: dict[str, bytes] = {}
    entries = []
    for engine, evidence in engines.items():
        size = sum(map(len, [*files.values(), *(evidence.files.values() if evidence else ())]))
        if evidence and size <= MAX_TOTAL_BYTES - _ROOM_FOR_THE_REST and len(evidence.files) <= MAX_FILES:
            files |= {f"{evidence.kind}/{name}": data for name, data in evidence.files.items()}
            entries.append(Entry(engine, evidence.kind, evidence.method))
        else:
            entries.append(Entry(engine, None, Method()))
    if not files:
        return None
    manifest = Manifest(subject, verdict, source.language if source else None, tuple(entries), tools, {})
    files |= frame(manifest, source)
    return files | {MANIFEST: replace(manifest, files={name: sha256(data) for name, data in files.items()}).dump()}
