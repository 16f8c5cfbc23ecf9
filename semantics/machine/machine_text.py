"""A machine as text, which docs/certificate-format.md specifies."""

from collections.abc import Sequence

from game.tiling.rules import BLOCKS
from semantics.machine.machine import Box, Case, Contents, Definition, Loop, Machine, Ordering, Routine
from semantics.machine.terms import Term, lift
from semantics.machine.text import BadText, Line, Section, dump, load, require, spelt

_BLOCKS = {str(block): block for block in BLOCKS}


def dump_machine(machine: Machine) -> bytes:
    def routine(title: str, each: Routine) -> Section:
        results = [Line("raises", [each.raises]), Line("strays", [each.strays]), Line("move", each.move)]
        state = _assignments("next", machine.state, each.state)
        return Section(title, [*map(_definition, each.body), *results, *state])

    cases = [routine(" ".join(["blocks", *map(str, blocks)]), each) for blocks, each in machine.cases]
    return dump([Line("state", machine.state), routine("init", machine.init), *cases])


def _assignments(word: str, variables: Sequence[Term], values: Sequence[Contents]) -> list[Line]:
    return [Line(f"{word} {spelt(each.name)}", value.terms) for each, value in zip(variables, values, strict=True)]


def _definition(each: Definition) -> Section:
    parts: list[Line | Section]
    if isinstance(each, Ordering):
        parts = [Line("parameters", [lift(each.parameters)]), Line("box", [end for ends in each.box for end in ends])]
        return Section(f"ordering {each.name}", [*parts, Line("condition", [each.condition]), Line("key", each.key)])
    parts = [Line("variables", each.variables), Line("entered", [each.entered])]
    parts += [*_assignments("first", each.variables, each.first), *map(_definition, each.body)]
    parts += [Line("again", [each.again]), *_assignments("next", each.variables, each.next)]
    return Section(f"loop {each.name}", parts)


def load_machine(data: bytes) -> Machine:
    """It checks the form alone. Only a translation that gives the same machine makes it mean anything."""
    text = load(data)
    state = text.terms("state", False)

    def routine(section: Section) -> Routine:
        raises, strays, move = section.condition("raises"), section.condition("strays"), section.terms("move", False)
        return Routine(_body(section), raises, strays, move, _contents(section, "next", state))

    try:
        init, *cases = text.sections
        blocks = [tuple(_BLOCKS[word] for word in case.title.split()[1:]) for case in cases]
        machine = Machine(state, routine(init), tuple(map(Case, blocks, map(routine, cases))))
    except (ValueError, LookupError, RecursionError):
        raise BadText("a part is missing, or out of place") from None
    require(dump_machine(machine) == data, "it is not in canonical form")
    return machine


def _box(ends: Sequence[Term]) -> Box:
    return tuple(zip(ends[::2], ends[1::2], strict=True))


def _contents(section: Section, word: str, variables: Sequence[Term]) -> tuple[Contents, ...]:
    lines = (section.terms(f"{word} {spelt(each.name)}", False) for each in variables)
    return tuple(Contents(terms[0], _box(terms[1:])) for terms in lines)


def _body(section: Section) -> tuple[Definition, ...]:
    return tuple(map(_read_definition, section.sections))


def _read_definition(section: Section) -> Definition:
    kind, name = section.title.split()
    if kind == "ordering":
        [parameters], box = section.terms("parameters", False), _box(section.terms("box", False))
        return Ordering(name, parameters.value, box, section.condition("condition"), section.terms("key", False))
    variables = section.terms("variables", False)
    first, following = (_contents(section, word, variables) for word in ("first", "next"))
    entered, again = section.condition("entered"), section.condition("again")
    return Loop(name, variables, entered, first, _body(section), again, following)
