"""The file's own classes: plain ones, dataclasses, named tuples and enumerations."""

import ast
from collections import namedtuple
from contextlib import suppress
from typing import Any, Optional, Union

from semantics.execution.code import execute
from semantics.execution.memory import put, read, write
from semantics.execution.run import Run
from semantics.execution.store import Lifetime, Place, Scope, holds_place
from semantics.execution.values import UNBOUND, Record, Value, transformed
from semantics.machine.terms import Term, as_integer, lift
from semantics.python.floats import holds_float
from semantics.python.imports import as_type, meaning_of
from semantics.python.iteration import collect, unpack
from semantics.python.lowering import Lowering
from semantics.python.objects import BuiltIn, Class, Decorated, Enumeration, Function, Library, Member
from semantics.python.subset import assigned_in, is_docstring, vet
from semantics.refusal import Untranslatable

_LITERAL = ast.Constant, ast.Tuple, ast.Load, ast.UnaryOp, ast.USub
_BARE = Optional, Union
_CONSTRUCTORS_OWN = "_dflt_", "_HAS_DEFAULT_FACTORY"
"""How the names begin by which a dataclass's `__init__` finds its factories in Python 3.11. A field would hide them."""
BASE = "a class with this base", "use no base, or else `NamedTuple`, `Enum` or `IntEnum`"


def class_of(run: Run, top: Lowering, node: ast.ClassDef, stored: set[str]) -> Class | Enumeration:
    bases = [meaning_of(run, each, top.global_place) for each in node.bases]
    vet([ast.copy_location(ast.Name(node.name, ast.Store()), node), *node.body])
    if node.keywords or getattr(node, "type_params", None):
        raise Untranslatable(node, *BASE)
    if bases in ([Library("enum.Enum")], [Library("enum.IntEnum")]) and not node.decorator_list:
        return _enumeration(run, top, node, is_int=bases == [Library("enum.IntEnum")])
    is_tuple = bases == [Library("typing.NamedTuple")]
    if not (is_tuple or bases in ([], [Library("object")])):
        raise Untranslatable(node, *BASE)
    decorators = [meaning_of(run, each, top.global_place) for each in node.decorator_list]
    if decorators not in ([], [Library("dataclasses.dataclass")] * (not is_tuple)):
        raise Untranslatable(node, "this decorator", "use a plain `@dataclass`, or none")
    names, defined = sorted(stored.union(assigned_in(node.body))), set[str]()
    factories: dict[str, Value] = {}
    blank = Record(tuple(names), (UNBOUND,) * len(names))
    attributes = put(run, Scope(Lifetime.GAME, node.name), blank)

    def define(name: str, value: Value) -> None:
        write(run, attributes.field(name), value)
        defined.add(name)

    def assign(target: ast.expr, value: Value) -> None:
        if isinstance(target, ast.Name):
            define(target.id, value)
        elif isinstance(target, ast.Tuple):
            for pair in zip(target.elts, unpack(run, value, len(target.elts)), strict=True):
                assign(*pair)
        else:
            run.refuse("this assignment in a class", "assign to a name")

    for member in node.body:
        run.now.lineno = member.lineno
        if shadowed := _names_read(member, top.module.evaluates_annotations) & (defined | factories.keys()):
            run.refuse(f"using `{min(shadowed)}` in the class that defines it", "define it before the class")
        match member:
            case ast.FunctionDef(name=name, decorator_list=[]):
                define(name, execute(run, top.function(member)))
            case ast.FunctionDef(name=name, decorator_list=[ast.Name(word) as decorator]) if (
                meaning_of(run, decorator, top.global_place) == Library(word)
                and word not in defined
                and name != "__init__"
            ):
                define(name, Decorated(word, execute(run, top.function(member))))
            case ast.Assign(targets, value):
                assigned = execute(run, top.expression(value))
                for target in targets:
                    assign(target, assigned)
            case ast.AnnAssign(ast.Name(name), annotation, value):
                if decorators and value and (factory := _factory(run, top, value)):
                    factories[name] = Decorated("default_factory", factory)
                elif value:
                    define(name, execute(run, top.expression(value)))
                if _names_read(annotation, True) & (defined | factories.keys()):
                    run.refuse("this annotation", "put it in quotes")
                execute(run, top.annotation(annotation))
            case _ if not (isinstance(member, ast.Pass) or is_docstring(member)):
                run.refuse("anything but methods and attributes in a class", "move it out of the class")
    if both := defined & factories.keys() or {name for name in defined if is_tuple and name.startswith("_")}:
        raise Untranslatable(node, f"defining `{min(both)}` in this class", "choose another name")
    fields = _fields(run, top, node, attributes, factories) if decorators or is_tuple else None
    if is_tuple:
        _require_tuple(node, "Named", list(dict(fields or ())))
    return Class(attributes, blank, fields, is_tuple)


def _enumeration(run: Run, top: Lowering, node: ast.ClassDef, is_int: bool) -> Enumeration:
    values: dict[str, Value] = {}
    for member in (each for each in node.body if not is_docstring(each)):
        run.now.lineno, name = member.lineno, "_"
        value: Value = None
        match member:
            case ast.Assign([ast.Name(name)], ast.Call(callee, [], [])):
                is_auto = meaning_of(run, callee, top.global_place) == Library("enum.auto")
                counted = list(map(lift, range(1, len(values) + 2)))
                value = counted[-1] if is_auto and list(values.values()) == counted[:-1] else None
            case ast.Assign([ast.Name(name)], given) if all(isinstance(x, _LITERAL) for x in ast.walk(given)):
                value = transformed(execute(run, top.expression(given)), _whole)
        is_new = name not in values and value not in values.values() and not _names_read(member, False) & values.keys()
        is_fit = isinstance(value, Term if is_int else Term | tuple | str) and not holds_float(value)
        hides_a_method = is_int and name in ("bit_length", "bit_count")  # From every member.
        if not (is_new and is_fit) or hides_a_method or name.startswith("_") or name in ("mro", "name", "value"):
            run.refuse("this member of an enumeration", "give each name a constant of its own, or all of them `auto()`")
        values[name] = value
    owner = node.lineno, node.col_offset
    return Enumeration(values if is_int else {name: Member(name, owner, value) for name, value in values.items()})


def _whole(value: Value) -> Value:
    return as_integer(value) if isinstance(value, Term) else value


def _factory(run: Run, top: Lowering, node: ast.expr) -> Value:
    """The function in `field(default_factory=...)`. It holds no object, since nothing would lead to that."""
    match node:
        case ast.Call(callee, [], [ast.keyword("default_factory", value)]) if meaning_of(
            run, callee, top.global_place
        ) == Library("dataclasses.field"):
            factory = execute(run, top.expression(value))
            if isinstance(factory, BuiltIn | Class | Function) and not holds_place(factory, lambda _: True):
                return factory
            run.refuse("this `default_factory`", "give a class, or a lambda with no parameter")
    return None


def named_tuple(run: Run, top: Lowering, node: ast.Call) -> Class:
    title, words = (execute(run, top.expression(each)) for each in node.args)
    names = words if isinstance(words, str) else list(getattr(collect(run, words), "values", [None]))
    fields = tuple((name, UNBOUND) for name in _require_tuple(node, title, names))
    return Class(put(run, Scope(Lifetime.GAME), blank := Record((), ())), blank, fields, is_tuple=True)


def _require_tuple(node: ast.AST, title: Any, names: Any) -> tuple[str, ...]:
    """The names of its fields, as Python reads them."""
    with suppress(ValueError):
        if names and all(isinstance(each, str) and each.isascii() for each in (title, *names)):
            return tuple(vars(namedtuple(title, names))["_fields"])
    raise Untranslatable(node, "this named tuple", "give it fields with plain names")


def _fields(
    run: Run, top: Lowering, node: ast.ClassDef, attributes: Place, factories: dict[str, Value]
) -> tuple[tuple[str, Value], ...]:
    """Such a class reads even the annotations that Python does not evaluate, so they must be plain types."""
    fields, has_constructor = dict[str, Value](), read(run, attributes.field("__init__")) is not UNBOUND
    for member in node.body:
        if isinstance(member, ast.AnnAssign) and isinstance(member.target, ast.Name):
            default = read(run, attributes.field(name := member.target.id))
            if name.startswith(_CONSTRUCTORS_OWN):
                raise Untranslatable(member, f"defining `{name}` in this class", "choose another name")
            is_simple, default = default is UNBOUND or isinstance(default, Term | None), factories.get(name, default)
            is_in_order = default is not UNBOUND or all(each is UNBOUND for each in fields.values())
            alias = as_type(run, member.annotation, top.global_place)
            is_type = alias and not isinstance(alias.meaning, str | tuple | None) and alias.meaning not in _BARE
            is_plain = member.simple and name not in fields and name != "mro" and not has_constructor
            if not (is_plain and is_in_order and is_type and is_simple):
                raise Untranslatable(
                    member,
                    "this field of a dataclass",
                    "give it a plain type, and a number or a factory as its default",
                )
            fields[name] = default
    if not fields:
        raise Untranslatable(node, "a dataclass with no fields", "annotate each field")
    return tuple(fields.items())


def _names_read(member: ast.AST, with_annotations: bool) -> set[str]:
    """As the class is made, when Python looks for them in the class first."""
    parts: list[ast.AST | None] = [member.value if isinstance(member, ast.AnnAssign) else member]
    if isinstance(member, ast.FunctionDef):
        parts = [member.args, member.returns] if with_annotations else [*member.args.defaults]
    nodes = (node for part in parts if part for node in ast.walk(part))
    return {node.id for node in nodes if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load)}
