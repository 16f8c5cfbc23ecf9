import random
from itertools import product

import pytest

from proofs.checker import lrat
from proofs.solvers import cadical

SQUARE = [(1, 2), (1, -2), (-1, 2), (-1, -2)]


def test_a_right_proof_is_accepted():
    assert lrat.check(SQUARE, b"5 1 0 1 2 0\n5 d 1 2 0\n6 0 5 3 4 0\n") == 2


@pytest.mark.parametrize(
    ("proof", "reason"),
    [
        (b"", "never derives"),
        (b"5 1 0 1 2 0", "never derives"),
        (b"5 0 0", "no conflict"),
        (b"5 0 1 2 0", "not unit"),
        (b"5 1 0 1 0", "no conflict"),
        (b"5 1 0 5 0", "no clause 5"),
        (b"5 1 0 -1 2 0", "no clause -1"),
        (b"4 1 0 1 2 0", "not numbered above"),
        (b"4 d 2 0\n5 1 0 1 2 0", "no clause 2"),
        (b"4 d 9 0", "to delete"),
        (b"5 1 0 1 2", "not an LRAT step"),
        (b"5 1 0", "not an LRAT step"),
        (b"5 x 0 0", "not an LRAT step"),
        (b"0", "not an LRAT step"),
    ],
)
def test_a_wrong_proof_is_rejected(proof, reason):
    with pytest.raises(lrat.BadProof, match=reason):
        lrat.check(SQUARE, proof)


@pytest.mark.parametrize(
    "proof", [b"d -1 2 0\n-2 0\n0\n", b"2 d 2 0\n3 -2 0 0\n4 0 1 3 0\n", b"2 d 2 0\n3 -2 0 1 0\n4 0 1 2 3 0\n"]
)
def test_deleting_the_reason_for_a_unit_proves_nothing(proof):
    with pytest.raises(lrat.BadProof):
        lrat.check([(1,), (-1, 2)], proof)


def is_satisfiable(clauses):
    return any(
        all(set(clause) & set(model) for clause in clauses) for model in product(*((v, -v) for v in range(1, 6)))
    )


def accepts(clauses, proof):
    try:
        return lrat.check(clauses, proof) > 0
    except lrat.BadProof:
        return False


def test_no_proof_of_a_satisfiable_formula_is_accepted():
    """Take real proofs, then damage formula and proof at random: near misses are the likeliest to slip through."""
    generator = random.Random(0)
    proofs = satisfiable = 0

    def clause():
        return tuple(v * generator.choice((1, -1)) for v in generator.sample(range(1, 6), generator.randint(2, 3)))

    for _ in range(250):
        clauses = [clause() for _ in range(generator.randint(10, 22))]
        answer = cadical.solve(clauses)
        assert isinstance(answer, list) == is_satisfiable(clauses)
        if isinstance(answer, list):
            continue
        proof = cadical.trim(answer, len(clauses))
        assert accepts(clauses, answer) and accepts(clauses, proof)
        proofs += 1
        for _ in range(60):
            damaged, words = list(clauses), proof.split(b" ")
            damaged[generator.randrange(len(clauses))] = clause()
            for _ in range(generator.randint(0, 2)):
                words[generator.randrange(len(words))] = b"%d" % generator.randint(-5, len(clauses) + 3)
            if is_satisfiable(damaged):
                satisfiable += 1
                assert not accepts(damaged, b" ".join(words))
    assert proofs > 50 and satisfiable > 500


def test_the_solvers_word_is_not_taken(monkeypatch):
    from proofs.obligations.obligation import Obligation
    from semantics.machine.terms import TRUE, boolean

    monkeypatch.setattr(cadical, "solve", lambda formula: b"9 0 1 0\n")
    with pytest.raises(lrat.BadProof):
        cadical.decide(Obligation("", "", TRUE, boolean("x")))
