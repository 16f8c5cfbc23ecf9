"""C++ solutions. Compiling is slow, so one program holds many behaviours and the board's width picks one."""

import os
import resource
import shlex
from dataclasses import replace
from pathlib import Path

import pytest

from game.claims import Verdict
from game.errors import Undecided
from game.progress import silent
from hosts.blame import judged_game
from hosts.cpp import purity
from hosts.cpp.launch import cpp_launch
from hosts.hosted import HostedAutomaton
from hosts.setting import USUAL, Limits
from semantics.cpp.toolchain.gxx import compiler
from semantics.source import Language, Source
from semantics.translation import Translation
from tests.support import ROOT, blocks, command, engine, needs_gxx, task

pytestmark = needs_gxx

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


def untranslated(given):
    """These tests are of the guards on a file that has to be run."""
    return replace(given, translation=Translation(refusal="it is run"))


def cpp(body, setup=""):
    return Source("solution.cpp", (TEMPLATE % (setup, body)).encode(), Language.CPP)


def outcome(source, width, name="exhaustive", **options):
    return engine(name)(untranslated(task(source, 1, width, **options)), silent)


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


@pytest.mark.parametrize(
    ("width", "place"),
    [pytest.param(*case, marks=[pytest.mark.slow] * ("megabyte" in case[1])) for case in enumerate(PLACES, 2)],
)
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
@pytest.mark.slow
def test_a_fault_is_a_loss_with_its_cause(width, fault):
    limits = Limits(call_seconds=0.3 if FAULTS[fault] == "hung" else 20, memory_bytes=200 << 20)
    setup = """volatile int sink; char* volatile kept;
    int descend(int n) { volatile char room[1 << 16]; room[0] = n; return n < 0 ? 0 : descend(n + 1) + room[0]; }"""
    body = "".join(f"if (width == {each} && last && BR) {{ {code}; }}\n" for each, code in enumerate(FAULTS, 2))
    loss = outcome(cpp(body, setup), width, limits=limits).game.loss
    assert (loss.turn, FAULTS[fault] in loss.reason) == (width - 1, True), loss


@pytest.mark.slow
def test_printing_and_scratch_memory_do_not_keep_states_apart():
    noisy = cpp(
        'std::vector<int> scratch(1 + 99 * TL, BL); printf("%d\\n", scratch[0]); std::cout << TL << BR << "\\n";',
        "#include <iostream>\n#include <vector>\nbool fast = std::ios::sync_with_stdio(std::cin.tie(0) && false);",
    )
    assert outcome(noisy, 6).covered.states <= 2 * outcome(cpp(""), 6).covered.states
    assert outcome(noisy, 6, "minimax").verdict is Verdict.PROVED


@pytest.mark.parametrize(
    ("setup", "cause"),
    [
        ("long unused = time(0);", "clock"),
        ("#include <random>\nunsigned unused = std::random_device{}();", "entropy"),
        ("#include <cstdint>\nauto unused = (uint64_t) new char;", "address"),
        ('FILE* unused = fopen("/dev/null", "r");', "fopen"),
        ("char* place = new char; long address = (long)place; bool flip = (address >> 20) % 2;", "addresses"),
        ("int anchor; long address = (long)&anchor; bool flip = address >> 28;", "addresses"),
        ("#include <iostream>\nint given; bool got = bool(std::cin >> given);", "standard input"),
        ("#include <iostream>\nstd::string line; bool got = bool(getline(std::cin, line));", "standard input"),
        ("int* volatile unset = new int; bool flip = *unset;", "never set"),
    ],
)
@pytest.mark.slow
def test_what_reaches_outside_is_never_proved(setup, cause):
    body = (
        "if (flip && !TL && !TR && !BL && !BR || flip && !TL && !BR) return {0, 2 * high--};" if "flip" in setup else ""
    )
    result = outcome(cpp(body, setup), 5)
    assert (result.verdict, cause in result.detail, "no loss" in result.detail) == (Verdict.UNDECIDED, True, True)


@pytest.mark.parametrize(
    ("text", "is_doubted"),
    [(f"({kind}) new char", True) for kind in ("ll", "ull", "my_ll", "ulong", "ssize_t", "__int128_t")]
    + [("shared_ptr<Cell>(new Cell)", False)],
)
def test_an_address_cast_to_any_integer_is_doubted(text, is_doubted):
    assert bool(purity.doubt(text.encode(), [], "")) == is_doubted


def test_a_clock_seeded_solution_can_still_be_refuted():
    source = cpp("if (rand() % 2) return {0, 2 * low++};", "int seeded = (srand(time(0) + clock()), 0);")
    assert outcome(source, 6).verdict is Verdict.REFUTED


def test_unset_memory_on_a_rare_branch_is_not_proved():
    body = "static int rare; rare += TL && TR && BL; if (rare == 12 && *unset) return {1, 1};"
    assert outcome(cpp(body, "int* volatile unset = new int;"), 12).verdict is Verdict.UNDECIDED


@pytest.mark.slow
def test_habits_from_x86_judges_work_on_any_machine():
    setup = '#pragma GCC target("sse2")\nint read, write; char step[] = {-1};'
    assert outcome(cpp("read++, write++; assert(step[0] < 0);", setup), 3).verdict is Verdict.PROVED


def test_our_clock_neither_races_ahead_nor_stands_still():
    body = "assert(clock() < CLOCKS_PER_SEC); while (last && clock() < CLOCKS_PER_SEC / 10) memset(busy, 1, 1 << 24);"
    with HostedAutomaton(cpp(body, "char* volatile busy = new char[1 << 24];")) as program:
        assert program.play(1, 5000, [0] * 5000).failure is None


def test_a_build_is_cached_and_a_damaged_one_is_made_again():
    def executable():
        return Path(cpp_launch(cpp("// For this test alone."), USUAL)[0].command[0])

    built = executable().stat()
    assert executable().stat().st_mtime_ns == built.st_mtime_ns
    os.truncate(executable(), 100)
    assert executable().stat().st_size == built.st_size


def test_a_compile_error_shows_the_compilers_message(save):
    done = command("--n", 1, "--m", 1, "--strategy", save(cpp("nonsense"), "mine.cpp"))
    assert (done.returncode, done.stdout) == (2, "")
    assert "mine.cpp:14" in done.stderr and "nonsense" in done.stderr


def test_a_header_from_elsewhere_is_refused(save):
    source = cpp("", f'#include "{save("", "mine.h")}"')
    done = command("--n", 1, "--m", 1, "--strategy", save(source, "mine.cpp"))
    assert (done.returncode, "self-contained" in done.stderr) == (2, True)


@pytest.mark.parametrize(
    ("setup", "sentence"),
    [
        ("int main() {}", "mine.cpp defines `main`, as the grader does"),
        ('#include "helper.h"', "mine.cpp includes helper.h, but a solution must be one self-contained file"),
        ("int absent(); int given = absent();", "mine.cpp uses `absent()`, but does not define it"),
    ],
)
def test_a_file_that_no_judge_could_build_gets_one_sentence(save, setup, sentence):
    done = command("--n", 1, "--m", 1, "--strategy", save(cpp("", setup), "mine.cpp"))
    assert (done.returncode, sentence in done.stderr, done.stderr.count("\n")) == (2, True, 1), done.stderr


def test_it_is_built_as_a_judge_builds_it_and_our_names_are_not_in_its_way():
    setup = """#include <immintrin.h>
    #if !defined(EVAL) || defined(ONLINE_JUDGE)
    int main() { freopen("input.txt", "r", stdin); }
    #endif
    namespace heap { int books = 1, take = 2; }
    struct Image { int x = 3; void watch() { x++; } } image;
    int mailbox, arena, stop, serve, caller;"""
    source = cpp("image.watch(); image.x = heap::books + mailbox + arena + stop + serve + caller;", setup)
    marked = Source(source.name, b'\xef\xbb\xbf#pragma GCC target("sse2")\n' + source.data, Language.CPP)
    assert outcome(marked, 3).verdict is Verdict.PROVED


def test_what_an_earlier_call_left_deep_in_the_stack_is_never_proved_away():
    """A judge's stack keeps the mark, so the solution loses there."""
    setup = """[[gnu::noinline]] bool marked(bool first) {
        volatile int room[50000];
        bool found = !first && room[0] == 1234567;
        room[0] = 1234567;
        return found;
    }"""
    assert outcome(cpp("if (marked(first)) return {1, 1};", setup), 3).game.loss.turn == 1


def test_a_loss_from_our_own_junk_is_not_blamed_on_it():
    setup = "[[gnu::noinline]] int unset() { volatile int room[50000]; return room[0]; }"
    with pytest.raises(Undecided, match="only with our heap and junk in unset variables"):
        outcome(cpp("if (unset()) return {1, 1};", setup), 2)


def test_but_another_game_may_show_that_fault_without_us():
    setup = "[[gnu::noinline]] int calls() { volatile int room[50000]; return room[0] = room[0] + 1; }"
    source = cpp("if (calls() > 1) return {1, 1};", setup)
    with pytest.raises(Undecided, match="only with"):
        outcome(source, 1)
    assert len(engine("exhaustive")(untranslated(task(source, up_to=2)), silent).game.blocks) > 1


UNDEFINED = {
    "sink = table[width + 9]": "out of bounds",
    "sink = 2147483640; sink = sink + 9": "signed integer overflow",
    "sink = list[width]": "the standard library objects",
    "sink = *list.end()": "dereference a past-the-end iterator",
    "sink = 1e20 * width": "outside the range of representable values",
    "int* volatile block = new int[2]; sink = block[2]; delete[] block": "heap buffer overflow",
    "if (BR) *(volatile int*)0 = 1": "null pointer",
}


@pytest.mark.parametrize(("width", "fault"), list(enumerate(UNDEFINED, 2)))
def test_undefined_behaviour_rules_out_a_proof_and_is_named_by_line(width, fault):
    setup = "#include <vector>\nvolatile int sink; int table[4], spare[99]; std::vector<int> list(1);"
    body = "".join(f"if (width == {each} && last) {{ {code}; }}\n" for each, code in enumerate(UNDEFINED, 2))
    result = outcome(cpp(body, setup), width)
    assert result.verdict is (Verdict.REFUTED if "null" in UNDEFINED[fault] else Verdict.UNDECIDED)
    assert UNDEFINED[fault] in result.detail and f"at line {13 + width}" in result.detail, result.detail


@pytest.mark.parametrize(
    ("code", "cause"),
    [
        ("sink = list[rare]", "library objects"),
        ("int* volatile gone = new int(0); delete gone; if (*gone) abort()", "after free"),
    ],
)
def test_so_is_undefined_behaviour_on_a_path_that_no_sample_takes(code, cause):
    setup = "#include <vector>\nvolatile int sink; int rare; std::vector<int> list(1);"
    body = f"rare += TL && TR && BL == first && BR != first; if (rare == 9 && width == 9) {{ {code}; }}"
    result = outcome(cpp(body, setup), 9)
    assert (result.verdict, cause in result.detail, "at line 15" in result.detail) == (Verdict.UNDECIDED, True, True)


def test_every_move_of_a_search_is_tried_under_the_sanitizers():
    """Our own heap forgives this write, and an ordinary one does too."""
    body = "rare += TL && TR && BL == first && BR != first; "
    body += "if (rare == 9) { int* volatile gone = new int[40]; delete[] gone; gone[30] = 1; }"
    result = outcome(cpp(body, "int rare;"), 9)
    assert (result.verdict, str(result.undefined)) == (Verdict.UNDECIDED, "heap use after free at line 14")


def test_a_game_ends_only_when_the_program_does():
    setup = "extern int width; struct Last { ~Last() { if (width == 3) abort(); } } at_the_end;"
    assert "crashed (Aborted) as the program ended" in outcome(cpp("", setup), 3).game.loss.reason
    assert outcome(cpp("", setup), 2).verdict is Verdict.PROVED


def test_memory_that_only_our_heap_cannot_give_is_no_loss():
    with pytest.raises(Undecided, match="only with our heap"):
        judged_game(cpp("kept = new char[1200 << 20];", "char* volatile kept;"), 1, 1, blocks("0000"))


RIGHT = "--n", 2, "--m", 2, "--engine", "exhaustive", "--strategy", ROOT / "tests/support/solutions/to_be_run.cpp"


@pytest.mark.slow
def test_four_gigabytes_of_address_space_are_enough():
    done = command(*RIGHT, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (4_000_000 << 10,) * 2))
    assert (done.returncode, "address sanitizer cannot run" in done.stdout) == (0, True), done


@pytest.mark.parametrize(("flag", "code"), [("-static-pie", 0), ("-static", 3)])
@pytest.mark.slow
def test_a_broken_toolchain_is_not_blamed_on_the_solution(save, tmp_path, flag, code):
    script = f"""#!/bin/sh
    {shlex.join(compiler().command)} "$@" || exit
    case " $* " in *" {flag} "*) printf '#!/bin/sh\\nkill -SEGV $$' > solution;; esac"""
    os.chmod(save(script, "g++"), 0o755)
    done = command(*RIGHT, env=os.environ | {"CXX": str(tmp_path / "g++")})
    assert (done.returncode, "fails on a known good solution" in done.stdout) == (code, bool(code)), done


def test_a_cache_that_cannot_be_used_is_named(save):
    done = command(*RIGHT, env=os.environ | {"XDG_CACHE_HOME": save("", "file")})
    assert (done.returncode, "set XDG_CACHE_HOME" in done.stdout) == (3, True), done
