"""C++ files from end to end. `make examples` proves them all."""

from dataclasses import replace

import pytest

from game.advice import NextStep
from game.claims import Verdict
from game.errors import OurFault
from game.progress import silent
from game.tiling.subtasks import SUBTASKS
from semantics.front_ends import translate
from tests.support import EXAMPLES, ROWS_IN_CPP, command_json, cpp, engine, needs_gxx, run_here, task
from tests.support.forgery import forge
from verify.engines import explicit
from verify.engines.fidelity import agree
from verify.engines.outcome import Outcome
from verify.workflows.mutants import mutants
from verify.workflows.mutation import Fate, fate

pytestmark = needs_gxx


def rows(old="", new=""):
    assert old in ROWS_IN_CPP
    return cpp(ROWS_IN_CPP.replace(old, new))


def induction(source, up_to=100):
    return engine("smt")(task(source, up_to=up_to), silent)


def test_a_set_is_proved_for_the_contests_boards():
    assert induction(cpp((EXAMPLES / "solutions/right_set.cpp").read_text())).verdict is Verdict.PROVED


def test_all_sizes_says_how_far_it_holds():
    outcome = induction(rows(), None)
    assert (outcome.verdict, "it holds for N, M <= 100," in outcome.detail) == (Verdict.UNDECIDED, True)
    assert outcome.next_step is NextStep.BOUND_THE_CLAIM
    assert (outcome.undefined.line, outcome.undefined.n, outcome.leads[0].n) == (5, 101, 101)


@pytest.mark.slow
def test_an_array_one_too_short_is_named_by_its_line_and_game(save, tmp_path):
    (tmp_path / "accepted").mkdir()
    path = save(rows("low[100]", "low[99]"), "accepted/short.cpp")
    code, report = command_json("--up-to", 100, "--engine", "smt", "--strategy", path)
    found = report["undefined"]
    assert (code, found["line"], found["n"], len(found["blocks"])) == (3, 10, 100, 100 * found["m"])
    code, text = run_here("grade", tmp_path, "--timeout", 20)
    assert (code, "100, undefined behaviour at line 10\n" in text) == (1, True), text
    assert "it is in accepted/, but it has undefined behaviour" in text


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("blocks++", "int x = bottom * 30000000", "at line 8 a signed integer overflows"),
        (
            "blocks++",
            "int x; if (bottom != 83) x = 1; blocks = x",
            "at line 8 it reads a variable that is not set",
        ),
    ],
    ids=["overflow", "unset"],
)
def test_a_fault_on_large_boards_is_named_by_its_line(old, new, words):
    outcome = induction(rows(old, new))
    assert (outcome.verdict, words in outcome.failure[0]) == (Verdict.UNDECIDED, True), outcome.failure


@pytest.mark.slow
def test_a_narrow_type_is_proved_only_where_it_holds_the_move():
    assert induction(rows("2 * c}", "(unsigned char)(2 * c)}")).verdict is Verdict.PROVED
    assert induction(rows("2 * c}", "char(2 * c)}")).leads[0].m > 64


def test_a_search_does_not_prove_what_is_undefined_on_a_rare_path():
    rare = "int x; blocks += TL && TR && BL; if (blocks != 5) x = 1; blocks += x * 0"
    outcome = engine("exhaustive")(task(rows("blocks++", rare), 2, 3), silent)
    assert (outcome.verdict, "at line 8, it reads a variable" in outcome.detail) == (Verdict.UNDECIDED, True)
    assert outcome.next_step is NextStep.MEND_UNDEFINED


def test_no_proof_counts_unless_the_binary_agrees():
    other = task(rows("{2 * r, 2 * c}", "{2 * r, 2 * c + (blocks == 3)}"), up_to=100)
    with pytest.raises(OurFault, match="disagree at block 3"):
        agree(replace(other, source=rows()), silent)


@pytest.mark.slow
def test_a_certificate_is_tied_to_the_source_only_by_the_users_own_copy(save, tmp_path, monkeypatch):
    path, folder = save(ROWS_IN_CPP, "rows.cpp"), tmp_path / "proof"
    assert run_here("--up-to", 100, "--strategy", path, "--out", folder)[0] == 0
    assert all((folder / name).exists() for name in ("strategy.cpp.txt", "machine.txt", "smt/invariant.txt"))
    assert run_here("check", folder, "--strategy", path)[0] == 0
    with monkeypatch.context() as without_a_compiler:
        without_a_compiler.setenv("CXX", "no-such-compiler")
        code, text = run_here("check", folder)
        assert (code, "pass your own copy" in text) == (3, True)

    wrong = rows("2 * c}", "2 * c + 1}")
    forge(folder, {"strategy.cpp.txt": wrong.data})
    assert run_here("check", folder)[0] == 3
    code, text = run_here("check", folder, "--strategy", save(wrong, "wrong.cpp"))
    assert (code, "machine.txt is not what follows from the source" in text) == (1, True)


@pytest.mark.slow
def test_a_mutant_with_undefined_behaviour_is_not_called_right():
    assert any(b"high[101]" in each.source.data for each in mutants(rows()))
    assert fate(rows("blocks++", "blocks += 2000000000"), SUBTASKS[5], silent) is Fate.UNDEFINED


def test_a_graph_checks_although_an_unused_global_reads_the_clock(save, tmp_path):
    path = save(f"#include <ctime>\nlong unused = time(0);\n{ROWS_IN_CPP}", "rows.cpp")
    assert run_here("--n", 1, "--m", 2, "--engine", "exhaustive", "--strategy", path, "--out", tmp_path / "p")[0] == 0
    assert run_here("check", tmp_path / "p", "--strategy", path)[0] == 0


def test_a_graph_from_the_machine_counts_only_if_the_binary_agrees(save, tmp_path, monkeypatch):
    clock = "#include <ctime>\nlong unused = time(0);\n"
    right, wrong = cpp(clock + ROWS_IN_CPP), cpp(clock + ROWS_IN_CPP.replace("2 * c}", "2 * c + (blocks == 3)}"))
    folder, path = tmp_path / "proof", save(right, "a.cpp")
    assert run_here("--n", 1, "--m", 10, "--engine", "exhaustive", "--strategy", path, "--out", folder)[0] == 0
    forge(folder, {"strategy.cpp.txt": wrong.data})
    # The run is undecided, and the translator is at fault.
    translation, search = translate(right), explicit.exhaustive
    monkeypatch.setattr("verify.workflows.checking.translate", lambda source: translation)
    monkeypatch.setattr(
        explicit,
        "exhaustive",
        lambda task, progress: search(task, progress) if task.translation.machine else Outcome(Verdict.UNDECIDED, ""),
    )
    code, text = run_here("check", folder, "--strategy", save(wrong, "b.cpp"))
    assert (code, "the claim is false" in text) == (1, True)


def test_what_depends_on_when_it_is_built_is_not_proved():
    source = rows("blocks++", "if (__DATE__[7] == '1') return {1, 1}")
    assert "the time at which it is built" in translate(source).refusal
