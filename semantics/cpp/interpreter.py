"""Executes statements and calls on symbolic values."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from typing import Self

from semantics.cpp import fills
from semantics.cpp.counting import Rounds, count_through
from semantics.cpp.expressions import Cell, Evaluator
from semantics.cpp.memory import Location
from semantics.cpp.objects import blank, bound, record
from semantics.cpp.probing import is_plain
from semantics.cpp.ranging import for_each
from semantics.cpp.runtime import Operand, Zeroing
from semantics.cpp.tree import THIS, VOID, Function, Node, Type, Variable
from semantics.execution.branching import BranchEnded, Exit
from semantics.execution.heap import Stream, Trial, may_overlap
from semantics.execution.loops import Locals, repeat
from semantics.execution.values import NOTHING, UNBOUND, UNKNOWN, Record, Store, Value
from semantics.machine.terms import FALSE, ONE, TRUE, ZERO, Term, as_boolean, equal

MAX_CALL_DEPTH = 20
_RETURN = "return"


class Interpreter(Evaluator):
    def __init__(self, store: Store, after: Self | None = None) -> None:
        super().__init__(store, after)
        self.calls: tuple[Function, ...] = ()
        self.jumps: dict[object, Exit] = {}
        """Where `return`, `break`, `continue` and each label that is ahead lead."""

    def after_all_rounds(self, trial: Trial, stream: Stream) -> Store | None:
        return fills.after_all_rounds(self, trial, stream)

    def note_reading(self, spot: int | None, value: Value) -> None:
        """A template's text may have other types too, and what the compiler evaluates prints nothing."""
        if not any(each.is_generic or each.is_constexpr for each in self.calls[-1:]):
            super().note_reading(spot, value)

    def declare(self, variable: Variable, initial: Node | None) -> None:
        """A reference to a temporary keeps it alive, and so is as good as a variable of its own."""
        type_, self.node = variable.type, variable
        is_indirect = type_.kind == "reference" and bool(initial and initial.is_place and initial.type is type_.element)
        if type_.kind == "reference" and initial and initial.kind == "list" and len(initial.parts) == 1:
            self.refuse("a braced list for a reference")
        type_ = type_ if is_indirect else type_.referent
        self._require_lasting(type_)
        location = self.new(variable.name, UNBOUND, variable.is_static)
        (self.statics if variable.is_static else self.locals)[variable] = Cell(location, is_indirect)
        if initial and initial.kind == "later":
            return self.write(location, NOTHING)
        return self._initialise(location, type_, initial, Zeroing.STATIC if variable.is_static else Zeroing.NONE)

    def _initialise(self, location: Location, type_: Type, initial: Node | None, zeroing: Zeroing) -> None:
        def make() -> None:
            known = len(self.accesses)
            value = self.initial_value(type_, initial, zeroing) if initial else blank(self, type_, zeroing)
            if any(each.is_write and may_overlap(each.site, location.site) for each in self.accesses[known:]):
                self.refuse("writing to an object by its name while it is being made")
            self.write(location, value, moves=FALSE)

        self.scoped(make)

    def _require_lasting(self, type_: Type) -> None:
        if type_.kind == "std::initializer_list" or any(
            each.kind == "std::initializer_list" for each in type_.arguments
        ):
            self.refuse("keeping an `initializer_list`")

    def execute(self, node: Node) -> None:
        self.node = node
        self.spend()
        with self.passing(node.passage):
            self.note_intricate(not is_plain(node))
            self._execute(node)

    def _execute(self, node: Node) -> None:
        parts = node.parts
        match node.kind:
            case "evaluate":
                self.scoped(partial(self._discard, parts[0]))
            case "block":
                self.scoped(partial(self._block, parts))
            case "declare":
                self.declare(node.value, node.value.initial)
            case "declare once":
                self._declare_once(*node.value)
            case "if":
                then, otherwise = (partial(self._block, parts[k : k + 1]) for k in (1, 2))
                self.branch(self._holds(parts[0]), then, otherwise)
            case "switch":
                self._until("break", partial(self._switch, node))
            case "while" | "do":
                self._until("break", partial(self._loop, node))
            case "for each":
                self._until("break", partial(self._for_each, node))
            case "jump" if node.value in self.jumps:
                self.leave(self.jumps[node.value])
            case "jump":
                self.refuse("a `goto` that goes back, or into a block,")
            case "return":
                result = self.calls[-1].result
                value = self.scoped(partial(self.initial_value, result, parts[0])) if parts else None
                self.node = node
                self.leave(self.jumps[_RETURN], value)
            case _:
                self.refuse(node.value)

    def _discard(self, node: Node) -> None:
        self.operand(node.parts[0] if node.kind == "convert" and node.type.kind == "void" else node)

    def _holds(self, test: Node) -> Term:
        return self.term(self.scoped(partial(self.test, test)))

    def _until(self, name: object, action: Callable[[], Value]) -> Value:
        """Run the action, which a jump by this name leaves."""

        def with_jump(way_out: Exit) -> Value:
            jumps, self.jumps = self.jumps, self.jumps | {name: way_out}
            try:
                return action()
            finally:
                self.jumps = jumps

        return self.scoped(lambda: self.with_exit(with_jump))

    def _block(self, statements: Sequence[Node], begin: Callable[[], object] | None = None) -> None:
        """A variable that a jump may pass does not outlive the label."""
        labels = [k for k, each in enumerate(statements) if each.kind == "label"]
        if not begin:
            first = next((k for k, each in enumerate(statements) if labels and _may_jump(each)), len(statements))
            self._block(statements[:first], lambda: None)
            return self._block(statements[first:], lambda: None)
        if labels:
            last = statements[labels[-1]]
            if any(each.kind == "declare once" for each in statements[: labels[-1]]):
                self.refuse("a jump past a static variable")
            self._until(
                last.value if isinstance(last.value, str) else last,
                partial(self._block, statements[: labels[-1]], begin),
            )
        else:
            begin()
        for statement in statements[labels[-1] + 1 if labels else 0 :]:
            self.execute(statement)
        return None

    def _switch(self, node: Node) -> None:
        test, *statements = node.parts
        number = self.term(self.scoped(lambda: self.number(self.operand(test))))
        cases = {each.value: each for each in statements if each.kind == "label" and not isinstance(each.value, str)}

        def dispatch() -> None:
            for value, label in cases.items():
                if value is not None:
                    self.branch(equal(number, value), partial(self.leave, self.jumps[label]), lambda: None)
            self.leave(self.jumps[cases.get(None, "break")])

        self._block(statements, dispatch)

    def _declare_once(self, variable: Variable, initial: Node | None, is_made: Variable) -> None:
        flag, location = self.statics[is_made].location, self.statics[variable].location

        def make() -> None:
            self._initialise(location, variable.type, initial, Zeroing.STATIC)
            self.write(flag, TRUE)

        if variable.type.kind == "reference":
            self.refuse("this static reference")
        self.branch(as_boolean(self.term(self.read(flag))), lambda: None, make)

    def _round(self, body: Node) -> None:
        with self.passing(body.passage):
            self.note_intricate()  # A loop has run only once it has had a round.
        self._until("continue", partial(self.execute, body))

    def _loop(self, node: Node) -> None:
        done = self.jumps["break"]

        def leave_unless(condition: Term) -> None:
            self.branch(condition, lambda: None, partial(self.leave, done))

        test, body, step = node.parts

        def body_and_step() -> None:
            self._round(body)
            self.execute(step)
            self.node = node

        def one_round() -> None:
            if node.kind == "do":
                body_and_step()
            leave_unless(self._holds(test))
            if node.kind == "while":
                body_and_step()

        if (counter := _counter_of(step)) and (cell := self.locals.get(counter[0]) or self.statics.get(counter[0])):
            stride = self._stride(*counter[1:])
            key, has_flag, holds = (node, *self.calls), test.value == "&&", partial(self._holds, test)
            rounds = Rounds(key, has_flag, cell.location, counter[0].type, stride, holds, leave_unless, body_and_step)
            is_plain = stride and len(cell.location.route) == 1 and counter[0].type.kind == "integer"
            if is_plain and count_through(self, rounds, partial(self._forget_counters, body)):
                self._holds(test)
                return
        self.node = node
        repeat(self, one_round, Locals())

    def _stride(self, sign: str, amount: Node | None) -> int:
        """0 if it is not a constant."""
        term, undo = ZERO if amount else ONE, self.checkpoint()
        with suppress(BranchEnded):
            term = self.number(self.operand(amount)) if amount else term
        undo()
        return term.value * (1 if sign == "+" else -1) if term.op == "const" else 0

    def _forget_counters(self, body: Node) -> None:
        """Those of inner loops that are declared further out. Each round sets them before it uses them."""
        for variable in _counters_in(body):
            cell = self.locals.get(variable) or self.statics.get(variable)
            if cell and cell.location.scope in self.store and not cell.is_indirect:
                self.write(cell.location, UNKNOWN)

    def _for_each(self, node: Node) -> None:
        (items, body), variable = node.parts, node.value
        holder = Variable("items", Type("reference", "", (items.type,)), node.lineno)
        if items.type.kind == "std::initializer_list" and not items.is_place:
            self.locals[holder] = Cell(self.new(holder.name, self.scoped(partial(self.value_of, items))))
        else:
            self.declare(holder, items)

        def one_round(item: Operand) -> None:
            def run() -> None:
                self._bind(variable, item)
                self._round(body)

            self.scoped(run)
            self.node = node

        self.node = node
        self._forget_counters(body)
        self.at(self.place_of(holder), partial(for_each, self, items.type, variable.type, one_round))

    def _bind(self, variable: Variable, operand: Operand) -> None:
        location = self.new(variable.name, bound(self, variable.type, operand))
        self.locals[variable] = Cell(location, variable.type.kind == "reference")

    def invoke(
        self, function: Function, this: Value, arguments: Sequence[Operand], zeroing: Zeroing = Zeroing.NONE
    ) -> Operand:
        if (containers := self.library_works_on) is None:
            return self._invoke(function, this, arguments, zeroing)
        known, before, readings, self.library_works_on = len(self.accesses), self.store, self.readings, None
        try:
            result = self._invoke(function, this, arguments, zeroing)
        finally:
            self.library_works_on, self.readings = containers, readings
        if self.has_written(known, before):
            self.refuse("a constructor, comparator or predicate that changes something else, if the library calls it,")
        sites = (each.site for each in self.accesses[known:] if function.members is not None)
        if any(may_overlap(site, container) for site in sites for container in containers):
            self.refuse("a constructor that reads the container that it makes an item for")
        return result

    def _invoke(self, function: Function, this: Value, arguments: Sequence[Operand], zeroing: Zeroing) -> Operand:
        if len(self.calls) == MAX_CALL_DEPTH or function in self.calls:
            self.refuse(f"recursion, or a chain of over {MAX_CALL_DEPTH} calls,")
        self._require_lasting(function.result)
        if len(arguments) > len(function.parameters):
            self.refuse(f"this call of `{function.name}`")
        given = [bound(self, each.type, value) for each, value in zip(function.parameters, arguments, strict=False)]
        left_out = function.parameters[len(arguments) :]
        defaults = [
            partial(self.initial_value, each.type, each.initial or self.refuse("this call")) for each in left_out
        ]
        values = given + self.together(defaults)

        def body() -> Value:
            for parameter, value in zip(function.parameters, values, strict=True):
                self.locals[parameter] = Cell(self.new(parameter.name, value), parameter.type.kind == "reference")
            if function.members is not None:
                is_dropped = function.body and zeroing is Zeroing.VALUE
                return self._construct(function, Zeroing.NONE if is_dropped else zeroing)
            if function.owner:
                return self.at(this, partial(self._enter, function))
            return self._run(function)

        saved = self.locals, self.jumps, self.calls, self.node
        self.locals, self.jumps, self.calls = {}, {}, (*self.calls, function)
        try:
            result = self.scoped(body)
        finally:
            self.locals, self.jumps, self.calls, self.node = saved
        type_ = function.owner if function.members is not None and function.owner else function.result
        return Operand(result, type_.referent, type_.kind == "reference")

    def _enter(self, function: Function, this: Location) -> Value:
        assert function.owner
        if function.owner.kind != "closure":
            self.locals[THIS] = Cell(self.new(THIS.name, this), True)
        elif isinstance(closure := self.each(self.read(this), self.require_set), Record):
            for number, (variable, is_reference) in enumerate(function.owner.captures.items()):
                if (name := f"{variable.name}_{number}") in closure.names:
                    place = closure[name] if is_reference else this.field(name)
                    self.locals[variable] = Cell(self.new(f"own_{variable.name}", place), True)
        return self._run(function)

    def _run(self, function: Function) -> Value:
        def to_the_end() -> None:
            if function.body:
                self.execute(function.body)
            if function.result.kind != VOID.kind:
                self.node = function
                self.undefined(f"`{function.name}` ends without `return`")

        return self._until(_RETURN, to_the_end)

    def _construct(self, function: Function, zeroing: Zeroing) -> Value:
        """The object is made apart and then copied, so any place inside it that is kept will dangle."""
        type_, given = function.owner, function.members
        assert type_ and given is not None
        if type_.kind != "struct":
            self.refuse(f"the type `{type_.spelling}`")
        if function.body and function.body.kind == "refused":
            self.execute(function.body)
        made = self.new("made", record(type_, [UNBOUND] * len(type_.fields)))
        self.locals[THIS] = Cell(self.new(THIS.name, made), True)
        for field in type_.fields:
            self._require_lasting(field.type)
            self._initialise(made.field(field.name), field.type, given.get(field.name, field.initial), zeroing)
        self._run(function)
        return self.read(made)


def _may_jump(node: Node) -> bool:
    is_goto = node.kind == "jump" and node.value not in ("break", "continue")
    return is_goto or node.kind == "label" or any(map(_may_jump, node.parts))


def _counter_of(step: Node) -> tuple[Variable, str, Node | None] | None:
    """The variable that a loop's step changes, whether up or down, and by how much if not by 1."""
    match step:
        case Node("evaluate", parts=(Node("step", parts=(Node("variable", value=counter),), value=sign),)):
            return counter, sign[-1], None
        case Node(
            "evaluate", parts=(Node("assign", parts=(Node("variable", value=counter), by), value="+" | "-" as sign),)
        ):
            return counter, sign, by
    return None


def _counters_in(node: Node) -> Iterator[Variable]:
    match node:
        case Node(
            "block", value="for", parts=(Node("evaluate", parts=(Node("assign", parts=(target, _), value=""),)), _)
        ):
            yield from [target.value] if target.kind == "variable" else ()
    for each in node.parts:
        yield from _counters_in(each)
