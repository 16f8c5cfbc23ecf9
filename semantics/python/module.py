"""Loads a file's top-level code, all of which is vetted, since any of it could rebind a name."""

import ast

from semantics.execution.branching import BranchEnded
from semantics.execution.values import FRAME, MODULE, UNBOUND, Reference, Scope, Value
from semantics.machine.terms import Term
from semantics.python.expressions import Context
from semantics.python.interpreter import Interpreter
from semantics.python.objects import Alias, Class, Code, Decorated, Library
from semantics.python.subset import is_docstring, is_main_guard, vet
from semantics.refusal import Untranslatable


def load(tree: ast.Module) -> Interpreter:
    run = Interpreter({MODULE.scope: {}})
    for statement in tree.body:
        run.node = statement
        try:
            _top_level(run, statement)
        except BranchEnded:
            raise Untranslatable(statement, "top-level code that raises") from None
    return run


def is_future(statement: ast.stmt) -> bool:
    match statement:
        case ast.ImportFrom(module="__future__", names=[ast.alias(name="annotations", asname=None)], level=0):
            return True
    return False


def _top_level(run: Interpreter, statement: ast.stmt) -> None:
    if is_future(statement):
        run.evaluates_annotations = False
        run.save(MODULE, "annotations", Alias(None))
    elif isinstance(statement, ast.ClassDef):
        run.save(MODULE, statement.name, _plain_class(run, statement))
    elif not is_main_guard(statement):
        vet([statement])
        match statement:
            case ast.Assign([ast.Name(name)], ast.Subscript(ast.Name() | ast.Attribute()) as value) if (
                alias := run.type_of(value)
            ):
                run.save(MODULE, name, alias)
            case _:
                run.run([statement])


def _plain_class(run: Interpreter, node: ast.ClassDef) -> Class:
    if node.bases or node.keywords or getattr(node, "type_params", None):
        raise Untranslatable(node, "a class with a base")
    decorators = list(map(run.meaning_of, node.decorator_list))
    if decorators not in ([], [Library("dataclasses.dataclass")]):
        raise Untranslatable(node, "this decorator")
    vet([ast.copy_location(ast.Name(node.name), node), *node.body])
    attributes = Reference(Scope(FRAME, node.name))
    run.store = run.store | {attributes.scope: {}}
    with run.within(Context(Code((), node.name))):
        for member in node.body:
            run.node = member
            if shadowed := _names_read(member, run.evaluates_annotations) & run.store[attributes.scope].keys():
                run.refuse(f"using `{min(shadowed)}` in the class that defines it")
            match member:
                case ast.FunctionDef(name=name, decorator_list=[]):
                    run.save(attributes, name, run.function(member))
                case ast.FunctionDef(name=name, decorator_list=[ast.Name(word) as decorator]) if (
                    run.meaning_of(decorator) == Library(word)
                    and word not in run.store[attributes.scope]
                    and name != "__init__"
                ):
                    run.save(attributes, name, Decorated(word, run.function(member)))
                case ast.Assign([ast.Name(name)], value):
                    run.save(attributes, name, run.evaluate(value))
                case ast.AnnAssign(ast.Name(name), annotation, value):
                    if value:
                        run.save(attributes, name, run.evaluate(value))
                    if _names_read(annotation, True) & run.store[attributes.scope].keys():
                        run.refuse("this annotation")
                    run.annotation(annotation)
                case _ if not (isinstance(member, ast.Pass) or is_docstring(member)):
                    run.refuse("anything but methods and attributes in a class")
    return Class(attributes, _fields(run, node, attributes) if decorators else None)


def _fields(run: Interpreter, node: ast.ClassDef, attributes: Reference) -> tuple[tuple[str, Value], ...]:
    """A dataclass reads even the annotations that Python does not evaluate, so they must be plain types."""
    held, fields = run.store[attributes.scope], dict[str, Value]()
    for member in node.body:
        if isinstance(member, ast.AnnAssign) and isinstance(member.target, ast.Name):
            default = held.get(name := member.target.id, UNBOUND)
            is_in_order = default is not UNBOUND or all(each is UNBOUND for each in fields.values())
            is_type = (alias := run.type_of(member.annotation)) and not isinstance(alias.meaning, str | None)
            is_plain = member.simple and name not in fields and name != "mro" and "__init__" not in held
            if not (is_plain and is_in_order and is_type and (default is UNBOUND or isinstance(default, Term | None))):
                raise Untranslatable(member, "this field of a dataclass")
            fields[name] = default
    if not fields:
        raise Untranslatable(node, "a dataclass with no fields")
    return tuple(fields.items())


def _names_read(member: ast.AST, with_annotations: bool) -> set[str]:
    """As the class is made, when Python looks for them in the class first."""
    parts: list[ast.AST | None] = [member.value if isinstance(member, ast.AnnAssign) else member]
    if isinstance(member, ast.FunctionDef):
        parts = [member.args, member.returns] if with_annotations else [*member.args.defaults]
    nodes = (node for part in parts if part for node in ast.walk(part))
    return {node.id for node in nodes if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load)}
