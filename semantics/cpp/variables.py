"""Where a variable's object is, and how a lambda takes it along."""

from collections.abc import Callable
from functools import cache

from semantics.cpp.operands import require_copyable
from semantics.cpp.tree import Variable
from semantics.execution.memory import new, put, read, write
from semantics.execution.run import Run
from semantics.execution.state import Access
from semantics.execution.store import Lifetime, Place, Scope, may_overlap
from semantics.execution.values import Record, Value
from semantics.machine.terms import lift


@cache
def _static_place(variable: Variable) -> Place:
    return Place(Scope(Lifetime.GAME, variable.name))


def create(run: Run, value: Value, variable: Variable) -> Place:
    return put(run, _static_place(variable).scope, value) if variable.is_static else new(run, variable.name, value)


def cell_of(run: Run, variable: Variable) -> Place | None:
    """None if it is not alive here."""
    cell: Place | None = _static_place(variable) if variable.is_static else run.now.context.names.get(variable)
    return cell if cell and cell.scope in run.now.store else None


def place_of_variable(run: Run, variable: Variable, is_indirect: bool) -> Value:
    if cell := cell_of(run, variable):
        return read(run, cell) if is_indirect else cell
    if variable.constant is None:
        run.refuse(f"using `{variable.name}` here", "define it earlier, where no jump passes it")
    return new(run, variable.name, lift(variable.constant))


def initialise(run: Run, place: Place, make: Callable[[], Value]) -> None:
    known, value = len(run.now.accesses), make()
    writes: list[Access] = [each for each in run.now.accesses[known:] if each.is_write]
    if any(may_overlap(each.site, place.site) for each in writes):
        run.refuse("writing to an object by its name while it is being made", "assign to it afterwards")
    write(run, place, value)


def closure(run: Run, captures: dict[Variable, bool], is_indirect: Callable[[Variable], bool]) -> Record:
    fields = {}
    for number, (variable, is_reference) in enumerate(captures.items()):
        if cell_of(run, variable):
            place = place_of_variable(run, variable, is_indirect(variable))
            held = fields[f"{variable.name}_{number}"] = place if is_reference else read(run, place)
            if not is_reference:
                require_copyable(run, variable.type.referent, held)
    return Record(tuple(fields), tuple(fields.values()))


def captured(run: Run, this: Place, variable: Variable, number: int, is_reference: bool) -> Place | None:
    """A cell that holds its place."""
    held, name = run.each(read(run, this), run.require_set), f"{variable.name}_{number}"
    if not isinstance(held, Record) or name not in held.names:
        return None
    return new(run, f"own_{variable.name}", held[name] if is_reference else this.field(name))
