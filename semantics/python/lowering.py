"""From the syntax of a function, or of the top level, to the executor's code. The syntax has been vetted."""

import ast
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from semantics.execution.code import (
    NO_CODE,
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
    execute,
    noted,
    refused,
)
from semantics.execution.loops import NO_LOCALS, Locals, repeat
from semantics.execution.memory import put, write
from semantics.execution.run import Run
from semantics.execution.store import Lifetime, Place, Scope
from semantics.execution.values import UNBOUND, Items, Record, Value
from semantics.machine.terms import FALSE, ZERO, Term, lift
from semantics.python import attributes, built_ins, coroutines, exceptions, operators, patterns, recursion, subscripts
from semantics.python.advice import skip_if_refused
from semantics.python.calls import call
from semantics.python.coroutines import SENT, body_of
from semantics.python.floats import Float
from semantics.python.imports import imported, require_type
from semantics.python.iteration import CONSUMER, CONSUMERS_LOCALS, filled, for_each, lazy, unpack
from semantics.python.objects import LIST, SET, Coroutine, Function, Slice, allocate
from semantics.python.printing import show
from semantics.python.probing import PLAIN_EXPRESSIONS, PLAIN_STATEMENTS, passage_of, spot_of
from semantics.python.scopes import Names, confusions
from semantics.python.stages import SOURCE, Stage, stages_of
from semantics.python.subset import Comprehension, assigned_in, has_yield, objections, parameters, vet
from semantics.refusal import Untranslatable

RAISES = "it raises"
"""The cause of a failure that the file asks for."""
_RETURN, _STARTED = "return", ".started"


@dataclass(frozen=True)
class Module:
    scopes: dict[ast.AST, Names]
    variables: dict[str, Place]
    evaluates_annotations: bool
    refusals: list[Untranslatable] | None = None
    """If there is a list, each statement that is refused is noted there and skipped. No machine may come of that."""

    def lowered(self, function: tuple[ast.FunctionDef | ast.Lambda | Comprehension, Stage | None]) -> Code:
        """It finds its arguments and its outer variables under their names."""
        node, stage = function
        names, given = self.scopes[node], []
        if isinstance(node, ast.FunctionDef | ast.Lambda):
            vet(body_of(node) if self.refusals is None or isinstance(node, ast.Lambda) else [])
            given = [each.arg for each in parameters(node)]
        for part, name in confusions(node, self.scopes):
            raise Untranslatable(
                part, f"using `{name}` both in a comprehension and from an outer function", "rename one of them"
            )
        if parts := coroutines.parts_of(node):
            return self._coroutine(node, parts, stage, given)
        if stage not in (None, Stage.WHOLE):
            return self._stage(node, stage, given)
        lowering, variables = Lowering(self, names, recursion.tail_calls(node)), _variables(names, given)
        if not isinstance(node, ast.FunctionDef):
            body = lowering.expression(node.body) if isinstance(node, ast.Lambda) else lowering.clauses(node)
            return Block([*variables, body], is_scope=True)
        if has_yield(node.body) and not stage:
            held = (*given, *names.outer)
            return apply(_generator, *map(Name, held), node=node, names=held)
        code = Block([*variables, *lowering.statements(node.body), NO_CODE], _RETURN)
        as_loop = Block([apply(recursion.as_loop, node=node, body=code, outer=names.outer)], is_scope=True)
        return as_loop if lowering.tail_calls else code

    def _stage(self, node: ast.AST, stage: Stage | None, given: list[str]) -> Code:
        """The first gives the places of all the generator's variables, which the others are given."""
        stages, names = stages_of(node), self.scopes[node]
        assert stages
        given = given if isinstance(node, ast.FunctionDef) else [SOURCE]
        own = tuple(dict.fromkeys([*given, *names.own]))
        lowering = Lowering(self, names := Names(own, names.outer, frozenset(own)))
        if stage is Stage.START:
            frame = apply(lambda run, *places: Record(own + names.outer, places), *map(Name, own + names.outer))
            return Block([*_variables(names, given), *lowering.statements(stages.start), frame], is_scope=True)
        body = lowering.statements([stages.loops] if stage is Stage.LOOPS else stages.round)
        return Block([*body, NO_CODE], (None, ast.Continue))

    def _coroutine(self, node: ast.AST, parts: coroutines.Parts, stage: Stage | None, given: list[str]) -> Code:
        """A call only makes its variables. One piece of code resumes it, so that resuming itself is recursion."""
        own, outer = self.scopes[node].own, self.scopes[node].outer
        if not stage:
            variables = _variables(Names((*own, _STARTED), outer, frozenset([*own, _STARTED])), given)
            frame = *own, _STARTED, *outer
            made = apply(_suspended, *map(Name, frame), node=node, names=frame)
            return Block([*variables, apply(_store, Constant(FALSE), Name(_STARTED)), made], is_scope=True)
        lower = Lowering(self, Names((*own, SENT), outer)).statements
        has_started = apply(coroutines.had_started, Name(_STARTED), Name(SENT))
        resumed = Block([*_variables(Names((SENT,)), [SENT]), *lower(parts.after), NO_CODE], is_scope=True)
        return Block([If(has_started, resumed, Block([*lower(parts.start), NO_CODE])), *lower(parts.before)], _RETURN)


@dataclass(frozen=True)
class Lowering:
    module: Module
    names: Names
    tail_calls: frozenset[ast.AST] = frozenset()

    def global_place(self, name: str) -> Place | None:
        return None if name in self.names.own + self.names.outer else self.module.variables.get(name)

    def _place(self, name: str) -> Code:
        return Constant(place) if (place := self.global_place(name)) else Name(name)

    def _places(self, nodes: Iterable[ast.AST]) -> Code:
        return apply(_tuple, *map(self._place, assigned_in(nodes)))

    # Statements

    def statements(self, nodes: Sequence[ast.stmt], loop: ast.AST | None = None) -> list[Code]:
        lower = self._statement if self.module.refusals is None else self._skippable
        return [Marked(lower(x, loop), x.lineno, passage_of(x), isinstance(x, PLAIN_STATEMENTS)) for x in nodes]

    def _skippable(self, node: ast.stmt, loop: ast.AST | None) -> Code:
        def attempt(run: Run) -> None:
            for refusal in objections([node], with_inner_statements=False):
                raise refusal
            execute(run, self._statement(node, loop))

        return apply(skip_if_refused, Constant(attempt), self._places([node]), refusals=self.module.refusals)

    def _statement(self, node: ast.stmt, loop: ast.AST | None) -> Code:
        match node:
            case ast.Assign(targets=targets, value=value):
                return Block([Bind(node, self.expression(value)), *(self._assign(x, Name(node)) for x in targets)])
            case ast.AnnAssign(target=target, value=value, annotation=annotation):
                steps = [Bind(node, self.expression(value)), self._assign(target, Name(node))] if value else []
                return Block([*steps, self.annotation(annotation if self.names is TOP_LEVEL else None)])
            case ast.AugAssign():
                return self._update(node)
            case ast.Delete(targets=targets) if all(isinstance(each, ast.Subscript) for each in targets):
                return Block([apply(subscripts.remove_at, *self._operands(each)) for each in targets])
            case ast.If(test=test, body=body, orelse=orelse):
                then, otherwise = (Block([*self.statements(each, loop), NO_CODE]) for each in (body, orelse))
                return If(noted(self._test(test)), then, otherwise)
            case ast.For() | ast.While():
                return Block([self._loop(node), *self.statements(node.orelse, loop), NO_CODE], (node, ast.Break))
            case ast.Match(subject=subject, cases=cases):
                tried = (self._case(each, node, loop) for each in cases)
                return Block([Bind(node, self.expression(subject)), *tried, NO_CODE], node)
            case ast.Try():
                return self._try(node, loop)
            case ast.Break() | ast.Continue():
                return Leave((loop, type(node)))
            case ast.Return(value=value):
                return Leave(_RETURN, self.expression(value) if value else NO_CODE)
            case ast.Raise():
                return apply(Run.fail, what=RAISES)
            case ast.Assert(test=test):
                return apply(lambda run, holds: run.raise_if(~holds, "an assertion fails"), self._test(test))
            case ast.Expr(value=ast.Yield(value=value)):
                return apply(_hand_over, Name(CONSUMER), self.expression(value) if value else NO_CODE)
            case ast.Expr(value=ast.YieldFrom(value=value)):
                return apply(for_each, self.expression(value), Name(CONSUMER), Name(CONSUMERS_LOCALS))
            case ast.Expr(value=value):
                return self.expression(value)
            case ast.FunctionDef(name=name, decorator_list=[]):
                return apply(_store, self.function(node), self._place(name))
            case ast.Import() | ast.ImportFrom():
                used = ((name, value) for name, value in imported(node) if name in self.module.variables)
                return Block([apply(_store, Constant(value), self._place(name)) for name, value in used])
            case ast.Pass() | ast.Global() | ast.Nonlocal():
                return NO_CODE
        return refused("this statement", "use an assignment, or a plain `def`")

    def _loop(self, node: ast.For | ast.While) -> Code:
        has_a_round = Marked(NO_CODE, node.lineno, passage_of(node.body[0]), is_plain=False)
        body = Block([has_a_round, *self.statements(node.body, node), NO_CODE], (node, ast.Continue))
        targets = [node.target] if isinstance(node, ast.For) else []
        outer = Name(CONSUMERS_LOCALS) if has_yield(node.body) else Constant(NO_LOCALS)
        variables = apply(_locals, outer, self._places(targets), self._places(node.body))
        if isinstance(node, ast.For):
            one_round = Later(Block([self._assign(node.target, Name(node)), body]), [node])
            return apply(for_each, self.expression(node.iter), one_round, variables)
        return Block([apply(repeat, Later(If(self._test(node.test), body, Leave(node))), variables)], node)

    def _case(self, node: ast.match_case, whole: ast.Match, loop: ast.AST | None) -> Code:
        captures = patterns.captures(node.pattern, Name(whole))
        named = [apply(_store, value, self._place(name)) for name, value in captures]
        body = Block([*self.statements(node.body, loop), Leave(whole)])
        guarded = If(self._test(node.guard), body) if node.guard else body
        return If(patterns.fits(node.pattern, Name(whole), self.expression), Block([*named, guarded]))

    def _try(self, node: ast.Try, loop: ast.AST | None) -> Code:
        """Each error that a clause catches is the label of a block, which a failing operation leaves."""
        clauses = [(each, exceptions.caught_by(each)) for each in node.handlers]
        body: Code = apply(exceptions.straying, Later(Block([*self.statements(node.body, loop), Constant(ZERO)])))
        for error in {error: None for _, errors in clauses for error in errors}:
            body = Block([body], error)
        rest: Code = Block([*self.statements(node.orelse, loop), NO_CODE])
        for clause, errors in reversed(clauses):
            is_caught = apply(exceptions.is_among, Name(node), errors=errors)
            rest = If(is_caught, Block([*self.statements(clause.body, loop), NO_CODE]), rest)
        return Block([Bind(node, body), rest])

    def clauses(self, node: Comprehension) -> Code:
        parts = [node.key, node.value] if isinstance(node, ast.DictComp) else []
        element = self._tuple(parts) if isinstance(node, ast.DictComp) else self.expression(node.elt)
        code: Code = apply(_hand_over, Name(CONSUMER), element)
        for depth, clause in reversed(list(enumerate(node.generators))):
            for test in reversed(clause.ifs):
                code = If(self._test(test), code)
            targets = self._places(each.target for each in [*node.generators[depth + 1 :], clause])
            one_round = Later(Block([self._assign(clause.target, Name(clause)), code]), [clause])
            source = self.expression(clause.iter) if depth else Name(SOURCE)
            code = apply(for_each, source, one_round, apply(_locals, Name(CONSUMERS_LOCALS), targets, Constant(())))
        return code

    def _operands(self, target: ast.expr) -> list[Code]:
        parts = [target.value, target.slice] if isinstance(target, ast.Subscript) else []
        return list(map(self.expression, [target.value] if isinstance(target, ast.Attribute) else parts))

    def _assign(self, target: ast.expr, value: Code, operands: Sequence[Code] | None = None) -> Code:
        operands = self._operands(target) if operands is None else operands
        match target:
            case ast.Name(id=name):
                return apply(_store, value, self._place(name))
            case ast.Attribute(attr=name):
                return apply(attributes.set_attribute, *operands, value, name=name)
            case ast.Subscript():
                return apply(subscripts.set_item, *operands, value)
            case ast.Tuple(elts=targets) | ast.List(elts=targets) if ast.Starred not in map(type, targets):
                items = [apply(lambda run, all_, k: all_[k], Name(target), k=k) for k in range(len(targets))]
                return Block([Bind(target, apply(unpack, value, count=len(items))), *map(self._assign, targets, items)])
        return refused("this assignment", "name each item, or use a slice")

    def _update(self, node: ast.AugAssign) -> Code:
        """The target's own operands are evaluated once."""
        bindings = [Bind((node, k), each) for k, each in enumerate(self._operands(node.target))]
        operands = [Name(each.name) for each in bindings]
        new = apply(built_ins.updated, self._load(node.target, operands), self.expression(node.value), op=node.op)
        return Block([*bindings, self._assign(node.target, new, operands)])

    # Expressions

    def expression(self, node: ast.expr) -> Code:
        is_plain = isinstance(node, PLAIN_EXPRESSIONS)
        return Marked(self._expression(node), node.lineno, passage_of(node), is_plain, spot_of(node))

    def _test(self, node: ast.expr) -> Code:
        return apply(operators.truth, self.expression(node))

    def _load(self, node: ast.expr, operands: Sequence[Code]) -> Code:
        if isinstance(node, ast.Name):
            is_global = bool(self.global_place(node.id))
            return apply(attributes.look_up, self._place(node.id), name=node.id, is_global=is_global)
        if isinstance(node, ast.Attribute):
            return apply(attributes.attribute, *operands, name=node.attr)
        return apply(subscripts.subscript, *operands)

    def _expression(self, node: ast.expr) -> Code:
        match node:
            case ast.Constant(value=int(integer)):
                return apply(lambda run: lift(integer))
            case ast.Constant(value=float(bound)):
                return Constant(Float(bound))
            case ast.Constant(value=None | str() as value):
                return Constant(value)
            case ast.Name() | ast.Attribute() | ast.Subscript():
                return self._load(node, self._operands(node))
            case ast.Slice(lower=start, upper=stop, step=step):
                ends = (self.expression(end) if end else NO_CODE for end in (start, stop, step))
                return apply(lambda run, *values: Slice(*values), *ends)
            case ast.BinOp(left=left, op=op, right=right):
                return apply(operators.arithmetic, self.expression(left), self.expression(right), op=op)
            case ast.UnaryOp(op=sign, operand=operand):
                return apply(operators.unary, self.expression(operand), op=sign)
            case ast.BoolOp(op=connective, values=[*earlier, last]):
                code, is_or = self.expression(last), isinstance(connective, ast.Or)
                for each in reversed(earlier):
                    holds, kept = apply(operators.truth, Bind(each, self.expression(each))), Name(each)
                    result = apply(_deciding, kept, truth=is_or)
                    code = If(holds, result, code) if is_or else If(holds, code, result)
                return code
            case ast.Compare(left=left, ops=ops, comparators=operands):
                return self._chain(self.expression(left), ops, operands)
            case ast.IfExp(test=test, body=body, orelse=orelse):
                return If(noted(self._test(test)), self.expression(body), self.expression(orelse))
            case ast.Call(func=callee, args=arguments, keywords=keywords):
                names, values = [str(each.arg) for each in keywords], (self.expression(x.value) for x in keywords)
                operation = recursion.call_again if node in self.tail_calls else _call
                return apply(operation, self.expression(callee), self._tuple(arguments), *values, names=names)
            case ast.Lambda():
                return self.function(node)
            case ast.JoinedStr(values=parts):
                shown = (each.value if isinstance(each, ast.FormattedValue) else each for each in parts)
                return Block([apply(show), *(apply(show, self.expression(each)) for each in shown)])
            case ast.Tuple(elts=items):
                return self._tuple(items)
            case ast.List(elts=items):
                return apply(lambda run, values: allocate(run, LIST, Items(values)), self._tuple(items))
            case ast.Set(elts=items):
                return apply(filled, Constant(SET), self._tuple(items))
            case ast.Dict(keys=keys, values=values):
                pairs = (self._tuple([key, value]) for key, value in zip(keys, values, strict=True) if key)
                return apply(built_ins.dictionary, apply(_tuple, *pairs))
            case ast.ListComp() | ast.SetComp() | ast.DictComp() | ast.GeneratorExp():
                return self._comprehension(node)
        return refused("this expression")

    def _tuple(self, nodes: Sequence[ast.expr]) -> Code:
        parts = (self.expression(each.value if isinstance(each, ast.Starred) else each) for each in nodes)
        return apply(_spread, *parts, are_starred=[isinstance(each, ast.Starred) for each in nodes])

    def _chain(self, left: Code, ops: Sequence[ast.cmpop], operands: Sequence[ast.expr]) -> Code:
        holds = apply(subscripts.compare, left, Bind(operands[0], self.expression(operands[0])), op=ops[0])
        return If(holds, self._chain(Name(operands[0]), ops[1:], operands[1:]), Constant(FALSE)) if ops[1:] else holds

    def _comprehension(self, node: Comprehension) -> Code:
        source = apply(_tuple, self.expression(node.generators[0].iter))
        elements = apply(lazy, Constant("generator"), source, self._closure(node, []))
        if isinstance(node, ast.GeneratorExp | ast.DictComp):
            return apply(built_ins.dictionary, elements) if isinstance(node, ast.DictComp) else elements
        return apply(filled, Constant(SET if isinstance(node, ast.SetComp) else LIST), elements)

    def function(self, node: ast.FunctionDef | ast.Lambda) -> Code:
        made = Bind(node, self._closure(node, node.args.defaults))
        annotations = [*(each.annotation for each in parameters(node)), getattr(node, "returns", None)]
        return Block([made, *map(self.annotation, annotations), Name(node)])

    def _closure(self, node: ast.AST, defaults: Sequence[ast.expr]) -> Code:
        names = self.module.scopes[node].outer
        make: Callable[..., Value] = lambda run, given, *places: Function(node, Record(names, places), given)  # noqa: E731
        return apply(make, self._tuple(defaults), *map(Name, names))

    def annotation(self, node: ast.expr | None) -> Code:
        """Python evaluates the annotations of a module, class or signature, so they must neither raise nor act."""
        is_evaluated = node and self.module.evaluates_annotations
        return apply(require_type, node=node, place_of=self.global_place) if is_evaluated else NO_CODE


TOP_LEVEL = Names()


def _variables(names: Names, given: Sequence[str]) -> list[Code]:
    values = (Name(name) if name in given else Constant(UNBOUND) for name in names.own)
    return [Bind(name, apply(_new, x, name=name, names=names)) for name, x in zip(names.own, values, strict=True)]


def _generator(run: Run, *values: Value, node: ast.AST, names: tuple[str, ...]) -> Value:
    return lazy(run, "generator", [], Function(node, Record(names, values), stage=Stage.WHOLE))


def _suspended(run: Run, *places: Value, node: ast.AST, names: tuple[str, ...]) -> Value:
    return Coroutine(Function(node, Record(names, places), stage=Stage.ROUND))


def _hand_over(run: Run, consumer: Callable[[Value], object], value: Value) -> None:
    consumer(value)


def _new(run: Run, value: Value, name: str, names: Names) -> Place:
    return put(run, Scope(Lifetime.REACHABLE if name in names.shared else Lifetime.BLOCK, name), value)


def _store(run: Run, value: Value, place: Value) -> None:
    write(run, place, value)


def _tuple(run: Run, *values: Value) -> Value:
    return values


def _spread(run: Run, *values: Value, are_starred: Sequence[bool]) -> Value:
    run.note_intricate(any(are_starred))
    groups: list[Any] = [
        value if is_starred else (value,) for value, is_starred in zip(values, are_starred, strict=True)
    ]
    if not all(isinstance(each, tuple) for each in groups):  # Python may go through a list only later.
        run.refuse("`*` before anything but a tuple", "use `+`, or pass each item")
    return run.measured(tuple(value for group in groups for value in group))


def _call(run: Run, callee: Value, arguments: Sequence[Value], *values: Value, names: Sequence[str]) -> Value:
    return call(run, callee, arguments, dict(zip(names, values, strict=True)))


def _deciding(run: Run, value: Value, truth: bool) -> Value:
    """The operand at which `and` or `or` has stopped."""
    return lift(truth) if isinstance(value, Term) and value.is_bool else value


def _locals(run: Run, outer: Locals, targets: Sequence[Value], others: Sequence[Value]) -> Locals:
    own = (tuple(each for each in places if isinstance(each, Place)) for places in (targets, others))
    return Locals(*(old + new for old, new in zip(outer, own, strict=True)))
