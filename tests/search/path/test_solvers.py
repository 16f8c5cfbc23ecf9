import pytest

from game.path.rules import from_rows
from search.path import connectivity
from search.path.solvers import minimax


@pytest.mark.parametrize("width", range(1, 7))
def test_the_column_test_is_real_connectivity(width):
    assert connectivity.agrees(width)


def test_a_wrong_column_test_would_be_caught(monkeypatch):
    monkeypatch.setattr(connectivity, "from_rows", lambda rows: from_rows([rows[0], "." * len(rows[0])]))
    assert not connectivity.agrees.__wrapped__(2)


def test_minimax_counts_the_known_wins():
    values = minimax(12)
    assert (len(values), sum(map(bool, values.values()))) == (47_321, 30_590)
