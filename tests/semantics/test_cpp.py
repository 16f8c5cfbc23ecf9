"""C++ means what it means to g++, with the sanitizers as the judge of undefined behaviour, or it is refused."""

import pytest

from semantics.cpp.extraction import lower
from semantics.cpp.preprocessing import expand
from semantics.cpp.reader import units
from semantics.cpp.reader.idle import constant_of
from semantics.cpp.reader.program import read_program
from semantics.cpp.toolchain.gxx import lay_out, starts_with_the_library
from semantics.front_ends import translate
from semantics.machine.compiled import NoMove, Runnable, Work
from semantics.machine.machine import Loop, nested
from tests.support import EXAMPLES, batches, cpp, cpp_programs, cpp_value_programs, needs_gxx, thorough
from tests.support.cpp_cases import Cases
from tests.support.cpp_table import RAISES, REFUSED, SAME, UNDEFINED

pytestmark = needs_gxx

TABLE = {name: ("same", *case) for name, case in SAME.items()}
TABLE |= {name: ("raises", *case) for name, case in RAISES.items()} | UNDEFINED | REFUSED
ZERO = "[]() constexpr { return 0; }()"
RIVALS = "int f(char*); int f(bool);"
OWN_HASH = """#include <memory>\n#include <unordered_set>
template <> struct std::hash<int*> { std::size_t operator()(int*) const { __builtin_trap(); } };"""
OWN_ORDER = "#include <cstdlib>\n#include <set>\nbool operator<(div_t, div_t) { __builtin_trap(); }"
EARLY_ORDER = """#include <initializer_list>
using L = std::initializer_list<int>; bool operator<(L, L) { __builtin_trap(); }\n#include <algorithm>\n"""
PAIRS = "#include <algorithm>\n#include <exception>\nstruct S {}; template <class T> using P = std::pair<int, T>;"
TREE = "#include <ext/pb_ds/assoc_container.hpp>\nusing namespace __gnu_pbds;"
HEADERS = "algorithm bit bitset cassert climits cstdint cstring functional iostream map numeric queue set stack"
HEADERS += " list memory optional unordered_set utility"


@pytest.mark.slow
@pytest.mark.parametrize("part", range(3))
def test_each_subtle_case(tmp_path, part):
    names = list(TABLE)[part::3]
    cases = Cases([(TABLE[name][1], "", TABLE[name][2]) for name in names], HEADERS, tmp_path)
    endings = {name: cases.ending(k) for k, name in enumerate(names)}
    assert {name: ending for name, ending in endings.items() if TABLE[name][0] not in ending} == {}
    assert all(endings[name].startswith("refused") == (name in REFUSED) for name in names)
    assert sum(each.startswith("caught") for each in endings.values()) > len(UNDEFINED.keys() & names) / 3


@pytest.mark.slow
@pytest.mark.parametrize("seeds", [range(25), thorough(range(25, 50))], ids=str)
def test_generated_arithmetic_and_loops(tmp_path, seeds):
    cases = Cases(list(map(cpp_programs.case, seeds)), "algorithm vector", tmp_path)
    assert [cases.ending(k) for k in range(len(seeds))].count("same") >= len(seeds) / 2


@pytest.mark.parametrize("seeds", batches(2, 40, 4), ids=str)
def test_generated_values_and_containers(tmp_path, seeds):
    cases = Cases(list(map(cpp_value_programs.case, seeds)), cpp_value_programs.HEADERS, tmp_path)
    assert [cases.ending(k) for k in range(len(seeds))].count("same") >= len(seeds) / 3


def solution(top="", step=""):
    return cpp(f"{top}\n#include <utility>\nint n; void init(int N, int) {{ n = N; }}\n" + _receiving(step))


def _receiving(step):
    return f"std::pair<int, int> receive_block(int, int, int, int) {{\n{step}\nreturn {{0, 0}}; }}"


@pytest.mark.parametrize(
    ("top", "words"),
    [
        ("void early() __attribute__((constructor)); void early() {}", "the attribute `constructor`"),
        ('int x asm("y");', "`asm`"),
        ("namespace std { int mine; }", "adding to the library's namespace"),
        ("void* operator new(unsigned long) { return nullptr; }", "replacing the library's `operator new`"),
        ('extern "C" int abs(int) { return 0; }', "replacing the library's `abs`"),
        ("int f(); template <class T> struct S { static inline int x = f(); };", "static member of a template"),
        (f"int f(); template <class T> struct S {{ static inline int x = f() + {ZERO}; }};", "static member of a"),
        ("template <class T> struct S { static inline T x[] = {1}; };", "static member of a template"),
        (f"int f(); template <class T> int x = f() + {ZERO};", "this declaration"),
        ("struct P { int f(); } *p; template <class T> int x(p->f());", "this declaration"),
        ("int f(); static union { int x = f(); };", "a union with no name"),
        ("int f(); namespace { union { int x = f(); }; }", "a union with no name"),
        ("#define first second2", "a macro that changes a header"),
        ("int f(int* __restrict a);", "`__restrict`"),
        ("#pragma pack(1)", "this directive"),
        ('#pragma GCC optimize("pack-struct")', "this directive"),
        ("thread_local int mine = 1;", "`thread_local`"),
        ("bool f() { return 1 > -9223372036854775808; }", "too large for a `long long`"),
        ('auto text = R"(one  \ntwo)";', "a string of several lines"),
        ("int f(); namespace std { using ::f; }", "adding to the library's namespace"),
        ("template <class T> bool operator!=(T, T);", "that a range `for` or a structured binding could call"),
        ("template <int K> int get(int);", "that a range `for` or a structured binding could call"),
        ("enum E { A }; bool operator==(const E&, E);", "`operator==` that may be for an enumeration"),
        ("template <class T> bool operator-(T, int);", "`operator-` that may be for an enumeration"),
        ("#include <type_traits>\nconstexpr bool b = std::is_same_v<int, long>;", "asking about a type"),
        ("#include <type_traits>\ntemplate <class T> using U = std::decay_t<T>; U<int> u;", "asking about a type"),
        ("template <class T> struct S {}; template <class T> struct S<T*> {}; S<int> s;", "asking about a type"),
        ("enum E : bool { A };", "based on `bool`"),
        ("#include <ctime>\nint unused = 2147483647 + (time(0) > 0);", "`time`"),
        ("#include <chrono>\nauto unused = std::chrono::seconds(9) / (time(0) & 1023);", "duration"),
        ("#include <ctime>\n#include <vector>\nstd::pair<std::vector<int>, int> unused(time(0) ^ 1, 0);", "`time`"),
        ('int unused = 7 / ((long)"a" >> 12 & 1023);', "of a `char*`"),
        ("#include <iostream>\nauto unused = std::cout.tie(&std::cout);", "`tie`"),
        ("#include <ctime>\nint unused = 1.0 / (time(0) & 1023);", "floating point"),
        ("#include <chrono>\nauto unused = std::chrono::system_clock::now().time_since_epoch().operator*=(9);", "now"),
        (f"{OWN_HASH} std::unordered_set<std::shared_ptr<int>> unused{{std::shared_ptr<int>()}};", "shared_ptr"),
        (
            f"{OWN_HASH} using P = std::shared_ptr<int>;"
            "std::pair<std::unordered_set<P>, int> unused(std::initializer_list<P>{nullptr}, 0);",
            "shared_ptr",
        ),
        (f"{EARLY_ORDER} auto unused = std::max({{L{{1}}, L{{2}}}});", "keeping an `initializer_list`"),
        (
            f"{EARLY_ORDER} template <class T> struct S {{ static inline L x = std::max<L>({{{{}}, {{}}}}); }};",
            "static",
        ),
        (f"{OWN_HASH} std::unordered_set<std::shared_ptr<int>> unused[1] = {{{{nullptr}}}};", "shared_ptr"),
        (f"{EARLY_ORDER} template <class T> struct S {{ static inline L x[1] = {{{{1}}}}; }};", "static member"),
        *(
            (
                f"{PAIRS} using Q = P<{part}>; {scope} {{ bool operator<(const Q&, const Q&) {{ __builtin_trap(); }} }}"
                "Q unused = std::max(Q(), Q());",
                "subset",
            )
            for part, scope in [
                ("void (*)(S)", 'extern "C++"'),
                ("int S::*", 'extern "C++"'),
                ("__cxxabiv1::__cxa_refcounted_exception*", "namespace __cxxabiv1"),
            ]
        ),
        (
            "#include <random>\nstruct E { using result_type = unsigned; E() { __builtin_trap(); } };"
            "int unused = (std::discard_block_engine<E, 2, 1>(), 0);",
            "discard_block_engine",
        ),
        (
            f"{TREE} template <class A, class B, class, class> struct U {{ using metadata_type = int;"
            "U() { __builtin_trap(); } void operator()(B, A) const {} };"
            "tree<int, int, std::less<int>, rb_tree_tag, U> unused;",
            "tree",
        ),
        (f"{OWN_ORDER} std::set<std::pair<div_t, int>> unused{{{{}}, {{}}}};", "`operator<` on a part"),
        (f"{RIVALS} int g() {{ return f(1); }}", "`f`, with overloads"),
        (f"{RIVALS} decltype(f(1)) x;", "`f`, with overloads"),
        (f"{RIVALS} template <class T> int g(T x) {{ return f(x); }} enum {{ K = sizeof(g(1)) }};", "`f`, with over"),
        ("int f(char*, int = 0); int f(bool); void z() { int f(char*, int); } bool b = f(1);", "`f`, with overloads"),
        ("template <class T> struct S { S(char*); S(bool); }; int g(S<int>);", "`S`, with overloads"),
        ("struct S { int operator()(int); int operator()(long); } s; int g(S);", "`S`, with overloads"),
        ("struct S { int operator+(char*); }; int operator+(S, bool); int g(S);", "`S`, with overloads"),
        ("#include <algorithm>\nstruct S {} s[2]; void h() { std::reverse(s, s + 2); } void swap(S&, S&);", "after a"),
        ("const int k = 5; auto l = [] { return k; }; enum { K = sizeof(l) };", "the size of this type"),
        ("struct B { int a; char b; }; struct D : B { char c; }; int a[sizeof(D)];", "the size of this type"),
        ("enum { K = __builtin_FILE()[0] };", "`__builtin_FILE`, which may mean"),
        ("struct Q { Q() {} template <class T> Q(const T&) {} }; Q q;", "`Q`, with overloads"),
        ("constexpr int f() { return 1; } enum { K = f() };", "own function for a size"),
        ("constexpr int f() { return 1; } int a[f()] = {};", "own function for a size"),
        ("struct S { bool operator==(const S&); bool operator!=(const S&) const; } s;", "`S`, with overloads"),
        ("volatile int x;", "`volatile`"),
        ("int x; decltype(auto) y = x;", "`decltype(auto)`"),
        ("enum : __int128 { A };", "over 63 bits"),
        ("int memmove;", "replacing the library's `memmove`"),
        ("enum { A = 2147483647, B, C = sizeof(B) };", "whose type the compiler may choose"),
        ("int f() { return sizeof(__func__); }", "`__func__`, which may mean something else"),
        ("int f() { return sizeof(__extension__ __PRETTY_FUNCTION__); }", "`__PRETTY_FUNCTION__`, which may"),
        ("int f() { if consteval {} return 0; } int unused = f();", "this header"),
        ("int a<:2:>;", "`<:`"),
        (
            "template <class T> int f() { return T::v + __clang_major__; }",
            "`__clang_major__`, which may mean something else",
        ),
        ("double f() { return 0.5; } int unused = f();", "floating point"),
    ],
)
def test_what_acts_without_being_called_is_refused(top, words):
    assert words in translate(solution(top)).refusal


def test_declarations_that_cannot_act_are_accepted():
    top = f"""template <class T, int K = 1> constexpr T one = K + {ZERO};
    template <class T> concept Small = sizeof(T) < 4;
    template <class T> struct S {{ static constexpr int x = {ZERO}; union {{ int a; char b; }}; S(T) {{}} }};
    namespace a {{ int go(int); }} namespace b {{ int go(long); }} int both() {{ return a::go(1) + b::go(1); }}
    {RIVALS} template <class T> void show(T x) {{ f(x); }}
    struct P {{ int r; int& at(int); int at(int) const; bool operator<(P) const; }}; bool operator==(const P&, P); P p;
    enum {{ FIRST, LAST, COUNT = LAST + 1 }};
    template <class T> S(T*) -> S<S<T>>;"""
    assert translate(solution(top)).refusal == ""


def test_the_unused_globals_of_a_contest_template_are_accepted():
    top = """#include <bits/stdc++.h>
    using namespace std;
    mt19937 a(chrono::steady_clock::now().time_since_epoch().count()), b(random_device{}()), c(time(NULL)), d;
    mt19937_64 e((unsigned)chrono::high_resolution_clock::now().time_since_epoch().count() ^ clock() ^ 7);
    auto started = chrono::steady_clock::now(); double ticks = clock(); random_device device;
    const double PI = acos(-1), EPS = 1e-9; const int LG = log2(100000), BIG = numeric_limits<int>::max() / 2;
    uniform_int_distribution<int> die(1, 6); string name = "x"; const char* words[] = {"a", "b"}; int* none = nullptr;
    vector<pair<int, double>> steps = {{0, 1.5}, {-1, 0}}; unordered_map<int, string> seen; complex<double> z(0, 1);
    int fast = (ios::sync_with_stdio(false), cin.tie(nullptr), 0);"""
    top += f"\n{TREE} tree<int, null_type, less<int>, rb_tree_tag, tree_order_statistics_node_update> ranks;"
    assert translate(solution(top)).refusal == ""


def test_the_branch_of_an_if_is_the_one_that_gxx_takes():
    machine = translate(solution(step="#ifndef __clang__\nreturn {4, 4};\n#endif")).machine
    assert machine.cases[0].routine.move[0].value == 4


@pytest.mark.slow
@pytest.mark.parametrize(
    ("step", "line"), [("std::cout << n;", 5), ('n++;\nputs("");', 6), ("std::cerr << n; fflush(stdout);", None)]
)
def test_the_first_line_that_writes_to_standard_output_is_known(step, line):
    translation = translate(solution("#include <bits/stdc++.h>", step))
    assert (translation.refusal, translation.output_line) == ("", line)


def test_a_recursion_with_no_argument_to_measure_it_by_is_counted():
    machine = Runnable(translate(solution("int k; void f() { if (k++ < 30000) f(); } int x = (f(), 0);")).machine)
    with pytest.raises(NoMove, match="calls deep"):
        machine.start(1, 1, Work(10**7))


def test_every_line_outside_the_subset_is_listed():
    refusal = translate(solution("int unused() { return 0.5 * 3; }", "n /= .5;\nn++;\ntry {} catch (...) {}")).refusal
    assert [line.partition(":")[0] for line in refusal.splitlines()] == ["line 5", "line 7"]


def test_types_calls_and_recursion_are_refused_in_one_round_with_what_to_do():
    top = "#include <bits/stdc++.h>\nstd::multimap<int, int> many;\nint f(int k) { return k ? 1 + f(k - 1) : 0; }"
    steps = "std::vector<int> v(rand());", "v.insert(v.end(), 2, 3);", "many.size();", "f(n);", "std::cout << n;"
    lines = translate(solution(top, "\n".join(steps))).refusal.splitlines()
    assert [line.partition(":")[0] for line in lines] == [f"line {k}" for k in (2, 3, 7, 8, 9)]
    assert lines[3].endswith("; write `insert(iterator, item)`")
    assert all("subset; " in line for line in lines)


def test_a_loop_whose_rounds_keep_to_their_own_items_needs_no_invariant():
    step = "for (int i = 0; i < n; i++) for (int j = n; j > 0; j--) a[j][2 * i] += j;\n"
    step += "for (int i = 0; i < n; i++) a[0][0]++;"
    body = translate(solution("int a[200][200];", step)).machine.cases[0].routine.body
    assert [each.line for each in nested(body) if isinstance(each, Loop)] == [6]


@pytest.mark.parametrize(
    ("text", "is_first"),
    [
        (b'#include "tiling.h"\n\n#include <bits/stdc++.h>\nint n;', True),
        (b"#include <stdio.h> // For printf\r\n#include <vector>\r\n#include <bits/stdc++.h>", True),
        (b'#pragma GCC optimize("O3")\n#include <bits/stdc++.h>', False),
        (b"int y1;\n#include <bits/stdc++.h>", False),
        (b"#include <vector>\nusing namespace std;\n#include <bits/stdc++.h>", False),
        (b"#include <vector>\nint n;", False),
    ],
)
def test_the_library_is_read_beforehand_only_where_it_comes_first(text, is_first):
    assert starts_with_the_library(text) == is_first


@pytest.mark.slow
def test_a_precompiled_library_changes_no_machine_even_if_damaged(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    lay_out((EXAMPLES / "contest/set_template_order.cpp").read_bytes(), tmp_path)
    own, _, folders, _ = expand(tmp_path)
    units.precompile(folders, whole := tmp_path / "whole")
    (damaged := tmp_path / "damaged").write_bytes(b"junk")
    quick, plain = (lower(read_program(own, folders, each)).machine for each in (whole, damaged))
    assert quick == plain
    # Only a precompiled library declares this without an `#include`.
    assert units.parsed(b"std::vector<int> items;", folders, whole)


def test_a_precompiled_library_is_not_used_once_a_header_has_changed(tmp_path):
    (tmp_path / "bits").mkdir()
    (tmp_path / "bits/stdc++.h").write_text("#include <inner.h>\n")
    header = "#ifndef INNER\n#define INNER\nconstexpr int K = {};\n#endif\n"
    (tmp_path / "inner.h").write_text(header.format(1))
    units.precompile([str(tmp_path)], precompiled := tmp_path / "precompiled")
    (tmp_path / "inner.h").write_text(header.format(22))
    unit = units.parsed(b"#include <bits/stdc++.h>\nconstexpr int mine = K;", [str(tmp_path)], precompiled)
    assert constant_of(list(unit.cursor.get_children())[-1]) == 22
