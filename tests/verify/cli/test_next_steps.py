"""Each `undecided` ends with the step that its cause calls for, whatever words its message holds."""

import json
import os
import resource
import shlex
import shutil
from functools import partial

import pytest

import verify
from game.advice import NextStep
from tests.support import EXAMPLES, ROOT, ROWS_IN_CPP, command, command_json, edited, needs_gxx, run_here

FLOAT = "def init(", "HALF = 0.5\ndef init("
SLOW = pytest.mark.slow
SMALL = "--n 1 --m 2 --engine exhaustive"


def step_in(code, text):
    assert code == 3, text
    return text.splitlines()[-1].removeprefix("Next step: ")


def step_of(*words, **options):
    """With options, the command gets a process of its own."""
    if not options:
        return step_in(*run_here(*words))
    done = command(*words, **options)
    return step_in(done.returncode, done.stdout + done.stderr)


def calling(statement):
    return edited("    return move", f"    {statement}\n    return move")


@pytest.mark.parametrize(
    ("words", "step"),
    [
        ("--all-sizes --engine sat", NextStep.USE_SMT),
        ("--all-sizes --engine exhaustive", NextStep.USE_SMT),
        ("--n 40 --m 40 --unroll --engine sat", NextStep.DROP_UNROLL),
        ("--n 60 --m 60 --engine exhaustive --timeout 0.3", NextStep.RAISE_TIMEOUT),
        ("--n 60 --m 60 --engine exhaustive --memory 1", NextStep.RAISE_MEMORY),
    ],
)
@pytest.mark.slow
def test_an_option_is_to_blame(words, step):
    assert step_of(*words.split()) == step


@pytest.mark.parametrize(
    ("source", "words", "step"),
    [
        (edited(*FLOAT), "--all-sizes --engine smt", NextStep.KEEP_TO_SUBSET),
        (edited(*FLOAT), "--all-sizes --engine sat --engine smt", NextStep.KEEP_TO_SUBSET),
        (calling("__import__('time').time()"), SMALL, NextStep.BE_DETERMINISTIC),
        (calling("__import__('os').kill(__import__('os').getpid(), 9)"), SMALL, NextStep.RUN_AGAIN),
        pytest.param(calling("assert last_column < 2**40"), "--all-sizes", NextStep.CHECK_SIZES, marks=SLOW),
        (calling("-" * 900 + "1"), "--all-sizes --engine smt", NextStep.RUN_INSTEAD),
    ],
    ids=["subset", "subset and sat", "clock", "killed", "no invariant", "nested"],
)
def test_the_file_is_to_blame(save, source, words, step):
    assert step_of(*words.split(), "--strategy", save(source)) == step


def test_a_name_in_the_file_does_not_pick_the_step(save):
    source = calling("move.interrupted")
    assert step_of("--all-sizes", "--engine", "smt", "--strategy", save(source)) == NextStep.KEEP_TO_SUBSET


@needs_gxx
@pytest.mark.parametrize(
    ("statement", "words", "step"),
    [
        pytest.param("blocks++", "--all-sizes --subtask 1", NextStep.BOUND_THE_CLAIM, marks=SLOW),
        pytest.param("blocks += 2000000000", "--up-to 2", NextStep.MEND_UNDEFINED, marks=SLOW),
        ("int n = 1, row[n] = {0}", "--up-to 100", NextStep.WRITE_STANDARD_CPP),
        ("blocks += __DATE__[0]", "--up-to 100", NextStep.KEEP_TO_SUBSET),
    ],
    ids=["all sizes", "undefined", "only g++ takes it", "preprocessing"],
)
def test_a_cpp_file_is_to_blame(save, statement, words, step):
    path = save(ROWS_IN_CPP.replace("blocks++", statement), "rows.cpp")
    assert step_of(*words.split(), "--engine", "smt", "--strategy", path) == step


@needs_gxx
@pytest.mark.parametrize(
    ("header", "step"),
    [
        ("#error too new\n", NextStep.SET_CXX),
        (
            "template <class T> void check(T t) { t.absent(); }\n#else\ntemplate <class T> void check(T) {}\n",
            NextStep.WRITE_STANDARD_CPP,
        ),
    ],
    ids=["by itself", "as the file uses it"],
)
@pytest.mark.slow
def test_clang_cannot_parse_a_header(save, monkeypatch, tmp_path, header, step):
    save(f"#ifdef __clang__\n{header}#endif\n", "extra.h")
    monkeypatch.setenv("CPLUS_INCLUDE_PATH", str(tmp_path))
    use = "check(1)" if step is NextStep.WRITE_STANDARD_CPP else "blocks++"
    (tmp_path / "own").mkdir()
    path = save("#include <extra.h>\n" + ROWS_IN_CPP.replace("blocks++", use), "own/rows.cpp")
    assert step_of("--up-to", 100, "--engine", "smt", "--strategy", path) == step


@needs_gxx
def test_the_compiler_or_its_cache_is_to_blame(save, monkeypatch):
    words = "--up-to", 100, "--engine", "smt", "--strategy", save(ROWS_IN_CPP, "rows.cpp")
    assert step_of(*words, env=os.environ | {"XDG_CACHE_HOME": save("", "a file")}) == NextStep.MOVE_CACHE
    monkeypatch.setenv("CXX", shlex.join(["g++", "-D__clang__"]))
    assert step_of(*words) == NextStep.SET_CXX


def test_coq_is_missing(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    assert step_of("--all-sizes", "--engine", "coq", "--engine", "smt") == NextStep.INSTALL_COQ


def test_the_system_is_to_blame():
    limit = partial(resource.setrlimit, resource.RLIMIT_FSIZE, (1, 1))
    assert step_of("replay", EXAMPLES / "game.in", preexec_fn=limit) == NextStep.LIFT_LIMIT
    assert step_of("--n", 1, "--m", 1, preexec_fn=partial(os.close, 1)) == NextStep.OPEN_OUTPUT


def test_a_position_is_too_large(save):
    position = save("\n".join(row.ljust(120, "?") for row in ["", "", "??##", "??#.", *[""] * 116]), "position.txt")
    assert step_of("solve", "--position", position, "--subtask", 3) == NextStep.SHRINK_POSITION


def test_a_certificate_of_a_later_format(tmp_path):
    manifest = shutil.copytree(ROOT / "proofs/certificates/2x3", tmp_path / "proof") / "manifest.json"
    manifest.write_text(json.dumps(json.loads(manifest.read_text()) | {"format": 99}))
    assert step_of("check", tmp_path / "proof") == NextStep.UPGRADE


def test_a_certificate_of_a_file_that_must_be_run(save, tmp_path):
    assert run_here(*SMALL.split(), "--strategy", save(edited(*FLOAT)), "--out", tmp_path / "proof")[0] == 0
    assert step_of("check", tmp_path / "proof") == NextStep.GIVE_COPY


def test_programs_get_the_step_too():
    assert command_json(*SMALL.split())[1]["next_step"] is None
    report = verify.prove(all_sizes=True, engines=["sat"])
    assert report.next_step == "Use `--engine smt`." and str(report).endswith("Next step: Use `--engine smt`.")
