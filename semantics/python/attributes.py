"""What a name or an attribute stands for."""

from semantics.execution.memory import read, write
from semantics.execution.run import Run
from semantics.execution.store import Place
from semantics.execution.values import UNBOUND, Mask, Value
from semantics.machine.terms import Term
from semantics.python.advice import instead_of
from semantics.python.built_ins import CONSTANTS, FUNCTIONS, INERT, METHODS, call_function, call_method
from semantics.python.calls import call, send
from semantics.python.imports import is_builtin
from semantics.python.objects import (
    Alias,
    BuiltIn,
    Class,
    Coroutine,
    Decorated,
    Enumeration,
    Function,
    Kind,
    Library,
    Member,
    Method,
    Named,
    kind_of,
    load,
)
from semantics.python.operators import count_bits


def look_up(run: Run, place: Value, name: str, is_global: bool) -> Value:
    def unbound() -> Value:
        return Library(name) if is_global and is_builtin(name) else run.fail(f"`{name}` is not defined")

    return run.each(load(run, place, name, unbound), lambda plain: _usable(run, plain))


def _usable(run: Run, value: Value) -> Value:
    if isinstance(value, Alias):
        run.refuse("using a type", "mention it only in annotations")
    if isinstance(value, Library) and value.name in CONSTANTS:
        return CONSTANTS[value.name]
    if isinstance(value, Library) and value.name not in INERT:
        return (
            BuiltIn(value.name, call_function)
            if value.name in FUNCTIONS
            else run.refuse(f"`{value.name}`", instead_of(value.name))
        )
    return value


def attribute(run: Run, owner: Value, name: str) -> Value:
    def bound(value: Value, kind: Class, instance: Place | Named | None) -> Value:
        match value:
            case Decorated("staticmethod", function):
                return function
            case Decorated("classmethod", function):
                return Method(function, kind)
            case Decorated(_, getter):
                return (
                    call(run, getter, [instance])
                    if instance
                    else run.refuse("a property of a class", "read it from an object")
                )
        return Method(value, instance) if isinstance(value, Function) and instance else value

    def of_class(kind: Class, instance: Place | Named | None) -> Value:
        def missing() -> Value:
            return (
                run.fail(f"an object has no attribute `{name}`")
                if instance
                else run.refuse(f"this use of `{name}`", "give it a value in the class")
            )

        return run.each(
            load(run, kind.attributes.field(name), name, missing), lambda plain: bound(plain, kind, instance)
        )

    def plain(each: Value) -> Value:
        match each, kind_of(each):
            case None, _:
                run.fail(f"None has no attribute `{name}`")
            case Place() as instance, Class() as kind:
                return load(run, instance.field(name), name, lambda: of_class(kind, instance))
            case Named() as items, _:
                if name in (fields := list(dict(items.owner.fields or ()))):
                    return items[fields.index(name)]
                if read(run, items.owner.attributes.field(name)) is not UNBOUND:
                    return of_class(items.owner, items)
                return attribute(run, tuple(items), name)
            case Class(is_tuple=True) as kind, _ if name in dict(kind.fields or ()):
                pass
            case Class() as kind, _:
                return of_class(kind, None)
            case Enumeration(members), _ if name in members:
                return members[name]
            case Member() as member, _ if name in ("name", "value"):
                return member.name if name == "name" else member.value
            case BuiltIn("dict"), _ if name == "fromkeys":
                return BuiltIn("dict.fromkeys", call_function)
            case Library(module), _:
                return _usable(run, Library(f"{module}.{name}"))
            case Place(), Kind() as container if name in METHODS.get(container, ()):
                return Method(BuiltIn(name, call_method), each)
            case tuple(), _ if name in ("index", "count"):
                return Method(BuiltIn(name, call_method), each)
            case Coroutine(), _ if name == "send":
                return Method(BuiltIn(name, send), each)
            case Term() | Mask(), _ if name in ("bit_length", "bit_count"):
                return Method(BuiltIn(name, count_bits), each)
        run.refuse(f"`.{name}` of this", instead_of(name))

    return run.each(owner, plain)


def set_attribute(run: Run, owner: Value, value: Value, name: str) -> None:
    def plain(each: Value) -> None:
        if each is None:
            run.fail(f"None has no attribute `{name}`")
        kind = each if isinstance(each, Class) else kind_of(each)
        if not isinstance(kind, Class) or kind.is_tuple:
            run.refuse(
                "setting an attribute of anything but the file's own classes and their objects", "use a global variable"
            )
        if isinstance(read(run, kind.attributes.field(name)), Decorated):
            run.refuse("setting a property or static method", "use a plain attribute")
        write(run, (each if isinstance(each, Place) else kind.attributes).field(name), value)

    run.each(owner, plain)
