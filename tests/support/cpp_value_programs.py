"""Seeded C++ programs that make, convert, copy and order values: structs, lists in braces, sets, maps, comparators."""

import random
import re

HEADERS = (
    "algorithm array deque cstdio functional list map memory numeric optional queue set string tuple utility vector"
)

_TOP = """
struct P { int r; $T c$D; bool operator<(const P& o) const { return $O; } };
struct Wide { P p; int more[2]; };
struct Cell {
    int r, c = 9;
    Cell(int a = 4) : r(a) {} Cell(int a, int b) : r(b), c(a) {}
    pair<int, int> both() const { return {2 * r, c + 1}; }
};
struct Down { bool operator()(int a, int b) const { return a > b; } };
enum Side : unsigned char { LOW = 3, HIGH = 200 };
int x; P kept$G; pair<int, int> last; vector<P> ps; vector<pair<int, int>> qs; set<int$S> s; map<int, int> t;
int weigh(P p) { return p.r += 2, p.r - p.c; } int sum(const pair<int, int>& q) { return q.first + 3 * q.second; }
template <class T> T twice(T a) { return a + a; } template <class T> void set_to(T&& a, int b) { a = b; }
int tail(int k, int a) { return k > 0 ? tail(k - 1, a % 9 + k) : a; } int ends(const int a[3]) { return a[0] - a[2]; }
P* heap = new P{1}; int* row = new int[3](); unique_ptr<P> own = make_unique<P>(); optional<int> maybe; list<int> chain{4};
"""
_START = "for (int i = 0; i < n; i++) s.insert(i); ps = {{n + 1, true}, P{m}}; qs.assign(2, {n, m}); t[1] = m;"
_STEP = """int y = TL; $B $B $B
return {x + 3 * y + 5 * weigh(kept) + 7 * sum(last), weigh(ps.back()) + 3 * sum(qs[0]) + 5 * (int)s.size() + t[1]};"""

# Only a statement has an effect, so that nothing depends on the order of operands.
_LEAVES = {
    "e": ["x", "y", "n", "m", "TL", "0", "1", "2", "-3", "77", "300"],
    "p": ["kept", "P{}", "P{n}", "P{m, 1}", "ps[0]"],
    "q": ["last", "qs[0]", "make_pair(n, m)"],
}
_FORMS = {
    "T": ["int", "int", "long long", "short", "signed char", "unsigned char", "bool"],
    "D": ["", "", " = 1", "{true}"],
    "G": ["", "{5}", " = {2, 1}"],
    "S": ["", "", ", greater<int>", ", Down"],
    "O": ["r < o.r", "r > o.r", "tie(c, r) < tie(o.c, o.r)", "r != o.r ? r < o.r : c > o.c"],
    "e": [
        *("($e + $e)", "($e - $e) % 50", "($c ? $e : $e)", "weigh($p)", "sum($q)", "($p).r", "(int)($p).c"),
        *("($q).second", "int{$e}", "(int)(signed char)($e)", "(int)static_cast<Side>($e)", "(int)twice<$T>($e)"),
        *(
            "min<int>({$e, $e, 5})",
            "max<int>(HIGH, $e)",
            "Cell($e).r",
            "Cell{$e, $e}.c",
            "(int)get<1>(tuple<int, $T>($e, $e))",
        ),
        *("array<int, 3>{$e, $e}[$k]", "Wide{$e, 1, $e}.more[0]", "Wide{$p, {$e}}.p.r", "(int)s.count($k)"),
        *("(int)vector<int>{2, $e}.size()", "vector<int>(2, $e)[1]", "(s.empty() ? 0 : *s.begin())", "t.at(1)"),
        *("([=] { return $e; })()", "([&](auto z) { return z + $e; })($e)"),
        *("(int)pair<$T, $T>($q).first", "min_element(ps.begin(), ps.end())->r"),
        *("tail($k, $e)", "ends(array<int, 3>{$e, 1, $e}.data())", "row[$k]", "maybe.value_or($e)", "chain.back()"),
        *("clamp<int>($e, -2, 9)", "(int)minmax<int>($e, $e).second", "accumulate(chain.begin(), chain.end(), 0)"),
        *("(int)ranges::count(chain, $e)", "(int)min<double>(1e9, $e)", "(int)(string(3, 'a').rfind('a') + $k)"),
    ],
    "c": [
        *("$e < $e", "$e == $e", "$p < $p", "$q < $q", "$q != $q", "t.count($k)"),
        *("($c && $c)", "s.find($k) != s.end()", "make_tuple($e, $e) >= make_tuple($e, $e)"),
    ],
    "k": ["0", "1", "2", "TL", "($c ? 2 : 0)"],
    "p": [
        "P{$e}",
        "P{$e, $c}",
        "P($p)",
        "max($p, $p)",
        "($c ? $p : $p)",
        "Wide{{$e}}.p",
        "ps.back()",
        "(*heap)",
        "(*own)",
        "P{.r = $e}",
    ],
    "q": [
        *("pair<int, int>{$e, $e}", "Cell($e).both()", "pair<int, int>(pair<$T, $T>($e, $e))"),
        *("min($q, $q)", "make_pair($e, $e)", "Cell{$e, $e}.both()"),
    ],
    "B": [
        *("x = ($e) % 100;", "y += ($e) % 100;", "kept = $p;", "kept = {$e};", "last = $q;", "last = {$e, $e};"),
        *(
            "last = Cell($e, $e).both();",
            "tie(x, y) = $q;",
            "swap(kept, ps[0]);",
            "swap(last.first, x);",
            "set_to(y, $e);",
        ),
        *("if ($c) { $B } else { $B }", "if (int f{$e}; f) { $B }", "{ auto [a, b] = $q; a++; x = a - b; }"),
        *("{ auto& [a, b] = last; a = b + 1; }", "{ P copy = kept; copy.r++; y = copy.r - kept.r; }"),
        *("{ P d[2][2] = {$p, $p, $p}; kept = d[$c][$c]; }", "{ P d[3] = {{$e}, $e, true}; kept = d[$k]; }"),
        *("{ int d[2][3] = {{$e}, $e, $e}; x = d[$c][$k]; }", "{ Cell d[3] = {$e, {$e, $e}}; last = d[$k].both(); }"),
        *("{ Wide w[2] = {$p, $e, $e, $p}; kept = w[$c].p; y = w[0].more[1]; }", "ps.push_back($p);"),
        *("{ array<P, 2> d{$p}; auto e = d; e[0].r++; kept = d[$c]; }", "ps.push_back({$e, true});"),
        *("qs.emplace_back($e, $e);", "qs = {$q, {$e, $e}};"),
        *(
            "{ vector<Cell> d{$e, $e}; last = d.back().both(); }",
            "{ vector<Cell> d(2); d.emplace_back($e); last = d[$k].both(); }",
        ),
        *("stable_sort(ps.begin(), ps.end());", "sort(qs.rbegin(), qs.rend());", "reverse(ps.begin(), ps.end());"),
        "stable_sort(qs.begin(), qs.end(), [](auto& a, auto& b) { return a.second > b.second; });",
        *("s.insert($k);", "s.erase($k);", "if (!s.empty()) s.erase(prev(s.end()));", "t[$k] += ($e) % 9;"),
        *("{ int k = $e; t.insert({$k, k}); }", "t.emplace($k, $e);", "for (auto [k, v] : t) y += k * v % 7;"),
        *("{ auto it = s.lower_bound($k); y = it == s.end() ? -1 : *it; }", "for (P p : {$p, $p}) x = x % 9 + p.r;"),
        *("for (auto q : qs) q.first = 1;", "for (auto& [a, b] : qs) a = b % 5;", "y = s.insert($k).second;"),
        "{ priority_queue<int, vector<int>, Down> h; h.push($e); h.push($e); h.pop(); y = h.top(); }",
        "{ function<$T(int)> f = [y](short z) { return y + z; }; y = 5; x = f($e); }",
        "{ deque<pair<$T, int>> d; d.push_front($q); d.push_back({true, $e}); last = d.front(); }",
        *("*heap = $p;", "heap = new P($p);", "row[$k] = ($e) % 9;", "own = make_unique<P>($p);", "maybe = ($e) % 9;"),
        *("maybe.reset();", "if (auto o = maybe) y = *o;", "chain.push_front(($e) % 9);", "y = exchange(x, 3);"),
        *(
            "{ int k = ($e) % 9; chain.insert(next(chain.begin()), k); }",
            'printf("%d", (int)($e));',
            "ranges::sort(qs);",
        ),
        *("{ multiset<int> d{$k, 7}; y = *d.begin(); }", "y = qs.emplace_back($e, $e).second % 9;"),
        "{ vector<int> d{$k, 1, $k}; d.erase(remove(d.begin(), d.end(), $k), d.end()); y = d.size(); }",
        "{ vector<int> d{0, 1, 1, 3}; y = upper_bound(d.begin(), d.end(), $k) - d.begin(); copy(d.begin(), d.begin() + 3, row); }",
        "{ auto d = ps; y = erase_if(d, [](P p) { return p.r > 2; }); }",
        "if (!s.empty()) { auto it = s.erase(s.begin()); y = it == s.end() ? -1 : *it; }",
    ],
}
_DEPTH = 3


def case(seed):
    pick = random.Random(seed)

    def filled(form, depth):
        text, *holes = form.split("$")
        for hole in holes:
            is_leaf = hole[0] in _LEAVES and (depth <= 0 or pick.random() < 0.4)
            forms = _LEAVES[hole[0]] if is_leaf else _FORMS[hole[0]][: 3 if depth < 0 else None]
            text += filled(pick.choice(forms), depth - 1) + hole[1:]
        # Many programs share a file, in which functions of one name would be rivals.
        return re.sub(r"\b(weigh|sum|tail|ends|twice|set_to)\b", rf"\g<0>{seed}", text.replace("\n", " "))

    return filled(_TOP, _DEPTH), _START, filled(_STEP, _DEPTH)
