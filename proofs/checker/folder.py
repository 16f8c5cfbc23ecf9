"""Reads a certificate from disk, within limits and without leaving its folder."""

import hashlib
import os
import re
import stat
from collections.abc import Iterator
from pathlib import Path

from game.errors import InputError
from proofs.checker.manifest import MANIFEST, Invalid, Manifest, parse

MAX_FILES = 1000
MAX_MANIFEST_BYTES = 1 << 20
MAX_TOTAL_BYTES = 128 << 20

_LEFT_BY_FILE_BROWSERS = ".DS_Store", "Thumbs.db"
_LEFT_BY_COQ = re.compile(r"coq/(Makefile|Makefile\.conf|\.[ln]ia\.cache|\.\w+\.aux|\w+\.(vo[ks]?|glob))")
_DEPENDENCY = re.compile(rb"\w+\.[\w. ]+:[\w./+@ -]*")


def sha256(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def read(folder: Path) -> tuple[Manifest, dict[str, bytes]]:
    """The manifest and every file, each with the hash that the manifest gives it."""
    try:
        manifest, names = survey(folder)
        if missing := manifest.files.keys() - names:
            raise Invalid(f"{min(missing)!a} is missing")
        files = {name: (folder / name).read_bytes() for name in names}
    except OSError as error:
        raise InputError(f"cannot read {error.filename}: {error.strerror}") from None
    for name, digest in manifest.files.items():
        if sha256(files[name]) != digest:
            raise Invalid(f"{name!a} does not have the hash that the manifest gives")
    return manifest, {name: files[name] for name in manifest.files}


def survey(folder: Path) -> tuple[Manifest, set[str]]:
    """Only names found in the folder are ever opened, so the manifest cannot point elsewhere."""
    sizes = dict(_regular_files(folder))
    if MANIFEST not in sizes:
        raise Invalid(f"there is no {MANIFEST}")
    if sizes[MANIFEST] > MAX_MANIFEST_BYTES or sum(sizes.values()) > MAX_TOTAL_BYTES:
        raise Invalid(f"a certificate has at most {MAX_TOTAL_BYTES >> 20} MB, and its manifest at most 1 MB")
    manifest = parse((folder / MANIFEST).read_bytes())
    if unlisted := sizes.keys() - manifest.files.keys() - {MANIFEST}:
        raise Invalid(f"{min(unlisted)!a} is not listed in the manifest")
    return manifest, set(sizes)


def _regular_files(folder: Path, prefix: str = "") -> Iterator[tuple[str, int]]:
    with os.scandir(folder) as entries:
        for count, entry in enumerate(entries, 1):
            name, status = prefix + entry.name, entry.stat(follow_symlinks=False)
            if count > (MAX_FILES if prefix else 20):
                raise Invalid("there are too many files")
            if stat.S_ISDIR(status.st_mode) and not prefix:
                yield from _regular_files(folder / name, f"{name}/")
            elif not stat.S_ISREG(status.st_mode):
                raise Invalid(f"{name!a} is not a regular file")
            elif not _is_litter(name, Path(entry.path), status.st_size):
                yield name, status.st_size


def _is_litter(name: str, path: Path, size: int) -> bool:
    if name == "coq/.Makefile.d":  # A later `make` would obey it, so it may hold nothing but dependencies.
        return size <= MAX_MANIFEST_BYTES and all(map(_DEPENDENCY.fullmatch, path.read_bytes().splitlines()))
    return path.name in _LEFT_BY_FILE_BROWSERS or bool(_LEFT_BY_COQ.fullmatch(name))
