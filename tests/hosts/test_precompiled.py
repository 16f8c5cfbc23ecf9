"""A file builds the same with the library precompiled. A small header stands in for it, so that these are quick."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path
from shutil import rmtree
from tempfile import mkdtemp

import pytest

from hosts.cpp import build
from hosts.cpp.precompiled import library_flags
from hosts.cpp.tools import Rejected
from tests.support import cpp, needs_gxx

pytestmark = needs_gxx

LIBRARY = "#ifndef K\n#define K 1\n#endif\n"
INCLUDE = "#include <bits/stdc++.h>\n"
RECIPE = build.Recipe("", (), build.QUICKLY, is_tiling=False)


@pytest.fixture
def header(tmp_path, monkeypatch):
    (tmp_path / "include/bits").mkdir(parents=True)
    monkeypatch.setenv("CPLUS_INCLUDE_PATH", str(tmp_path / "include"))
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    (path := tmp_path / "include/bits/stdc++.h").write_text(LIBRARY)
    return path


@pytest.fixture
def compiled(header, tmp_path):
    """The first use in a test reads the header itself, and later ones have it precompiled."""

    def compile_(start=INCLUDE, macros=(), k=1):
        source = replace(cpp(f"{start}static_assert(K == {k}); int f() {{ return K; }}"), macros=macros)
        build._compile(source, RECIPE, folder := Path(mkdtemp(dir=tmp_path)))
        return (folder / "solution.o").read_bytes()

    return compile_


def copies(folder):
    return list(folder.rglob("*.gch"))


def test_it_is_made_at_the_second_use_and_changes_no_code(compiled, tmp_path):
    plain = compiled()
    assert not copies(tmp_path)
    assert compiled() == plain and len(copies(tmp_path)) == 1


def test_a_macro_still_reaches_the_library(compiled):
    compiled(), compiled()
    compiled(macros=("K=2",), k=2)
    compiled(f"#define K 3\n{INCLUDE}", k=3)


def test_a_changed_header_is_read_again(compiled, header):
    compiled(), compiled()
    header.write_text(LIBRARY.replace("1", "2"))
    compiled(k=2)


def test_a_header_with_no_guard_is_read_once(compiled, header):
    header.write_text(f"{LIBRARY}struct Mine {{}};")
    assert compiled() == compiled()


def test_an_include_that_gxx_ignores_brings_nothing_in(compiled):
    compiled()
    with pytest.raises(Rejected, match="'K' was not declared"):
        compiled(f"#include <climits> {INCLUDE}")


def test_a_half_written_copy_is_made_again(compiled, tmp_path):
    plain, _, [copy] = compiled(), compiled(), copies(tmp_path)
    copy.write_bytes(half := copy.read_bytes()[: copy.stat().st_size // 2])
    assert compiled() == plain and copy.stat().st_size > len(half)


def test_a_copy_that_another_run_removes_is_not_the_files_fault(compiled, monkeypatch):
    def removed(flags):
        rmtree(Path((kept := library_flags(flags))[1]).parent)
        return kept

    plain = compiled()
    monkeypatch.setattr(build, "library_flags", removed)
    assert compiled() == plain


def test_two_builds_at_once_share_one_copy(compiled, tmp_path):
    plain = compiled()
    with ThreadPoolExecutor() as pool:
        assert list(pool.map(compiled, [INCLUDE] * 2)) == [plain] * 2
    assert len(copies(tmp_path)) == 1
