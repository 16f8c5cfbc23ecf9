import pytest

from strategy.model.text import BadText, dump_invariant, dump_machine, load_invariant, load_machine
from strategy.translate.front_ends import translate
from tests.support import ROWS, edited, machine_of, python
from tests.support.programs import hinted_program


def test_generated_machines_and_invariants_are_read_back_as_they_were():
    for seed in range(100):
        translation = translate(python(hinted_program(seed)))
        assert load_machine(dump_machine(translation.machine)) == translation.machine
        assert load_invariant(dump_invariant(translation.hints), translation.machine) == translation.hints


@pytest.mark.parametrize(
    ("expression", "complaint"),
    [
        ("N", "wrong sort"),
        ("N and M", "wrong sort"),
        ("(N < M) + 1 < 2", "wrong sort"),
        ("row < N", "may not"),
        ("state.other < N", "not defined"),
        ("N // M < 2", "divisor"),
        ("N % 0 < 2", "divisor"),
        ("N // (0 - M if M < 0 else M) < 2", "divisor"),
        ("N < 0.5", "outside the notation"),
        ("0 < N < M", "outside the notation"),
        ("exit()", "outside the notation"),
        ("N <", "NAME = EXPRESSION"),
        ("N < M  # and so on", "canonical"),
        ("True\nN = 1", "defined twice"),
    ],
)
def test_an_invariant_is_read_with_suspicion(expression, complaint):
    with pytest.raises(BadText, match=complaint):
        load_invariant(f"invariant = {expression}\nis_free = True\n".encode(), machine_of(ROWS))


def test_the_first_state_may_not_depend_on_a_block():
    data = dump_machine(machine_of(ROWS)).replace(b"start.top.left = 0", b"start.top.left = 1 if TL else 0")
    with pytest.raises(BadText, match="may not"):
        load_machine(data)


@pytest.mark.parametrize("name", ["gr\u00f6\u00dfe", "\uff49\uff46", "raises", "t1"])
def test_any_name_of_pythons_can_be_written(name):
    machine = machine_of(
        edited("self.left", f"self.{name}", "top.left", f"top.{name}", "bottom.left", f"bottom.{name}")
    )
    assert load_machine(dump_machine(machine)) == machine
