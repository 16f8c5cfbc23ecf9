"""From functions, declarations and statements to the executor's code."""

from collections.abc import Sequence
from functools import partial

from semantics.cpp import loops
from semantics.cpp.conversions import bound
from semantics.cpp.expressions import Expressions
from semantics.cpp.initialisers import initial_value
from semantics.cpp.kinds import may_be_kept, unknown_type
from semantics.cpp.objects import Entry, Zeroing, blank
from semantics.cpp.probing import is_plain
from semantics.cpp.recursion import AGAIN, run_rounds, tail_calls
from semantics.cpp.shapes import record
from semantics.cpp.tree import BOOL, THIS, Function, Node, Type, Variable
from semantics.cpp.variables import captured, cell_of, create, initialise
from semantics.execution.code import (
    NO_CODE,
    Apply,
    Bind,
    Block,
    Code,
    Constant,
    If,
    Later,
    Leave,
    Marked,
    Name,
    apply,
    noted,
    refused,
)
from semantics.execution.loops import repeat
from semantics.execution.memory import read, write
from semantics.execution.run import Run
from semantics.execution.store import Place
from semantics.execution.values import NOTHING, UNBOUND
from semantics.machine.terms import ONE, TRUE, as_integer, equal

_RETURN, _BREAK, _CONTINUE, _OBJECT, _DEFAULTS = "return", "break", "continue", "this", "default"
_KEPT_LIST = refused("keeping an `initializer_list`", "use a `vector` or an `array`")


def lowered(entry: Entry) -> Code:
    """It finds its object and its arguments under their variables."""
    function = entry.function
    tails = tail_calls(function) if entry.arguments == len(function.parameters) else frozenset()
    code = _one_call(Expressions(function, tails), *entry)
    if not tails:
        return code
    names = THIS, *function.parameters
    one_round = Later(Block([Leave(function, code)], AGAIN), names)
    return Block([apply(run_rounds, one_round, *map(Name, names), function=function)], function)


def _one_call(lower: Expressions, function: Function, given: int, zeroing: Zeroing) -> Code:
    left_out = function.parameters[given:]
    if not may_be_kept(function.result):
        return _KEPT_LIST
    if not all(each.initial for each in left_out):
        return refused(f"this call of `{function.name}`", "pass every argument")
    defaults = [initial_value(lower, each.type, each.initial) for each in left_out if each.initial]
    start: list[Code] = [_creation(each, Name(each)) for each in function.parameters[:given]]
    start += [Bind(_DEFAULTS, Apply(lambda run, *values: values, defaults, is_unordered=True))] * bool(defaults)
    start += [_creation(x, apply(lambda run, all_, k: all_[k], Name(_DEFAULTS), k=k)) for k, x in enumerate(left_out)]
    ending = apply(Run.undefined, what=f"`{function.name}` ends without `return`")
    body = Block(
        [
            *([statement(lower, function.body)] if function.body else []),
            NO_CODE if function.result.kind == "void" else Marked(ending, function.lineno),
        ],
        _RETURN,
    )
    if function.members is not None:
        return Block([*start, *_constructor(lower, function, zeroing, body)], is_scope=True)
    if function.owner and function.owner.kind == "closure":
        start.append(Bind(_OBJECT, Name(THIS)))
        for number, (variable, is_reference) in enumerate(function.owner.captures.items()):
            cell = apply(captured, Name(_OBJECT), variable=variable, number=number, is_reference=is_reference)
            start.append(Bind(variable, cell))
    elif function.owner:
        start.append(_creation(THIS, Name(THIS)))
    return Block([*start, body], is_scope=True)


def _constructor(lower: Expressions, function: Function, zeroing: Zeroing, body: Code) -> list[Code]:
    """The object is made apart and then copied, so any place inside it that is kept will dangle."""
    type_, given = function.owner, function.members
    assert type_ and given is not None
    if type_.kind != "struct":
        return [refused(*unknown_type(type_))]
    if function.body and function.body.kind == "refused":
        return [body]
    made = Variable("made", type_, function.lineno)
    zeroing = Zeroing.NONE if function.body and zeroing is Zeroing.VALUE else zeroing
    code = [_creation(made, Constant(record(type_, [UNBOUND] * len(type_.fields)))), _creation(THIS, Name(made))]
    for field in type_.fields:
        place = apply(lambda run, whole, name: Place.field(whole, name), Name(made), name=field.name)
        code.append(_initialisation(lower, place, field.type, given.get(field.name, field.initial), zeroing))
    return [*code, body, apply(read, Name(made))]


def _creation(variable: Variable, value: Code) -> Code:
    return Bind(variable, apply(create, value, variable=variable))


def _initialisation(lower: Expressions, place: Code, type_: Type, initial: Node | None, zeroing: Zeroing) -> Code:
    value = initial_value(lower, type_, initial, zeroing) if initial else apply(blank, type_=type_, zeroing=zeroing)
    return Block([apply(initialise, place, Later(value))], is_scope=True) if may_be_kept(type_) else _KEPT_LIST


def declaration(lower: Expressions, variable: Variable, initial: Node | None) -> Code:
    type_, line = variable.type, variable.lineno
    if initial and initial.kind == "later":
        return _creation(variable, Constant(NOTHING))
    if type_.kind == "reference" and not (initial and initial.is_place and initial.type is type_.element):
        if initial and initial.kind == "list" and len(initial.parts) == 1:
            return Marked(refused("a braced list for a reference", "use `=` with no braces"), line)
        # A temporary lives as long as the reference to it, and so is as good as a variable.
        temporary = Variable(variable.name, type_.element, line, is_static=variable.is_static)
        named = Node("variable", line, temporary.type, (), temporary, "lvalue")
        return Block([declaration(lower, temporary, initial), declaration(lower, variable, named)])
    zeroing = Zeroing.STATIC if variable.is_static else Zeroing.NONE
    making = _initialisation(lower, Name(variable), type_, initial, zeroing)
    return Marked(Block([_creation(variable, Constant(UNBOUND)), making]), line)


def statement(lower: Expressions, node: Node) -> Code:
    return Marked(_statement(lower, node), node.lineno, node.passage, is_plain(node))


def _statement(lower: Expressions, node: Node) -> Code:
    parts = node.parts
    match node.kind:
        case "evaluate":
            is_discarded = parts[0].kind == "convert" and parts[0].type.kind == "void"
            return Block([lower.result(parts[0].parts[0] if is_discarded else parts[0]), NO_CODE], is_scope=True)
        case "block":
            # A variable that a jump may pass does not outlive the label.
            has_label = any(each.kind == "label" for each in parts)
            first = next((k for k, each in enumerate(parts) if has_label and _may_jump(each)), len(parts))
            code = [*_labelled(lower, parts[:first], []), *_labelled(lower, parts[first:], [])]
            return Block([*code, NO_CODE], is_scope=True)
        case "declare":
            return declaration(lower, node.value, node.value.initial)
        case "declare once":
            return _declaration_once(lower, *node.value)
        case "if":
            return If(noted(_holds(lower, parts[0])), *(statement(lower, each) for each in parts[1:]))
        case "switch":
            return Block(_switch(lower, parts[0], parts[1:]), _BREAK)
        case "while" | "do":
            return Block(_loop(lower, node, *parts), _BREAK)
        case "for each":
            return Block(_for_each(lower, node.value, *parts), _BREAK)
        case "jump":
            return Leave(node.value)
        case "return":
            assert lower.function
            values = [initial_value(lower, lower.function.result, each) for each in parts]
            return Leave(_RETURN, Block(values, is_scope=True))
    return refused(node.value, node.instead)


def _holds(lower: Expressions, test: Node) -> Code:
    return Block([lower.test(test)], is_scope=True)


def _may_jump(node: Node) -> bool:
    is_goto = node.kind == "jump" and node.value not in (_BREAK, _CONTINUE)
    return is_goto or node.kind == "label" or any(map(_may_jump, node.parts))


def _declares_a_static(node: Node) -> bool:
    return node.kind == "declare once" or (node.kind == "block" and node.value == "static")


def _labelled(lower: Expressions, nodes: Sequence[Node], code: list[Code]) -> list[Code]:
    """All that comes before a label is a block, which a jump to the label leaves."""
    for number, node in enumerate(nodes):
        if node.kind != "label":
            code.append(statement(lower, node))
        elif any(map(_declares_a_static, nodes[:number])):
            return [refused("a jump past a static variable", "declare it before the jump")]
        else:
            code = [Block([*code, NO_CODE], node.value if isinstance(node.value, str) else node)]
    return code


def _switch(lower: Expressions, test: Node, nodes: Sequence[Node]) -> list[Code]:
    labels = {each.value: each for each in nodes if each.kind == "label" and not isinstance(each.value, str)}
    jumps: list[Code] = [Bind(test, Block([lower.value(test)], is_scope=True))]
    for value in (each for each in labels if each is not None):
        is_it = apply(lambda run, number, value: equal(as_integer(run.term(number)), value), Name(test), value=value)
        jumps.append(If(is_it, Leave(labels[value])))
    return [*_labelled(lower, nodes, [*jumps, Leave(labels.get(None, _BREAK))]), NO_CODE]


def _declaration_once(lower: Expressions, variable: Variable, initial: Node | None, flag: Variable) -> Code:
    if variable.type.kind == "reference":
        return refused("this static reference", "use a pointer")
    is_made = Node("variable", flag.lineno, BOOL, (), flag, "lvalue")
    making = _initialisation(lower, apply(cell_of, variable=variable), variable.type, initial, Zeroing.STATIC)
    return If(lower.test(is_made), NO_CODE, Block([making, apply(write, lower.result(is_made), Constant(TRUE))]))


def _round(lower: Expressions, body: Node) -> Code:
    has_a_round = Marked(NO_CODE, body.lineno, body.passage, is_plain=False)
    return Block([has_a_round, statement(lower, body), NO_CODE], _CONTINUE)


def _loop(lower: Expressions, node: Node, test: Node, body: Node, step: Node) -> list[Code]:
    holds, body_and_step = _holds(lower, test), Block([_round(lower, body), statement(lower, step)])
    check = If(holds, NO_CODE, Leave(_BREAK))
    loop = apply(repeat, Later(Block([body_and_step, check] if node.kind == "do" else [check, body_and_step])))
    match step:
        case Node("evaluate", parts=(Node("step" | "assign", parts=(counter, *by), value=str(sign)),)) if (
            sign[-1:] in ("+", "-") and counter.kind == "variable" and counter.type.kind == "integer"
        ):
            counted = partial(loops.count, loop=node, type_=counter.type, sign=sign[-1], body=body)
            stride = lower.value(by[0]) if by else Constant(ONE)
            later = map(Later, [stride, holds, Leave(_BREAK), body_and_step])
            return [If(apply(counted, lower.result(counter), *later), Block([holds, NO_CODE]), loop)]
    return [loop]


def _for_each(lower: Expressions, variable: Variable, items: Node, body: Node) -> list[Code]:
    holder = Variable("items", Type("reference", "", (items.type,)), items.lineno)
    named = Node("variable", items.lineno, items.type, (), holder, "lvalue")
    if items.type.kind == "std::initializer_list" and not items.is_place:
        holder.type = items.type
        start = _creation(holder, Block([lower.value(items)], is_scope=True))
    else:
        start = declaration(lower, holder, items)
    item = _creation(variable, apply(bound, Constant(variable.type), Name(body)))
    one_round = Later(Block([item, _round(lower, body)], is_scope=True), [body])
    returns_places = lower.function is not None and lower.function.result.kind == "reference"
    each = partial(loops.for_each, type_=items.type, item=variable, body=body, returns_places=returns_places)
    return [start, apply(each, lower.result(named), one_round)]
