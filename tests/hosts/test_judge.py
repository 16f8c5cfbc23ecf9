"""A file is built as at the IOI: with its one macro, for x86, and linked statically."""

import json
import os
import shlex

import pytest

from game.errors import InputError
from hosts.player import Player
from semantics.cpp.toolchain.gxx import IS_X86, JUDGES_RELEASE, compiler
from tests.support import ROWS_IN_CPP, command, cpp, needs_gxx, run_here

pytestmark = needs_gxx

ONE_SLOT = "--n", 1, "--m", 1, "--engine", "exhaustive", "--strategy"


def solution(top, row="0"):
    return cpp(f"""{top}
    #include "tiling.h"
    void init(int, int) {{}}
    std::pair<int, int> receive_block(int, int, int, int) {{ return {{{row}, 0}}; }}""")


FOR_ANOTHER_JUDGE = solution("#ifdef ONLINE_JUDGE\n#define ROW 0\n#else\n#define ROW 2\n#endif", "ROW")


def test_the_macro_of_other_judges_is_defined_only_when_asked_for(save, tmp_path):
    path, folder = save(FOR_ANOTHER_JUDGE, "mine.cpp"), tmp_path / "proof"
    code, text = run_here(*ONE_SLOT, path)
    assert (code, "add `--define ONLINE_JUDGE`" in text) == (1, True)
    code, text = run_here(*ONE_SLOT, path, "--define", "ONLINE_JUDGE", "--out", folder)
    assert (code, "ONLINE_JUDGE" in text.splitlines()[0]) == (0, True)
    code, text = run_here("check", folder, "--strategy", path)
    assert (code, "ONLINE_JUDGE" in text.splitlines()[0]) == (0, True)


@pytest.mark.parametrize("macro", ["", "1X", "A B", "-DX", "X=1\n#include <a>"])
def test_what_is_no_macro_is_refused(save, macro):
    code, text = run_here(*ONE_SLOT, save(FOR_ANOTHER_JUDGE, "mine.cpp"), f"--define={macro}")
    assert (code, "NAME or NAME=VALUE" in text) == (2, True), text


def test_a_global_that_clashes_with_the_c_library_gets_no_points(save):
    path = save(solution("bool free[4];").data.replace(b'#include "tiling.h"', b"#include <utility>"), "mine.cpp")
    code, text = run_here("grade", path, "--json")
    graded = json.loads(text)["solutions"][0]
    assert (code, graded["score"], "its own `free`" in graded["error"]) == (2, 0, True)


TARGET = cpp('#pragma GCC target("avx2")\n' + ROWS_IN_CPP)


@pytest.fixture
def cross_compiler(save, monkeypatch, tmp_path):
    """Puts a script in the place of every g++ for x86."""
    if IS_X86 and compiler().release >= JUDGES_RELEASE:
        pytest.skip("the usual g++ is like the judge's, so no other is asked")

    def install(script):
        for ending in "", "-13", "-14", "-15", "-16":
            os.chmod(save(f"#!/bin/sh\n{script}", f"x86_64-linux-gnu-g++{ending}"), 0o755)
        monkeypatch.setenv("PATH", str(tmp_path), prepend=os.pathsep)

    return install


@pytest.mark.slow
def test_an_x86_target_that_cannot_be_tried_leaves_the_score_open(save, cross_compiler):
    cross_compiler("exit 1")
    text = run_here("grade", save(TARGET, "mine.cpp"))[1]
    assert "at most 100" in text.splitlines()[1] and "The judge may not build it" in text


def test_one_that_the_judges_compiler_rejects_does_not_build(cross_compiler):
    cross_compiler(r"""case "$*" in
        *-dM*) printf '#define __GNUC__ 13\n#define __GLIBCXX__ 1\n';;
        *) echo 'error: target specific option mismatch' >&2; exit 1;;
    esac""")
    with pytest.raises(InputError, match=r"(?s)as at the judge.*option mismatch"):
        Player(TARGET)
    assert Player(solution("")).caveat is None


@pytest.mark.slow
def test_no_cache_outlives_a_change_to_a_header(save, tmp_path):
    (tmp_path / "include").mkdir()
    path = save(solution("#include <mine.h>", "ROW"), "mine.cpp")
    environment = os.environ | {"CXX": shlex.join([*compiler().command, "-isystem", str(tmp_path / "include")])}
    for row, code in (0, 0), (2, 1):
        save(f"const int ROW = {row};", "include/mine.h")
        for claim in ("--up-to", 1, "--engine", "smt", "--strategy"), ONE_SLOT:
            assert command(*claim, path, env=environment).returncode == code
