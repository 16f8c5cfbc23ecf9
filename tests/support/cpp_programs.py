"""Seeded C++ programs that mix integer types, arrays, vectors, references and loops. Some have undefined behaviour."""

import random

_TYPES = "int", "int", "int", "long long", "unsigned", "size_t", "short", "char", "unsigned char", "bool"
_CONSTANTS = "0", "1", "2", "3", "-1", "7", "-5", "200", "70000", "2147483647", "4u", "3000000000LL"


def case(seed):
    pick = random.Random(seed)
    top = " ".join(f"{pick.choice(_TYPES)} {name};" for name in "xyz")
    top += f" {pick.choice(_TYPES[:-1])} a[40]; int b[3], g[20][20]; vector<int> v; vector<vector<int>> w;"
    top += " struct P { int p; short q; int sum() const { return p + q; } } s; vector<pair<int, int>> cells;"
    top += " void bump(int& r, int by) { r += by; } int half(long long k) { if (k < 0) return -1; return k / 2; }"

    def index(names, size):
        if seed % 3 == 0 and pick.random() < 0.2:
            return number(names, 1)
        return pick.choice([*names, "0", f"{size} - 1", f"(unsigned char)({number(names, 1)}) % {size}"])

    def place(names):
        row, column = [each for each in names if each == "i"], [each for each in names if each == "j"]
        return pick.choice(
            [
                *"xyz",
                "s.p",
                "s.q",
                f"a[{index(names, 'n')}]",
                f"a[2 * {pick.choice([*names, '1'])} + 1]",
                f"b[{index([], '3')}]",
                f"v[{index(row, 'n')}]",
                f"{pick.choice('gw')}[{pick.choice([*row, '0'])}][{pick.choice([*column, 'm - 1'])}]",
                f"g[{pick.choice([*column, '1'])}][{pick.choice([*row, 'n'])}]",
            ]
        )

    def number(names, depth=2):
        if depth == 0:
            return pick.choice([*names, *names, "n", "m", *"xyz", pick.choice(_CONSTANTS[:7]), pick.choice(_CONSTANTS)])
        one, other = number(names, depth - 1), number(names, depth - 1)
        return pick.choice(
            [
                f"({one} {pick.choice('+-')} {other})",
                f"({one} {pick.choice('+-*')} {pick.choice(_CONSTANTS)})",
                f"({one} {pick.choice('*/%')} {pick.choice(['2', '3', '-3', 'n', '(m - 1)' if seed % 7 == 0 else 'm'])})",
                f"({one} {pick.choice(['&', '|', '^'])} {pick.choice(['1', '6', '-4', '255'])})",
                f"({one} {pick.choice(['<<', '>>'])} {pick.choice(['1', '5'])})",
                f"({pick.choice(_TYPES)})({one})",
                f"{pick.choice('-~!')}({one})",
                f"({test(names, depth - 1)} ? {one} : {other})",
                f"max<long long>({one}, {other})",
                pick.choice([f"half({one})", "s.sum()", "v.size()", "(v.size() - 4)", "v.back()", "(int)cells.size()"]),
                *([place(names)] * 2 if depth > 1 else [one]),
            ]
        )

    def test(names, depth=1):
        plain = f"{number(names, depth)} {pick.choice(['<', '<=', '==', '!=', '>'])} {number(names, 0)}"
        return pick.choice([plain, plain, f"({plain} {pick.choice(['&&', '||'])} {number(names, 0)})"])

    def loop(names, depth):
        name = "j" if "i" in names else "i"
        side, body = "m" if name == "j" else "n", statements([*names, name], depth - 1, pick.randint(1, 2))
        return pick.choice(
            [
                f"for (int {name} = 0; {name} < {side}; {name}++) {{ {body} }}",
                f"for (int {name} = 0; {name} < {side}; {name}++) {{ {body} }}",
                f"for (int {name} = {side} - 1; {name} >= 0; --{name}) {{ {body} }}",
                f"for (long long {name} = 0; {name} < {side} && !z; {name} += 2) {{ {body} }}",
                f"for (size_t {name} = {side}; {name}-- > 0;) {{ {body} }}",
                f"for (int {name} = 0; {name} != {side} + {int(seed % 5 == 0)}; {name}++) {{ {body} }}",
                f"{{ int {name} = -1; do {{ {name}++; {body} }} while ({name} + 1 < {side}); }}",
            ]
        )

    def statement(names, depth):
        simple = [
            f"{place(names)} = {number(names)};",
            f"{place(names)} = {number(names, 1)};",
            f"{place(names)} {pick.choice(['+=', '-='])} {number(names, 1)};",
            f"bump({pick.choice(['b[1]', 's.p', 'v[0]'])}, {number(names, 0)});",
            f"{{ int& r = {test(names, 0)} ? v[0] : b[2]; r++; }}",
            f"{{ int* p = &g[0][0] + {index(names, 'n')}; *p = {number(names, 0)}; }}",
            f"cells.push_back({{(int)({number(names, 0)}), (int)({number(names, 0)})}});",
            pick.choice(
                ["v.push_back(5);", "reverse(v.begin(), v.end());", "fill(a + 1, a + n + 1, 9);", "s = {4, 5};"]
            ),
            f"for (int& each : v) each = {number(names, 0)};",
        ]
        if names:
            simple += [f"if ({test(names)}) {pick.choice(['break;', 'continue;', f'{{ {simple[1]} break; }}'])}"] * 2
        if depth == 0 or pick.random() < 0.4:
            return pick.choice(simple)
        if len(names) < 2 and pick.random() < 0.7:
            return loop(names, depth)
        one, other = (statement(names, depth - 1) for _ in range(2))
        switch = f"switch ({number(names, 1)} % 3) {{ case 0: {{ {one} }} case 1: break; default: {{ {other} }} }}"
        return pick.choice([f"if ({test(names)}) {{ {one} }} else {{ {other} }}", switch])

    def statements(names, depth, count):
        return " ".join(statement(names, depth) for _ in range(count))

    start = f"v.assign(n, 1); w.resize(n); for (auto& row : w) row.resize(m, 2); {statements([], 2, 2)}"
    step = f"if (TL) {{ {statement([], 1)} }} {statements([], 2, 2)} unsigned last = cells.empty() ? 0 : cells.back().first;"
    step += " return {1u * x + 3u * y + 5u * z + s.p + s.q + b[1] + b[2] + last + cells.size(),"
    step += (
        " 1u * a[1] + 3u * a[n - 1] + v[0] + 5u * v[n - 1] + g[0][m - 1] + g[n - 1][0] + g[1][n] + w[n - 1][m - 1]};"
    )
    return top, start, step
