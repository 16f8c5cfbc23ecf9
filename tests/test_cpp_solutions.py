"""C++ solutions. Compiling is slow, so one program holds many behaviours and the board's width picks one."""

import shutil

import pytest
from support import command, task

from game.claims import Verdict
from game.findings import silent
from strategy import host
from strategy.cpp.build import build
from strategy.program import Program
from strategy.source import Source
from verify.run import engine

pytestmark = pytest.mark.skipif(not shutil.which("g++"), reason="needs g++")

TEMPLATE = """
#include <cassert>
#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <ctime>
#include "tiling.h"
%s
int width, low, high;
void init(int, int M) { assert(!width); width = M; high = M - 1; }
std::pair<int, int> receive_block(int TL, int TR, int BL, int BR) {
    bool first = high - low + 1 == width, last = low == high;
    %s
    return {0, 2 * (TR && BR ? high-- : low++)};
}
"""


def cpp(body, setup=""):
    return Source("solution.cpp", (TEMPLATE % (setup, body)).encode(), "c++")


def outcome(source, width, name="exhaustive"):
    return engine(name)(task(source, 1, width), silent)


SETUP = """
int huge[4000000], **chain = new int*(new int(0));
thread_local int local;
char text[] = "a b c";
int& counter() { static int count; return count; }
"""
PLACES = {
    "multi-megabyte array": ("huge[3999999] = 1", "huge[3999999]"),
    "heap": ("**chain = 1", "**chain"),
    "fresh heap": ("chain[0] = new int[100000]{1}", "**chain"),
    "function static": ("counter() = 1", "counter()"),
    "thread local": ("local = 1", "local"),
    "rand": ("rand()", "rand() != 1804289383"),
    "errno": ("errno = EDOM", "errno == EDOM"),
    "strtok": ('strtok(nullptr, " ")', "*strtok(nullptr, \" \") == 'c'"),
}


def hiding(marks):
    cases = "".join(
        f"if (width == {width}) {{ if (first && TL && !TR && BL && !BR) {mark if marks else ''}; "
        f"if (last && ({seen})) return {{1, 1}}; }}\n"
        for width, (mark, seen) in enumerate(PLACES.values(), 2)
    )
    return cpp('if (first) strtok(text, " ");\n' + cases, SETUP)


@pytest.mark.parametrize(("width", "place"), list(enumerate(PLACES, 2)))
def test_states_that_differ_anywhere_are_not_merged(width, place):
    assert outcome(hiding(True), width).verdict is Verdict.REFUTED
    assert outcome(hiding(False), width).verdict is Verdict.PROVED


FAULTS = {
    "*(volatile int*)0 = 1": "crashed (Segmentation fault)",
    "assert(TL > 5)": "failed the assertion TL > 5",
    "exit(0)": "exited with status 0",
    "sink = 7 / (sink * TL)": "crashed",
    "throw 1": "threw an exception",
    "for (;;) sink = 1": "hung",
    "descend(0)": "crashed (Segmentation fault)",
    "for (;;) memset(kept = new char[1 << 24], 1, 1 << 24)": "ran out of memory",
    "free(kept = (char*)malloc(1)), free(kept)": "crashed (Aborted)",
}


@pytest.mark.parametrize(("width", "fault"), list(enumerate(FAULTS, 2)))
def test_a_fault_is_a_loss_with_its_cause(monkeypatch, width, fault):
    monkeypatch.setattr(host, "MEMORY_BYTES", 200 << 20)
    monkeypatch.setattr(host, "CALL_SECONDS", 0.3 if FAULTS[fault] == "hung" else 20)
    setup = """volatile int sink; char* volatile kept;
    int descend(int n) { volatile char room[1 << 16]; room[0] = n; return n < 0 ? 0 : descend(n + 1) + room[0]; }"""
    body = "".join(f"if (width == {each} && last && BR) {{ {code}; }}\n" for each, code in enumerate(FAULTS, 2))
    loss = outcome(cpp(body, setup), width).game.loss
    assert (loss.turn, FAULTS[fault] in loss.reason) == (width - 1, True), loss


def test_printing_and_scratch_memory_do_not_keep_states_apart():
    noisy = cpp(
        'std::vector<int> scratch(1 + 99 * TL, BL); printf("%d\\n", scratch[0]); std::cout << TL << BR << "\\n";',
        "#include <iostream>\n#include <vector>\nbool fast = std::ios::sync_with_stdio(std::cin.tie(0) && false);",
    )
    assert outcome(noisy, 6).facts["states"] <= 2 * outcome(cpp(""), 6).facts["states"]
    assert outcome(noisy, 6, "minimax").verdict is Verdict.PROVED


@pytest.mark.parametrize(
    ("setup", "cause"),
    [
        ("long unused = time(0);", "clock"),
        ("#include <random>\nunsigned unused = std::random_device{}();", "entropy"),
        ("#include <cstdint>\nauto unused = (uint64_t) new char;", "address"),
        ('FILE* unused = fopen("/dev/null", "r");', "fopen"),
        ("char* place = new char; long address = (long)place; bool flip = (address >> 20) % 2;", "addresses"),
        ("int anchor; long address = (long)&anchor; bool flip = address >> 32;", "addresses"),
        ("#include <iostream>\nint given; bool got = bool(std::cin >> given);", "standard input"),
        ("#include <iostream>\nstd::string line; bool got = bool(getline(std::cin, line));", "standard input"),
        ("int* volatile unset = new int; bool flip = *unset;", "never set"),
    ],
)
def test_what_reaches_outside_is_never_proved(setup, cause):
    body = (
        "if (flip && !TL && !TR && !BL && !BR || flip && !TL && !BR) return {0, 2 * high--};" if "flip" in setup else ""
    )
    result = outcome(cpp(body, setup), 5)
    assert (result.verdict, cause in result.detail, "no loss" in result.detail) == (Verdict.UNDECIDED, True, True)


def test_a_clock_seeded_solution_can_still_be_refuted():
    source = cpp("if (rand() % 2) return {0, 2 * low++};", "int seeded = (srand(time(0) + clock()), 0);")
    assert outcome(source, 6).verdict is Verdict.REFUTED


def test_unset_memory_on_a_rare_branch_is_not_proved():
    body = "static int rare; rare += TL && TR && BL; if (rare == 12 && *unset) return {1, 1};"
    assert outcome(cpp(body, "int* volatile unset = new int;"), 12).verdict is Verdict.UNDECIDED


def test_habits_from_x86_judges_work_on_any_machine():
    setup = '#pragma GCC target("sse2")\nint read, write; char step[] = {-1};'
    assert outcome(cpp("read++, write++; assert(step[0] < 0);", setup), 3).verdict is Verdict.PROVED


def test_our_clock_neither_races_ahead_nor_stands_still():
    body = "assert(clock() < CLOCKS_PER_SEC); while (last && clock() < CLOCKS_PER_SEC / 10) memset(busy, 1, 1 << 24);"
    with Program(cpp(body, "char* volatile busy = new char[1 << 24];")) as program:
        assert program.play(1, 5000, [0] * 5000).fault is None


def test_a_build_is_cached():
    built = build(cpp("")).executable.stat()
    assert build(cpp("")).executable.stat().st_mtime_ns == built.st_mtime_ns


def test_a_compile_error_shows_the_compilers_message(save):
    done = command("--n", 1, "--m", 1, "--strategy", save(cpp("nonsense"), "mine.cpp"))
    assert (done.returncode, done.stdout) == (2, "")
    assert "mine.cpp:14" in done.stderr and "nonsense" in done.stderr


def test_a_header_from_elsewhere_is_refused(save):
    source = cpp("", f'#include "{save("", "mine.h")}"')
    done = command("--n", 1, "--m", 1, "--strategy", save(source, "mine.cpp"))
    assert (done.returncode, "self-contained" in done.stderr) == (2, True)
