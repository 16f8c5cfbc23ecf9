"""What Coq accepts and what it rejects."""

import shutil
import subprocess
from dataclasses import replace

import pytest

from game.claims import Claim, Verdict
from game.progress import silent
from proofs.checker.folder import read
from proofs.coq.export import strategy_project
from proofs.coq.path import path_project
from proofs.coq.project import CLOSED, Project, Rejected
from proofs.coq.working import WORKING, Refutation, load_working
from proofs.obligations.invariant import load_invariant
from proofs.solvers.coq import workshop
from semantics.source import Source, read_source, shipped
from tests.support import EXAMPLES, ROOT, edited, list_programs, machine_of, python, task
from tests.support.coq import needs_coq, playing
from verify.engines import coq

# One worker takes them all, so that the theory is built once.
pytestmark = [pytest.mark.slow, needs_coq, pytest.mark.xdist_group("coq")]


@pytest.fixture(scope="module")
def shop():
    with workshop(2) as one:
        yield one


def proved(shop, job):
    outcome = coq.prove_in(shop, job, silent)
    assert outcome.verdict is Verdict.PROVED
    files = outcome.evidence.files
    return job.translation.machine, job.claim, load_invariant(files["invariant.txt"]), load_working(files[WORKING])


@pytest.fixture(scope="module")
def loops(shop):
    return proved(shop, task(read_source(str(EXAMPLES / "everyday/sorted_pointers.py")), subtask=1))


def rejection(shop, *parts):
    with pytest.raises(Rejected) as caught:
        shop.prove(strategy_project(*parts))
    return str(caught.value)


def test_the_documented_build_ends_by_saying_that_it_is_closed(tmp_path):
    folder = shutil.copytree(ROOT / "proofs/certificates/coq-exposure-theorem", tmp_path / "proof") / "coq"
    writer = "coq_makefile" if shutil.which("coq_makefile") else "rocq makefile"
    build = f"unset MAKEFLAGS MAKELEVEL; {writer} -f _CoqProject -o Makefile && make"
    assert subprocess.check_output(build, shell=True, cwd=folder, text=True).splitlines()[-1] == CLOSED
    assert read(folder.parent)


def test_a_proof_for_subtask_2_does_not_serve_a_loser_or_another_subtask(shop):
    machine, claim, invariant, working = proved(shop, task(edited(), subtask=2, up_to=100))
    assert [len(game.moves) for game in working.games][:2] == [16, 4]
    working = working._replace(games=[])
    loser = machine_of(edited("self.right -= 1", "self.right -= 2"))
    assert "rejects Proofs.v" in rejection(shop, loser, claim, invariant, working)
    project = strategy_project(machine, claim, invariant, working)
    for old, new in ("Subtask2", "Subtask5"), ("<= 100", "<= 102"):
        with pytest.raises(Rejected, match=r"rejects Main\.v"):
            shop.prove(
                project._replace(
                    generated=project.generated | {"Main.v": project.generated["Main.v"].replace(old, new)}
                )
            )


def test_a_loop_needs_its_ranking(shop, loops):
    machine, claim, invariant, working = loops
    assert invariant.rankings
    rising = {point: tuple(-part for part in parts) for point, parts in invariant.rankings.items()}
    assert "rejects Proofs.v" in rejection(shop, machine, claim, replace(invariant, rankings=rising), working)


def test_a_false_lemma_a_missing_step_and_a_wrong_game_are_rejected(shop, loops):
    *stated, working = loops
    false = working._replace(lemmas=[*working.lemmas, ((True, ("<", (0,), (1,))),)])
    assert "rejects Lemmas.v" in rejection(shop, *stated, false)
    *others, last = working.refutations
    short = working._replace(refutations=[*others, Refutation(last.steps[1:], last.learnt)])
    assert "rejects Proofs.v" in rejection(shop, *stated, short)
    game = working.games[0]
    assert "rejects Games.v" in rejection(
        shop, *stated, working._replace(games=[game._replace(moves=game.moves[::-1])])
    )


def test_an_axiom_is_no_proof(shop):
    text = "Axiom a : False.\nTheorem t : False. Proof. exact a. Qed.\nPrint Assumptions t.\n"
    with pytest.raises(Rejected, match=r"not closed.*a : False"):
        shop.prove(Project([], {"Main.v": text}))


def test_remainders_by_a_side_are_proved_on_one_board(shop):
    job = task(read_source(str(EXAMPLES / "everyday/scan_mirrored.py")), 5, 7, subtask=3)
    assert proved(shop, job)[1] == Claim(job.claim.subtask, (5, 7))


@pytest.mark.parametrize("seed", range(3))
def test_coq_plays_generated_programs_as_their_machines_do(shop, seed):
    project, moves = playing(machine_of(python(list_programs.program(seed))))
    assert shop.build(project) == [] and moves


def test_a_wrong_path_helper_is_rejected(shop):
    wrong = Source("", shipped("shortcuts.py").data.replace(b"(row == next_row)", b"(row != next_row)"))
    with pytest.raises(Rejected, match=r"rejects Main\.v"):
        shop.prove(path_project(wrong))
