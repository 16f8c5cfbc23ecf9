"""Reads the two functions, all that they may call, and every variable whose making may matter."""

import re
from pathlib import Path

from game.errors import Undecided
from semantics.cpp.reader.cursors import (
    FUNCTIONS,
    Cursor,
    descendants,
    identity,
    is_definition,
    is_own,
    kind_of,
    type_kind,
)
from semantics.cpp.reader.disputes import disputes
from semantics.cpp.reader.idle import is_idle
from semantics.cpp.reader.statements import Reader
from semantics.cpp.reader.units import parsed
from semantics.cpp.reader.vetting import declarations, is_in_template, objections
from semantics.cpp.toolchain.gxx import HEADER
from semantics.cpp.tree import Program
from semantics.cpp.words import name_checks, words_of
from semantics.cpp.words import objections as lexical_objections
from semantics.refusal import Untranslatable, all_lines

_ENTRIES = "_Z4initii", "_Z13receive_blockiiii"


def read_program(text: bytes, folders: list[str], precompiled: Path | None) -> Program:
    words = words_of(text)
    if refusals := list(lexical_objections(words)):
        raise all_lines(refusals)
    unit = parsed(text + name_checks(words), folders, precompiled)
    if (adjusted := _with_pointers(text, unit.cursor)) != text:
        unit = parsed(adjusted, folders, precompiled)
    reader, own, has_code = Reader(), list[Cursor](), False
    for top in unit.cursor.get_children():
        if is_own(top):
            own.append(top)
            has_code |= any(kind_of(each) in (*FUNCTIONS, "FUNCTION_TEMPLATE") for each in declarations(top))
        elif has_code and top.location.file and not top.location.file.name.endswith(HEADER.name):
            reader.has_late_headers = True
    if refused := [*objections(own, reader.has_late_headers), *disputes(own)]:
        raise all_lines(Untranslatable(each, each.value, each.instead) for each in refused)

    defined = [each for top in own for each in declarations(top) if _is_defined(each)]
    entries = {each.mangled_name: each for each in defined if each.spelling in ("init", "receive_block")}
    if not entries.keys() >= set(_ENTRIES):
        raise Undecided("it does not define `init` and `receive_block`")
    init, receive_block = (reader.function(entries[name]) for name in _ENTRIES)
    variables = [each for each in defined if kind_of(each) == "VAR_DECL"]
    for each in variables:
        if not is_idle(each, reader.has_late_headers):
            reader.variable(each)
    statics = [reader.variables[identity(each)] for each in variables if identity(each) in reader.variables]
    statics, functions = [*reader.static_locals, *statics], list(reader.functions.values())
    return Program(statics, init, receive_block, reader.refused, functions, text, reader.passages, [*reader.spots])


def _with_pointers(text: bytes, unit: Cursor) -> bytes:
    """A parameter `t[4]` is `*t`, but libclang calls it and all that comes of it an array. No offset changes."""
    for each in (each for top in unit.get_children() if is_own(top) for each in descendants(top)):
        if kind_of(each) == "PARM_DECL" and type_kind(each.type).endswith("ARRAY"):
            name, start = each.spelling.encode(), each.location.offset
            start -= text[start - 1 : start] == b" "
            if found := re.compile(rb" ?%b *\[[^][\n]*\](?=(\s*\[)?)" % re.escape(name)).match(text, start):
                pointer = ((b"(*%b)" if found[1] else b"*%b") % name).ljust(len(found[0]))
                text = text[:start] + pointer + text[found.end() :] if len(pointer) == len(found[0]) else text
    return text


def _is_defined(cursor: Cursor) -> bool:
    if kind_of(cursor) not in ("VAR_DECL", "FUNCTION_DECL") or is_in_template(cursor):
        return False
    return is_definition(cursor)
