"""Whether a compiled solution could read anything but its own memory, judged by what its object file refers to."""

import re

_CLOCK = re.compile(r"time|clock|clock_gettime|gettimeofday|timespec_get|_ZNSt6chrono.*3nowEv")
_ENTROPY = re.compile(r"getpid|getrandom|getentropy|arc4random.*|getauxval|_ZN.*random_device.*")
_OUTSIDE_CPP = re.compile(r"_Z.*(filebuf|fstream|basic_file|filesystem|thread|6localeC[12]EPKc).*")
_READS_A_STREAM = re.compile(r"_ZNSi.*|_Z.*(basic_istream|istreambuf_iterator).*")
_INSIDE = re.compile(
    r"""
      _Z.* | __cxa_.* | _Unwind_.* | __gxx_personality_v0 | __dso_handle | __dynamic_cast
    | _GLOBAL_OFFSET_TABLE_
    | __stack_chk_.* | __assert_fail | __errno_location | __ctype_.* | __libc_single_threaded
    | __aarch64_.*
    | __(popcount|parity|clz|ctz|ffs|u?div|u?mod|mul|add|sub|fix|fixuns|float|floatun|extend|trunc|neg
        |eq|ne|lt|le|gt|ge)
      [dstx][ifc]([dstx][if])?[234]?
    | (__)?(mem(cpy|move|set|cmp|chr)|str(n?cpy|n?cat|n?cmp|len|r?chr|str|tok|tol|toll|toul|toull|tod)
           |v?(f|s|sn)?printf)(_chk)?
    | bcmp | atoi | atol | atoll | (__isoc\d\d_)?(sscanf|strtou?ll?)
    | to(lower|upper) | is(alpha|digit|space|lower|upper)
    | malloc | calloc | realloc | free | aligned_alloc | exit | _exit | _Exit | quick_exit | abort | atexit
    | s?rand | s?random | rand_r | [sdlm]rand48 | qsort | bsearch | l{0,2}abs
    | f?puts | putchar | f?putc | fwrite | fflush | setv?buf | stdout | stderr
    | (a?(sin|cos|tan)h?|atan2|sincos|sqrt|cbrt|hypot|pow|exp2?|log(2|10|1p)?|floor|ceil|l{0,2}round|trunc|fmod|[cf]abs
      |fmin|fmax|nextafter|ldexp|frexp)[fl]?
    """,
    re.VERBOSE,
)
_OUTSIDE_INSTRUCTION = re.compile(
    r"\t(rdtscp?|rdrand|rdseed|rdpid|rdpmc|cpuid|syscall|sysenter|int\s|svc|mrs\s+\w+, (?!tpidr_el0|fpcr|fpsr))\S*"
)


def doubt(source: bytes, symbols: list[str], disassembly: str) -> str | None:
    if any(map(_CLOCK.fullmatch, symbols)) or re.search(rb"__(TIME|DATE|TIMESTAMP)__", source):
        return "it reads the clock"
    if any(map(_ENTROPY.fullmatch, symbols)):
        return "it draws on entropy"
    # Naming `cin`, as `cin.tie(0)` does, is harmless. Ours is empty, but a judge's is not.
    if "_ZSt3cin" in symbols and any(map(_READS_A_STREAM.fullmatch, symbols)):
        return "it may read standard input"
    for symbol in symbols:
        if _OUTSIDE_CPP.fullmatch(symbol) or not _INSIDE.fullmatch(symbol):
            return f"it uses `{symbol}`, which may reach outside its memory"
    if found := _OUTSIDE_INSTRUCTION.search(disassembly):
        return f"it uses the instruction `{found[0].split()[0]}`, which reads the clock, entropy or the system"
    # The usual way to seed from an address. Any other that changes a move is left to the games in other settings.
    if re.search(
        rb"(int\w*_t|long|(\b|_)u?ll|size_t)\s*[)>]\s*\(?\s*(new\b|(std::)?make_unique)|\(u?intptr_t\)", source
    ):
        return "it turns an address into a number, which draws on entropy"
    return None
