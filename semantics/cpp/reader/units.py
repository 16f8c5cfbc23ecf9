"""Runs clang's parser. Nearly all its time would go to `<bits/stdc++.h>`, so that can be parsed once and kept."""

import re
from contextlib import suppress
from pathlib import Path
from typing import Any

from clang import cindex

from game.advice import NextStep
from game.errors import Undecided
from semantics.cpp.reader.cursors import is_own
from semantics.cpp.toolchain.gxx import ONE_THAT_WORKS, SOURCE_FILE, compiler
from semantics.cpp.words import NAME_CHECK_FAILS
from semantics.refusal import OutsideSubset

_FLAGS = "-std=gnu++20", "-nostdinc", "-fsigned-char", "-w", "-Wno-register", "-Wno-c++11-narrowing"
_LIBRARY = "bits/stdc++.h"


class ClangObjects(Undecided):
    def __init__(self, where: str, what: str) -> None:
        super().__init__(f"{where}: clang says: {what}", NextStep.WRITE_STANDARD_CPP)
        self.what = what


def precompile(folders: list[str], target: Path) -> None:
    arguments = ["-xc++-header", "-fpch-instantiate-templates", *_arguments(folders)]
    try:
        header = next(path for each in folders if (path := Path(each, _LIBRARY)).exists())
        unit = cindex.Index.create().parse(str(header), arguments, options=cindex.TranslationUnit.PARSE_INCOMPLETE)
        _without_errors(unit).save(str(target))
    except (StopIteration, cindex.TranslationUnitLoadError, cindex.TranslationUnitSaveError):
        raise Undecided("the library cannot be precompiled") from None


def parsed(text: bytes, folders: list[str], precompiled: Path | None) -> Any:
    def parse(*more: str) -> Any:
        arguments = ["-xc++", *_arguments(folders), *more]
        return _without_errors(cindex.Index.create().parse(SOURCE_FILE, arguments, [(SOURCE_FILE, text)]))

    if precompiled:
        with suppress(Undecided, cindex.TranslationUnitLoadError):
            # Only with this flag does clang object if a system header has changed since.
            return parse("-include-pch", str(precompiled), "-Xclang", "-fmodules-validate-system-headers")
    return parse()


def require_readable_headers(includes: bytes, folders: list[str]) -> None:
    """If clang fails on the headers alone, no line of the file is to blame."""
    try:
        parsed(includes, folders, None)
    except ClangObjects as objection:
        raise Undecided(
            f"our libclang cannot read the headers of g++ {compiler().version} ({objection.what}): {ONE_THAT_WORKS}",
            NextStep.SET_CXX,
        ) from None


def _arguments(folders: list[str]) -> list[str]:
    return [*_FLAGS, *(f"-isystem{each}" for each in folders)]


def _without_errors(unit: Any) -> Any:
    for error in (each for each in unit.diagnostics if each.severity >= cindex.Diagnostic.Error):
        where = f"line {error.location.line}" if is_own(error) else "in a header"
        if named := re.fullmatch(NAME_CHECK_FAILS, error.spelling):
            what = f"the name `{named[2]}`, which may mean something else to g++,"
            raise OutsideSubset(f"line {named[1]}: {what} is outside the translatable subset")
        raise ClangObjects(where, error.spelling)
    return unit
