"""The compiler is the user's choice. What is wrong with it is never laid at a line of the solution."""

import os
import re
import shlex

import pytest

from semantics.cpp.toolchain.gxx import compiler
from semantics.front_ends import translate
from tests.support import EXAMPLES, cpp, needs_gxx, run_here

pytestmark = needs_gxx

SOLUTION = """void init(int N, int) { assert(N > 0); }
std::pair<int, int> receive_block(int, int, int, int) { return {0, 0}; }"""


@pytest.mark.parametrize(
    ("options", "code", "words"),
    [
        ("-D__clang__", 3, "is clang"),
        ("--no-such-option", 3, "cannot compile C++20"),
        ("'", 2, "CXX is not a command"),
        (None, 2, "there is no `no-such-compiler`"),
    ],
)
def test_a_compiler_that_will_not_do_is_named(monkeypatch, options, code, words):
    monkeypatch.setenv("CXX", f"{shlex.join(compiler().command)} {options}" if options else "no-such-compiler")
    answer, text = run_here("--up-to", 100, "--strategy", EXAMPLES / "contest/cursors_two_rows.cpp")
    assert (answer, words in text, bool(re.search(r"line \d", text)), "CXX" in text) == (code, True, False, True), text


def test_headers_that_only_gxx_can_read_are_not_the_solutions_fault(monkeypatch, tmp_path):
    (tmp_path / "cassert").write_text("#include_next <cassert>\n#ifdef __clang__\n#error too new\n#endif\n")
    monkeypatch.setenv("CXX", shlex.join([*compiler().command, f"-isystem{tmp_path}"]))
    refusal = translate(cpp(f"#include <cassert>\n#include <utility>\n{SOLUTION}")).refusal
    assert "cannot read the headers of g++" in refusal and "set CXX to" in refusal and "line" not in refusal


@pytest.mark.slow
def test_assert_comes_with_the_whole_library_as_it_does_at_the_judge(monkeypatch, tmp_path, save):
    (tmp_path / "bits").mkdir()
    (tmp_path / "bits/stdc++.h").write_text("#include <utility>\n")  # As with g++ 16, there is no <cassert>.
    monkeypatch.setenv("CPLUS_INCLUDE_PATH", os.fspath(tmp_path))
    path = save(f"#include <bits/stdc++.h>\n{SOLUTION}", "with_assert.cpp")
    assert run_here("--n", 1, "--m", 1, "--engine", "smt", "--strategy", path)[0] == 0
