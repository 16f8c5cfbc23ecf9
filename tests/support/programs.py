"""Generates random programs of the translatable subset."""

import random

PRELUDE = """
class Box:
    def __init__(self, u, v=-2):
        self.u = u
        self.v = v

    def bump(self, by):
        self.u += by
        return self.u

def init(N, M):
    global a, b, pair, one, two
    a, b = N - 3, -M
    pair = (N, M > 2)
    one, two = Box(N), Box(v=M, u=1)
"""


class Writer:
    def __init__(self, seed):
        self.random = random.Random(seed)
        self.names = []
        self.calls = False

    def expression(self, depth=3):
        pick = self.random.choice
        if depth == 0 or self.random.random() < 0.15:
            return pick([*self.names, "a", "b", "one.u", "two.v", "pair[1]", "True", str(self.random.randint(-4, 5))])

        def e():
            return self.expression(depth - 1)

        def order():
            return pick(["<", "<=", ">", ">=", "==", "!="])

        forms = [
            lambda: f"({e()} {pick('+-+-*')} {e()})",
            lambda: f"({e()} {pick(['//', '%'])} {pick(['3', '-3', '2', '-1', f'({e()} or -2)', e()])})",
            lambda: f"({e()} {pick(['and', 'or'])} {e()} {pick(['and', 'or'])} {e()})",
            lambda: f"({e()} {order()} {e()} {order()} {e()})",
            lambda: f"({e()} {order()} {e()})",
            lambda: f"({pick(['not ', '-', '+'])}{e()})",
            lambda: f"({e()} if {e()} else {e()})",
            lambda: f"({e()}, {e()}, {e()})[{pick([e(), '-1', f'{e()} % 3 - 3'])}]",
            lambda: f"({e()} {pick(['in', 'not in'])} ({e()}, {e()}))",
            lambda: f"(({e()}, {e()}) {pick(['==', '!='])} {pick(['pair', '(1,)', 'None', '0'])})",
            lambda: f"{pick(['min', 'max'])}({e()}, {e()}, {e()})",
            lambda: f"{pick(['abs', 'int', 'bool'])}({e()})",
            lambda: f"divmod({e()}, {e()} or 4)[{pick('01')}]",
            lambda: f"(({e()} > 0) {pick('&|^')} ({e()} % 2))",
            lambda: f"({e()} {pick(['>> 1', '<< 2', '& 3', '** 2'])})",
            lambda: f"(one if {e()} else two).bump({e()})",
            lambda: f"(+helper({e()}, y={e()}))" if self.calls else e(),
        ]
        return pick(forms)()

    def block(self, depth, result):
        return [line for _ in range(self.random.randint(1, 3)) for line in self.statement(depth, result)]

    def statement(self, depth, result):
        pick, e = self.random.choice, self.expression
        target = pick(["a", "b", "x", "z", "one.u", "two.v", "(one if a else two).v"])
        if depth and self.random.random() < 0.4:
            lines = [f"if {e(2)}:", *indent(self.block(depth - 1, result))]
            if self.random.random() < 0.3:
                lines += ["    " + pick([result(), result(), "raise ValueError('no')", "return"])]
            return [*lines, "else:", *indent(self.block(depth - 1, result))] if pick([0, 1]) else lines
        forms = [
            lambda: f"{target} = {e()}",
            lambda: f"{target} = {e()}",
            lambda: f"{target.replace('z', 'x')} {pick(['+=', '-='])} {e(2)}",
            lambda: f"a, {target} = {e(1)}, {e(1)}",
            lambda: f"b = {target} = {e(2)}",
            lambda: f"pair = ({e(1)}, pair[0])",
            lambda: f"two = Box({e(1)})",
            lambda: f"assert {e(1)} != 4, f'was {{a}}'",
            lambda: f"x = z if {e(1)} == 2 else x",
        ]
        return [pick(forms)()]

    def function(self, header, names, result):
        self.names = names
        body = ["global a, b, pair, two", "x = 1", *self.block(2, result), result(), "z = 0"]
        return "\n".join([header, *indent(body)]) + "\n"


def indent(lines):
    return ["    " + line for line in lines]


def program(seed):
    writer = Writer(seed)
    helper = writer.function("def helper(w, y):", ["w", "y", "x"], lambda: f"return {writer.expression(2)}")
    writer.calls = True
    main = writer.function(
        "def receive_block(TL, TR, BL, BR):",
        ["TL", "TR", "BL", "BR", "x"],
        lambda: f"return {writer.expression(2)}, {writer.expression(2)}",
    )
    return PRELUDE + helper + main


def hinted_program(seed):
    writer = Writer(-seed)
    invariant = writer.function("def invariant(N, M):", ["N", "M"], lambda: f"return {writer.expression(2)}")
    is_free = writer.function("def is_free(row, column):", ["row", "column"], lambda: f"return {writer.expression(2)}")
    return program(seed) + invariant + is_free
