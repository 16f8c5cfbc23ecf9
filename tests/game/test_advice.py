import pytest

import verify
from game.advice import next_step
from tests.support import edited, run_here


@pytest.mark.parametrize(
    ("reason", "words"),
    [
        ("time ran out after 3 s; it got 5 blocks deep", "--timeout"),
        ("memory passed the cap of 50 MB", "--memory"),
        ("it holds for N, M <= 104, as `--up-to 104` will show", "`--up-to 104` in place"),
        ("no loss for one fixed seed, but that is no proof: it reads the clock", "depend on N, M"),
        ("something new", "smaller board"),
    ],
)
def test_each_reason_has_its_step(reason, words):
    assert words in next_step(reason)


def test_an_undecided_proof_ends_with_the_step(save):
    code, text = run_here("--all-sizes", "--engine", "sat")
    assert (code, text.splitlines()[-1]) == (3, "Next step: Use `--engine smt`.")
    code, text = run_here(
        "--all-sizes", "--engine", "smt", "--strategy", save(edited("def init(", "X = 0.5\ndef init("))
    )
    assert code == 3 and text.splitlines()[-1].startswith("Next step: Rewrite")


def test_so_does_a_report():
    assert str(verify.prove(all_sizes=True, engines=["sat"])).endswith("Next step: Use `--engine smt`.")
