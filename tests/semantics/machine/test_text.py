import pytest

from game.claims import Claim
from proofs.inference.hints import from_hints
from proofs.obligations.invariant import dump_invariant, load_invariant
from semantics.front_ends import translate
from semantics.machine.machine_text import dump_machine, load_machine
from semantics.machine.text import BadText
from semantics.source import read_source
from tests.support import EXAMPLES, ROWS, edited, machine_of, python
from tests.support.programs import hinted_program


def test_generated_machines_and_invariants_are_read_back_as_they_were():
    for seed in range(12):
        translation = translate(python(hinted_program(seed)))
        invariant = from_hints(translation.machine, translation.hints, Claim(), None)
        assert load_machine(dump_machine(translation.machine)) == translation.machine
        assert load_invariant(dump_invariant(invariant)) == invariant


@pytest.mark.parametrize("name", ["cursors_padded", "rule_rows", "set_rows", "sorted_diagonal_pop"])
def test_so_are_loops_orderings_and_tables(name):
    machine = machine_of(read_source(str(EXAMPLES / f"everyday/{name}.py")))
    assert load_machine(dump_machine(machine)) == machine


@pytest.mark.parametrize(
    ("expression", "complaint"),
    [
        ("N", "wrong sort"),
        ("N and M", "wrong sort"),
        ("(N < M) + 1 < 2", "wrong sort"),
        ("filled(N < M, 0)", "wrong sort"),
        ("N // M < 2", "divisor"),
        ("N % 0 < 2", "divisor"),
        ("N // (0 - M if M < 0 else M) < 2", "divisor"),
        ("N < 0.5", "outside the notation"),
        ("0 < N < M", "outside the notation"),
        ("exit()", "outside the notation"),
        ("N <", "LABEL = EXPRESSION"),
        ("N < M  # and so on", "canonical"),
        ("True\nN = 1", "canonical"),
    ],
)
def test_an_invariant_is_read_with_suspicion(expression, complaint):
    with pytest.raises(BadText, match=complaint):
        load_invariant(f"at due:\n  clause = {expression}\n".encode())


@pytest.mark.parametrize("missing", [b"  raises = False\n", b"  next state.top.left = 0\n", b"init:\n"])
def test_a_machine_must_be_whole(missing):
    with pytest.raises(BadText):
        load_machine(dump_machine(machine_of(ROWS)).replace(missing, b"", 1))


@pytest.mark.parametrize("name", ["gr\u00f6\u00dfe", "raises", "t1"])
def test_any_name_of_pythons_can_be_written(name):
    machine = machine_of(
        edited("self.left", f"self.{name}", "top.left", f"top.{name}", "bottom.left", f"bottom.{name}")
    )
    assert load_machine(dump_machine(machine)) == machine
