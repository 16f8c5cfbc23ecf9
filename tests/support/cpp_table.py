"""C++ that is easy to get wrong: how each case must end, its declarations, and the body of its `receive_block`."""

P = "struct P { int r = 3, c; P(int a = 1, int b = 7) : c(a + b) {} bool operator<(const P& o) const { return c > o.c; } };"
V = "vector<int> v(n + 1, 4);"
CELLS = "vector<pair<int, int>> v; for (int i = 0; i < n; i++) for (int j = 0; j < m; j++) v.emplace_back(i, j);"
S = "set<pair<int, int>> s; for (int i = 0; i < n + 2; i++) for (int j = 0; j < m; j++) s.insert({-i, 2 * j});"

SAME = {
    "a table of lists": (
        "",
        "vector<int> q[2][2]; for (int i = 0; i < n; i++) for (int j = 0; j < m; j++) q[2 * i >= n][j % 2].push_back(i * 9 + j); "
        "return {q[0][0].size() + 9 * q[0][1].size() + 99 * q[1][0].size(), q[1][1].empty() ? -1 : q[1][1].back()};",
    ),
    "a list for each box": (
        "",
        "vector<int> q[4]; for (int i = 0; i < n; i++) for (int j = 0; j < m; j++) q[(i < 2) * 2 + (j > n - 2)].push_back(i * 9 + j); "
        "return {q[0].size() + 9 * q[1].size() + 99 * q[2].size(), q[3].empty() ? -1 : q[3][0] + 99 * q[3].back()};",
    ),
    "formats with widths": ("", """fprintf(stderr, "%%%03d %10s %2c%%d", n, "a", 'b'); return {0, 0};"""),
    "`distance`": ("", f"{V} list<int> l(m); return {{distance(v.end(), v.begin()), distance(l.rbegin(), l.rend())}};"),
    "`minmax` and `clamp`": (
        "",
        "auto [a, b] = minmax(n, m); auto [c, d] = minmax({n, 2, m}); return {a + 9 * b + 99 * c + 999 * d, clamp(n, 2, 4)};",
    ),
    "`min` and `max` by an order": (
        P,
        "auto by = [](auto a, auto b) { return a.first < b.first; }; pair<int, int> a{n, 1}, b{3, 2}; return {min(a, b, by).second + 9 * max(a, b, by).second, max(P(n), P(m)).c};",
    ),
    "a temporary that an operator changes": (
        "",
        "vector<int> v(n + 2); iota(v.begin(), v.end(), m); set<int> s{1, 2, 3}; "
        "return {*--v.end() + 9 * *++v.begin() + 99 * *(v.begin() += n), *--s.end() + 9 * *++s.begin() + 99 * (pair<int, int>(1, 2) = {n, m}).second};",
    ),
    "iterators that outlast an algorithm": (
        "",
        f"{V} auto b = v.begin(), mid = b + 1, e = v.end(); int& r = *b; iota(b, e, m); reverse(mid, e); fill(b, mid, 9); sort(b, e); return {{r + 9 * *mid, e[-1]}};",
    ),
    "items before those that go": (
        "",
        "vector<int> v(n + 3, m); int& r = v[0]; v.erase(v.begin() + 2, v.end()); r++; v.resize(1); return {r, 0};",
    ),
    "the address of a sorted list's item": (
        "",
        f"{CELLS} sort(v.rbegin(), v.rend()); for (auto& p : v) if (!p.first) return {{&p - &v[0], 0}}; return {{}};",
    ),
    "the address of a sorted list's item in a declaration": (
        "",
        f"{CELLS} sort(v.rbegin(), v.rend()); for (auto& p : v) {{ int k = &p - &v[0]; if (!p.first) return {{k, 0}}; }} return {{}};",
    ),
    "a sorted list's item returned by reference": (
        "",
        f"{CELLS} sort(v.rbegin(), v.rend()); auto f = [&]() -> auto& {{ for (auto& p : v) if (!p.first) return p; return v[0]; }}; f().first = 9; return v[v.size() - m];",
    ),
    "copying only the entries that are set": (
        "int b[50];",
        "int a[50]; for (int i = 0; i < n; i++) a[i] = i; reverse(a, a + n); copy(a, a + n, b); return {b[0], vector<int>(a, a + n).back()};",
    ),
    "pointers to separate objects": (
        "int a[2], b[2], g[2][2]; struct Q { int x, y; } q;",
        "int *p = n > 2 ? a : b, *f = n > 3 ? &q.x : &q.y, k, *own = &k; return {(p == a) + 2 * (f != &q.x), (g[n % 2] == g[1]) + 2 * (own == &k)};",
    ),
    "a priority queue given its comparator": (
        "",
        "auto by = [&](int a, int b) { return a > b; }; priority_queue<int, vector<int>, decltype(by)> q(by); q.push(n); q.push(m); return {q.top(), 0};",
    ),
    "empty braces assigned": (
        "",
        f'{V} string s = "ab"; set<int> t{{1}}; v = {{}}; s = {{}}; t = {{}}; return {{v.size() + s.size(), t.size()}};',
    ),
    "the end of an unordered set": (
        "",
        "unordered_set<int> s{1, 3}; return {s.find(n) == s.end(), s.find(m) != s.end()};",
    ),
    "bindings in a header": (
        "set<int> s;",
        "int t = 0; for (auto [a, b] = pair{0, m}; a < b; a++) t += a; if (auto [it, is_new] = s.insert(n); is_new) t += *it; return {t, 0};",
    ),
    "`exchange`": ("bool b; short s;", "int old = exchange(s, 70000 + n); return {old, exchange(b, m)};"),
    "`accumulate` and `count_if`": (
        "",
        f"{V} v[n] = m; return {{accumulate(v.begin(), v.end(), 1LL << 33) % 99, count_if(v.begin(), v.end(), [](int x) {{ return x > 2; }})}};",
    ),
    "`lower_bound` in a vector": (
        "",
        "vector<long> v(n + 2); iota(v.begin(), v.end(), 0L); v[0] = 1; int a[3] = {5, 3, 1}; "
        "return {(lower_bound(v.begin(), v.end(), m) - v.begin()) * 9 + (upper_bound(v.begin(), v.end(), m) - v.begin()), binary_search(v.begin(), v.end(), m + 1) + 2 * (upper_bound(a, a + 3, n, greater<int>()) - a)};",
    ),
    "`erase` of a range": (
        "",
        "vector<int> v(n + 3); iota(v.begin(), v.end(), 0); int k = *v.erase(v.begin() + 1, v.end() - 2); return {k, v.size()};",
    ),
    "`erase` of `remove`": (
        "",
        f"{V} v[0] = m; v.push_back(7); v.erase(remove(v.begin() + 1, v.end(), 4), v.end()); v.erase(remove_if(v.begin(), v.end(), [](int x) {{ return x == 2; }}), v.end()); return {{v[0], v.size()}};",
    ),
    "`erase_if`": (
        "",
        f"{CELLS} int k = erase_if(v, [](auto p) {{ return p.second % 2; }}); list<int> l{{1, n, 3}}; l.remove(3); return {{k + 99 * erase(v, pair{{1, 0}}), v.back().first + l.back()}};",
    ),
    "`copy`": (
        "int a[9];",
        f"{V} v[0] = m; int* end = copy(v.rbegin(), v.rend(), a + 1); return {{end - a, a[n + 1] + a[0]}};",
    ),
    "`find` in a string": (
        "",
        "string s(n + 1, '.'); s[n / 2] = '#'; return {s.find('.') + 9 * s.rfind('.'), s.find('x') == string::npos};",
    ),
    "`ranges`": (
        "",
        f"{CELLS} ranges::sort(v, [](auto& a, auto& b) {{ return tie(a.second, b.first) < tie(b.second, a.first); }}); ranges::reverse(v); int a[3]; ranges::fill(a, n); a[1] = m; "
        "return {v[0].first + 9 * v[0].second, ranges::count(a, 1) + 9 * (ranges::max_element(a) - a) + 99 * (ranges::find(v, pair{0, 0}) - v.begin())};",
    ),
    "what `insert` gives": (
        "set<int> s; map<int, int> q;",
        "auto [it, is_new] = s.insert(n + TL); int k = q.emplace(n, 1).second; k += 2 * q.emplace(m, 2).second; return {*it + 9 * is_new, k + 9 * q.insert({n, 5}).first->second};",
    ),
    "what `erase` gives": (
        "",
        "set<int> s; for (int i = 0; i < n + 2; i++) s.insert(i); for (auto it = s.begin(); it != s.end();) if (*it % 2 == m % 2) it = s.erase(it); else ++it; return {s.size(), *s.begin()};",
    ),
    "what `emplace_back` gives": (
        "",
        "vector<int> v; for (int i = 0; i < n; i++) v.emplace_back(i) += m; return {v[0], v.back()};",
    ),
    "a set of a range": (
        "",
        "vector<int> v(n); iota(v.begin(), v.end(), 1); set<int> s(v.begin(), v.end()); return {*s.rbegin(), s.count(m)};",
    ),
    "fields by name": (
        "struct Q { int a = 5, b, c[2], d = 7; };",
        "Q q{.b = n, .c{1, m}}; vector<Q> v{{.d = 1}}; q = n > 3 ? Q{.a = 2} : q; return {q.a + q.b + q.c[1] + q.d, v[0].a + v[0].b + v[0].d};",
    ),
    "`using enum`": ("enum class E { A, B = 4 };", "using enum E; return {(int)B, 0};"),
    "a `double` for infinity": (
        "const double INF = 1e9;",
        "double best = 1e18, worst = -INF; int k = INF, j = -1e9; for (int i = 0; i < n; i++) { if (m - i < best) best = m - i; worst = max(worst, (double)i); } return {(int)best + 9 * (int)worst, (k == INF) + (j < -1e8)};",
    ),
    "tail calls": (
        "int gcd2(int a, int b = 6) { return b ? gcd2(b, a % b) : a; } bool odd(int k) { return k == 1 || (k > 1 && odd(k - 2)); }",
        "return {gcd2(n * 4), odd(m)};",
    ),
    "tail calls with no result": (
        "struct W { int k = 0; void add(int j, int& to) { if (j > 3) { k++; add(j - 2, to); return; } to += j; if (j) add(j - 1, to); } };",
        "W w; int t = 0; w.add(n, t); return {w.k, t};",
    ),
    "a tail call inside a loop": (
        "int f(int k, int t) { for (int i = 0; i < m; i++) if (i == k - 1) return f(i, t + k); return t; }",
        "return {f(n, 0), 0};",
    ),
    "lambdas that call themselves last": (
        "",
        "int t = 0; auto f = [&](auto self, int k) -> int { t++; return k < n ? self(self, k + 1) : t; }; "
        "function<int(int)> h = [](int k) { return 2 * k; }, g; g = [&](int k) { if (k >= m) return h(k); return g(k + 2); }; "
        "int a = f(f, 0); return {a, g(0)};",
    ),
    "`new`": (
        "struct Q { int a = 2, b; }; struct L { int k; L(int z = 4) : k(z) {} }; Q* q = new Q{5, 6}; int* kept = new int();",
        "if (TL) q = new Q{n, m}; q->a += ++*kept; auto l = new L, k = new L(m); return {q->a + q->b + *new int(3) + *new int{n}, l->k + 9 * k->k + (new Q())->b + (new array<int, 3>{1, 2})->at(1)};",
    ),
    "`new` of arrays": (
        "struct Q { int a = 2; }; int* u = new int[9]();",
        "int *a = new int[n], (*g)[3] = new int[m + 1][3]{}; for (int i = 0; i < n; i++) a[i] = i; g[m][2] = 5; return {a[n - 1] + u[n]++, g[m][2] + g[0][1] + (new Q[n])->a};",
    ),
    "rows made by `new`": (
        "",
        "int** g = new int*[n + 1]; for (int i = 0; i <= n; i++) g[i] = new int[m](); g[n][m - 1] = 4; return {g[0][m - 1], g[n][m - 1]};",
    ),
    "two ways into what `new` made": (
        "struct Q { int a[2]; }; Q* q = new Q(); int* p = q->a + 1;",
        "q->a[1] += n; return {(*p)++, 0};",
    ),
    "`unique_ptr`": (
        "struct U { vector<int> v; U(int k) : v(k, 3) {} int next() { return v[0]++; } }; unique_ptr<U> u;",
        "if (u == nullptr) u = make_unique<U>(n); int k = u->next(); auto w = make_unique<int>(); auto z = move(w); *z.get() += k; if (k > 4) u.reset(); return {*z, !u};",
    ),
    "`optional`": (
        "optional<pair<int, int>> both(int k) { if (k > 2) return pair{k, m}; return nullopt; } optional<short> o; struct H { optional<int> x; };",
        "int k = o.value_or(7); if (auto p = both(n)) o = p->second + k; else o = {}; H h{n}; return {k + *h.x, o.has_value() ? o.value() : o != nullopt};",
    ),
    "`list`": (
        "",
        "list<int> l(n, 2); l.push_front(m); l.push_back(7); auto it = l.insert(next(l.begin()), 5); it = l.erase(++it); int k = *it; l.pop_front(); for (int x : l) k += x; return {k, *l.rbegin() + l.size()};",
    ),
    "`multiset`": (
        "",
        "multiset<int> s; for (int i = 0; i <= n; i++) s.insert(i); s.erase(s.find(0)); return {*s.begin(), s.count(n)};",
    ),
    "printing to the judge": (
        "",
        """cout << n++ << ' ' << endl; cout.flush(); printf("%d%% %s %lld", m++, "x", 1LL); puts("y"); putchar(10); fflush(stdout); return {n, m};""",
    ),
    "parameters written as arrays": (
        "int second(const int[4]); int second(const int t[4]) { auto p = t++; return *t + p[2] + sizeof t; } void put(int a[][2], int* b[]) { a[1][1] = *b[0]; }",
        "int a[3] = {1, n, m}, b[2][2] = {}, *c[1] = {&m}; put(b, c); return {second(a), b[1][1]};",
    ),
    "a map's entry as another type": (
        "",
        "map<int, int> q; q[1] = 1; for (const pair<const int, const int>& x : q) { q[1] = 2; return x; } return {};",
    ),
    "a step that is never taken": (
        "vector<int> v; int f(int i) { v.push_back(i); return 1; }",
        "for (int i = 0; i < n; i++) for (int j = 0; j < m; j += f(i)) break; return {v.size(), 0};",
    ),
    "`insert`": ("", f"{V} int at = *v.insert(v.begin() + n / 2, m); return {{v[1] + at, v.size()}};"),
    "`count` of a long range": ("", f"{V} v[n] = m; return {{count(v.begin(), v.end(), 4), 0}};"),
    "a set filled by two loops": (
        "",
        "set<int> s; for (int i = 0; i < n; i++) s.insert(i); for (int i = 1; i < m; i++) s.insert(i + 2); "
        "return {s.size(), *s.rbegin()};",
    ),
    "a map from slots to lists": (
        "",
        "map<int, vector<int>> d; if (n > 2) d[n].push_back(7); d[m].push_back(n); return {d[m].size(), d[m][0]};",
    ),
    "a move waits for the other arguments": ("", "int k = 2; pair<int, int> p{move(k), n + 0 * (k = 5)}; return p;"),
    "a choice of a place and a temporary's part": (
        "struct Q { int z[2]; };",
        "int a = 1; const int& r = n ? a : Q{}.z[0]; a = 9; return {r, 0};",
    ),
    "an enumeration declared twice": ("enum D : int; D d; enum D : int { U = -1 };", "d = U; return {3ul > d, 0};"),
    "members set by `()`": ("struct Q { int a, b[2]; Q() : a(), b() {} };", "Q q; return {q.a, q.b[1]};"),
    "`fill_n`": ("int a[9];", "auto end = fill_n(a + 1, n, m); return {a[n] + a[0], end - a};"),
    "two bits swapped": ("", "vector<bool> v{true, false}; swap(v[0], v[1]); return {+v[0], +v[1]};"),
    "signed characters in a string": ("", "basic_string<signed char> a{-1}, b{1}; return {a < b, 0};"),
    "typed lists fill whole items": (
        "struct Q { int a, b; };",
        "Q d[2][2] = {Q{5, n}, Q{6, m}, Q{7, 8}}; return {d[0][1].b, d[1][0].a};",
    ),
    "a capture spelled in words": ("", "int x = 4; auto f = [=, bitand x] { return x; }; x = n; return {f(), 0};"),
    "narrowing": ("", "signed char c = 100 * n; unsigned char u = -n; short s = 20000 * n; return {c + u, s};"),
    "unsigned": ("", "unsigned u = n - 4; return {u > 5, (-n < 1u) + (int)(u / 3)};"),
    "division": ("", "return {-7 / n + (n - 9) / 2, -7 % n + (n - 9) % -4};"),
    "shifts": ("", "return {(n << 30) >> 29, -n >> 1};"),
    "a size less one": ("", "vector<int> v(n - 1); return {v.size() - 1 > 9, int(v.size() - 1)};"),
    "a counter after its loop": ("", "int i; for (i = 3; i < n; i += 2) {} return {i, 0};"),
    "a bound that moves": ("", "int k = n, t = 0; for (int i = 0; i < k; i++) if (i < 2) k++, t++; return {k, t};"),
    "a counter that is moved": (
        "",
        "int t = 0; for (int i = 0; i < n; i++) { if (i == 3) t = 1; i++; } return {t, 0};",
    ),
    "a step that the body sets": ("", "int i, d; for (i = 0; i < n; i += d) d = 2; return {i, 0};"),
    "a flag": ("", "int r = -1; bool f = 0; for (int i = 0; i < n && !f; i++) if (i > 1) f = 1, r = i; return {r, f};"),
    "rounds that see each other": ("int a[50];", "for (int i = 1; i <= n; i++) a[i] = a[i - 1] + 1; return {a[n], 0};"),
    "rounds that overlap": (
        "int a[50];",
        "for (int i = 0; i < n; i++) for (int j = 0; j < m; j++) a[i + j] += i + 1; return {a[1], a[2]};",
    ),
    "a fill that stops": (
        "int a[50];",
        "for (int i = 0; i < n; i++) { if (i == 2) break; a[i] = 7; } return {a[1], a[3]};",
    ),
    "a loop that reads what it appends": (
        "",
        "vector<int> v; for (int i = 0; i < n; i++) v.push_back(v.size()); return {v.back(), 0};",
    ),
    "a switch": ("", "int t = 0; switch (n) { case 1: t++; default: t += 2; break; case 3: t = 9; } return {t, 0};"),
    "a goto": (
        "",
        "int r = -1; for (int i = 0; i < n; i++) if (i == 2) { r = i; goto out; } r = 8; out: return {r, 0};",
    ),
    "statics": ("", "static int a = 5, b = n; static vector<int> v(m); return {a++ + v[0]++, b--};"),
    "captures": ("", "int x = 1; auto f = [=] { return x; }; auto g = [&] { return x; }; x = 2; return {f(), g()};"),
    "a mutable lambda": ("", "int x = n; auto f = [x]() mutable { return ++x; }; f(); return {f(), x};"),
    "functions as values": (
        "int up(int k) { return k + 1; } int (*table[2])(int) = {up, [](int k) { return -k; }};",
        "function<int(int)> f = [&](long long k) { return k + TL; }; return {table[n % 2](m), f(n)};",
    ),
    "a reference from `min`": ("", "int a = n, b = 2; const int& r = min(a, b); a = b = 9; return {r, 0};"),
    "a choice that is a copy": ("", "int a = n; const int& r = m ? a : 0; const long& w = a; a = 9; return {r, w};"),
    "a choice that is a place": ("int a, b;", "(n > 2 ? a : b)++; return {a, b};"),
    "a reference in braces": (
        "void bump(int& k) { k++; }",
        "int x = n; pair p(1, 2); int& r{x}; auto& [a, b]{p}; const int& c = int{x}; r++, a++, bump({x}); return {x + c, p.first};",
    ),
    "a list that a closure holds": (
        "",
        f"{V} iota(v.begin(), v.end(), 1); auto g = [v](int j) {{ return v[j]; }}; vector<decltype(g)> f(20, g);"
        "return {f[0](n), 0};",
    ),
    "bindings": ("", "pair p(n, m); auto [a, b] = p; auto& [c, d] = p; c++, b++; return {a + c, b + d};"),
    "`tie`": ("", "int a = n, b = 9; tie(a, b) = tie(b, a); tie(ignore, b) = pair(1, m); return {a, b};"),
    "a bit": ("", "vector<bool> v(n); auto b = v[0]; bool c = v[0]; for (auto x : v) x = true; return {b, c};"),
    "a bitset": ("bitset<40> b;", "b[n] = !b[n]; b.set(9); return {b[n], b.test(9)};"),
    "constructors": (P, "P a, b(n), c[2]; vector<P> v(2); v.emplace_back(n, m); return {a.c + b.c + c[1].r, v[2].c};"),
    "braces": (
        "struct Q { int a[2]; pair<int, int> p; int d = 4; }; Q q = {1, 2, {3, 5}}; int g[3][2] = {{1}, 2, 3};",
        "vector<vector<int>> v = {{3}, {1, 2}}; return {q.a[1] + q.p.second + q.d + g[1][0], v[0].size() + Q{}.d};",
    ),
    "a template": (
        "template <class T, int K> struct B { T x = K; T get() { return x + K; } };",
        "B<char, 100> b; B<int, -2> c; return {b.get(), c.get()};",
    ),
    "enumerations": ("enum class D { A, B = 3 }; enum E { X = 2 };", "D d = D(n % 3); return {d == D::A, X + (int)d};"),
    "`memset`": (
        "int a[30][30]; short s[4];",
        "memset(a, 63, sizeof a); memset(s, -1, 4); return {a[n][m], s[1] - s[2]};",
    ),
    "strings": (
        'char t[] = "ab";',
        'string s(n, \'.\'), u = "xy"; s[0] = t[1]; return {s[0] + s.size(), u[1] + "LR"[n % 2]};',
    ),
    "pointers": ("int a[30];", "int *p = a + n, *q = &a[30]; *p++ = 3; p[-1]++; return {a[n], (q - p) + (p < q)};"),
    "resizing": ("", f"{V} v.resize(3, 7); v.erase(v.begin()); v.resize(4); return {{v[1], v[3]}};"),
    "a deque": (
        "deque<int> d;",
        "d.push_front(n), d.push_back(m), d.push_back(2); d.pop_front(); return {d[0], d.size()};",
    ),
    "adaptors": (
        "queue<int> q; stack<int> s; priority_queue<int, vector<int>, greater<int>> h;",
        "for (int x : {n, m, 2}) q.push(x), s.push(x), h.push(x); q.pop(), h.pop(); return {q.front() - s.top(), h.top()};",
    ),
    "a swap": ("", f"{V} vector<int> w; v.swap(w); swap(w[0], m); return {{v.size(), w[0]}};"),
    "searches": (
        "",
        f"{V} iota(v.begin(), v.end(), m); auto odd = [](int x) {{ return x % 2; }};"
        "return {find_if(v.begin(), v.end(), odd) - v.begin() + all_of(v.begin(), v.end(), odd),"
        "*max_element(v.begin(), v.end()) + (find(v.rbegin(), v.rend(), 3) == v.rend())};",
    ),
    "short lists": (
        "",
        "int t[4] = {n, 1, m, 1}; return {min_element(t, t + 4) - t + 9 * count(t, t + 4, 1), __builtin_ctz(TL + 6)};",
    ),
    "a sort backwards": ("", f"{CELLS} sort(v.rbegin(), v.rend()); return v[v.size() / 2];"),
    "a stable sort": (
        "",
        f"{CELLS} stable_sort(v.begin(), v.end(), [](auto a, auto b) {{ return a.second > b.second; }});"
        "reverse(v.begin(), v.end()); return v[v.size() / 3];",
    ),
    "overloads by their count": (
        "int fit(int) { return 1; } int fit(long, long) { return 4; }",
        "return {fit('a'), fit(n, 0)};",
    ),
    "a member with an object for its template": (
        "struct Of { int x; template <Of& R> int own() { return x; } }; Of one{1}, two{2};",
        "return {one.own<two>(), 0};",
    ),
    "`div`": ("", "auto [q, r] = std::div(n - 9, m + 1); return {q + div(7, -m).quot, r};"),
    "counts of bits": (
        "",
        "unsigned w = TL | TR << 1 | BL << 2; return {countr_one(w) + 9 * countr_zero(w) + bit_width(w), countl_zero(w) + popcount(w)};",
    ),
    "a sort by an operator": (P, "P a[3] = {P(n), P(2), P(9)}; sort(a, a + 3); return {a[0].c, a[2].c};"),
    "a sorted list by reference": ("", f"{CELLS} for (auto& p : v) p.first += 3; return v.back();"),
    "a set": (
        "",
        f"{S} s.erase(s.begin()); s.erase({{0, 0}}); return {{s.rbegin()->second + s.count({{0, 2}}), s.size()}};",
    ),
    "bounds in a set": ("", f"{S} auto it = prev(s.upper_bound({{-1, 99}})); return {{it->second, (++it)->first}};"),
    "a loop through a set": ("", f"{S} for (auto [r, c] : s) if (c > 0) return {{r, c}}; return {{9, 9}};"),
    "a set that grows": ("set<int> s;", "s.insert(s.count(n) ? m : n); return {s.count(m), *s.begin()};"),
    "a map": (
        'map<string, int> t = {{"b", 1}, {"ab", 2}, {"b", 3}}; map<pair<int, int>, int> g;',
        'g[{n, m}]++; return {t["b"] + t.begin()->second, g[{n, m}]};',
    ),
    "an unsigned enumerator": (
        "enum E : uint8_t { A = 200 }; enum F : unsigned { N, Y = 1u << 31 };",
        "return {A, Y};",
    ),
    "a step back in `size_t`": (
        "size_t k = 1;",
        "int d = -1; vector<int> v(++k + d, 5); return {v.size(), v.at(k + d - 1)};",
    ),
    "a copy of a map's entry": (
        "",
        "map<int, int> s{{1, 2}}; for (const pair<int, int>& p : s) { s.at(1) = 9; return p; } return {};",
    ),
    "a captured pack": (
        "template <class... A> int less_all(A... a) { return [&] { return (a - ...); }(); }",
        "return {less_all(9, n), 0};",
    ),
    "a function's own signature": (
        "",
        "function<bool(bool)> c = [](int a) { return a == 2; }; int t[] = {1, 2}; return {any_of(t, t + 2, c), 0};",
    ),
    "no objects to make": ("struct A { A() { assert(n > 1); } };", "vector<A> v(n - 1); return {v.size(), 0};"),
    "printing": ("", 'cin.tie(0); cerr << n << " x" << endl; fprintf(stderr, "%d\\n", m); return {0, 0};'),
}

RAISES = {
    "`value`": ("", "optional<int> o; if (n > 1) o = 1; return {o.value(), 0};"),
    "`at`": ("", f"{V} return {{v.at(4), 0}};"),
    "`assert`": ("", "assert(n != 5); return {0, 0};"),
}

GONE = "it uses an object that has moved or is gone"
RESIZED = "a container changes size while it is being gone through"
ORDER = "the result may depend on the order"
UNDEFINED = {
    "the end of one row against the next": ("separate objects", "int g[2][2];", "return {g[0] + 2 == g[1], 0};"),
    "inside an item that is overwritten": (
        GONE,
        "",
        "vector<vector<int>> g(2, vector<int>(1)); int& r = g[0][0]; fill(g.begin(), g.end(), vector<int>(9)); return {r, 0};",
    ),
    "an item that `resize` drops": (GONE, "", f"{V} int& r = v[1]; v.resize(1); v.resize(2); return {{r, 0}};"),
    "an item that `resize` moves": (GONE, "", f"{V} int& r = v[0]; v.resize(99); return {{r, 0}};"),
    "the first item of an erased range": (
        GONE,
        "",
        "vector<int> v(3); auto it = v.begin() + 1; v.erase(it, it + 1); return {*it, 0};",
    ),
    "`distance` backwards in a `list`": (
        "goes backwards",
        "",
        "list<int> l(n); return {distance(l.end(), l.begin()), 0};",
    ),
    "pointers from `new` that a later round spoils": (
        "does not keep",
        "",
        "vector<int> v{7}; vector<int**> p(n); for (int i = 0; i < n; i++) v.reserve(99 << 3 * (i > 0)), p[i] = new int*(&v[0]); return {**p[0], 0};",
    ),
    "`minmax` of temporaries": (GONE, "", "auto [a, b] = minmax(n + 1, m + 1); return {a, b};"),
    "`clamp` the wrong way": ("wrong way round", "", "return {clamp(2, n, m), 0};"),
    "`exchange` of what is not set": ("is not set", "", "int x; return {exchange(x, 1), 0};"),
    "`accumulate` too far": (
        "overflows",
        "",
        "vector<int> v(n, INT_MAX / 2); return {accumulate(v.begin(), v.end(), 0), 0};",
    ),
    "`lower_bound` with no order": (
        "not in order",
        "",
        "int a[3] = {9, 0, 9}; return {lower_bound(a, a + 3, n) - a, 0};",
    ),
    "`erase` of a range backwards": ("ends before it starts", "", f"{V} v.erase(v.end(), v.begin()); return {{0, 0}};"),
    "`remove` with too little erased": (
        "leaves items behind",
        "",
        f"{V} v.erase(remove(v.begin(), v.end(), 4), v.end() - 1); return {{v[0], 0}};",
    ),
    "`remove` beside what it changes": (
        ORDER,
        "",
        "vector<int> v{0, 1}; v.erase(remove(v.begin(), v.end(), 0), v.end() - v[0]); return {v.size(), 0};",
    ),
    "`copy` too far": ("out of range", "int a[4];", f"{V} copy(v.begin(), v.end(), a); return {{0, 0}};"),
    "`find` of nothing in a string": ("out of range", "", "string s(n, '.'); return {+s[s.find('#')], 0};"),
    "`ranges::find` of nothing": ("out of range", "", f"{V} return {{*ranges::find(v, 1), 0}};"),
    "what `ranges::sort` gives": (
        "does not keep",
        "",
        f"{V} auto end = ranges::sort(v); return {{end == v.end(), 0}};",
    ),
    "what `erase` gives at the end": ("the end of a set", "", "set<int> s{1}; return {*s.erase(s.begin()), 0};"),
    "what `insert` gave, once erased": (
        GONE,
        "",
        "set<int> s; auto it = s.insert(1).first; s.erase(1); return {*it, 0};",
    ),
    "what `emplace_back` gave, once moved": (
        GONE,
        "",
        "vector<int> v; int& x = v.emplace_back(1); v.emplace_back(2); return {x, 0};",
    ),
    "a `double` that is too large": (
        "does not fit a `double`",
        "const double INF = 1e18;",
        "int k = INF; return {k, 0};",
    ),
    "a `double` that rounds": (
        "does not fit a `double`",
        "",
        "long long k = (1LL << 60) + n; return {k == 1152921504606846976.0, 0};",
    ),
    "a recursion that is too deep": (
        "calls deep",
        "int f(int k) { return k > 0 ? f(k - 999) : 0; }",
        "return {f(n + 30000), 0};",
    ),
    "a parameter of an earlier call": (
        "does not keep",
        "int f(int k, int* p) { return k ? f(k - 1, &k) : *p; }",
        "return {f(n, &m), 0};",
    ),
    "the order of a tail call's arguments": (
        ORDER,
        "int f(int a, int b) { return a > 0 ? f(--a, a) : b; }",
        "return {f(n, 0), 0};",
    ),
    "a constant key twice": ("holds a key twice", "", "multiset<int> s{1, 1}; return {s.size(), 0};"),
    "what `new` leaves unset": (
        "is not set",
        "",
        "int* a = new int[n + 1]; for (int i = 0; i < n; i++) a[i] = 1; return {a[n], 0};",
    ),
    "an object that `new` leaves unset": ("is not set", "struct Q { int a; };", "return {(new Q)->a, 0};"),
    "past what `new` made": ("an index is out of range", "", "return {(new int[n]())[n], 0};"),
    "a negative length for `new`": ("negative or vast", "", "new int[n - 2]; return {0, 0};"),
    "beside what `new` made": (
        "leaves its object",
        "",
        "vector<int*> p; for (int i = 0; i <= n; i++) p.push_back(new int(i)); return {p[0][1], 0};",
    ),
    "a vector that `new` made and that moved": (
        GONE,
        "",
        "auto v = new vector<int>(1); int& x = v->front(); v->push_back(1); return {x, 0};",
    ),
    "what a `unique_ptr` has freed": (
        GONE,
        "",
        "auto u = make_unique<int>(1); int* p = u.get(); u = make_unique<int>(2); return {*p, 0};",
    ),
    "a `unique_ptr` that is gone": (GONE, "", "int& r = *make_unique<int>(1); return {r, 0};"),
    "a `unique_ptr` that was moved": (
        "does not keep",
        "",
        "auto u = make_unique<int>(1); auto w = move(u); return {*u, 0};",
    ),
    "an empty `optional`": ("an empty `optional`", "", "optional<int> o; if (n > 1) o = 1; return {*o, 0};"),
    "an erased item of a `list`": (
        GONE,
        "",
        "list<int> l{1, 2, 3}; auto it = next(l.begin()); l.erase(it); return {*it, 0};",
    ),
    "an iterator that a `list` keeps": (
        GONE,
        "",
        "list<int> l{1, 2}; auto it = l.begin(); l.push_front(3); return {*it, 0};",
    ),
    "a key twice": (
        "holds a key twice",
        "",
        "multiset<int> s; s.insert(m - 2); for (int i = 0; i < n; i++) s.insert(i); return {s.size(), 0};",
    ),
    "printing what is not set": ("is not set", "", "int x; cout << x; return {0, 0};"),
    "what `printf` gives": ("does not keep", "", 'return {printf("%d", n), 0};'),
    "past a parameter written as an array": (
        "an index is out of range",
        "int last(int t[4]) { return t[3]; }",
        "int a[2] = {}; return {last(a), 0};",
    ),
    "braces that change what they read": (
        ORDER,
        "struct Q { int a, b; };",
        "int x = n; Q q; q = {x, ++x}; return {q.a, 0};",
    ),
    "an assignment of the file's own": (
        ORDER,
        "struct Q { int a; void operator+=(int k) { a += k; } } q[3];",
        "int i = 0; q[i++] += i++; return {q[0].a, 0};",
    ),
    "`div` by zero": ("divides by zero", "", "return {div(n, TL).rem, 0};"),
    "an iterator after a rehash": (
        RESIZED,
        "",
        "unordered_set<int> u{0}; auto it = u.find(0); u.insert(1); return {*it, 0};",
    ),
    "a parameter of a `function`": (
        GONE,
        "",
        "function<const int*(int)> f = [](const int& x) { return &x; }; return {*f(n), 0};",
    ),
    "a temporary of the library's": (
        GONE,
        "struct Q { const long* p; Q(const long& r) : p(&r) {} };",
        "vector<Q> v; return {(v.emplace_back(n), *v[0].p), 0};",
    ),
    "a reverse iterator before the last item": (
        GONE,
        "",
        "vector<int> v{1, 2}; auto r = v.rbegin() + 1; v.pop_back(); return {*r, 0};",
    ),
    "pointers that another round spoils": (
        "does not keep",
        "",
        "vector<int> v{7}; vector<int*> p(n + 1, &v[0]); for (int i = 0; i < n; i++) p[i] = 0, v.reserve(99); return {*p[n], 0};",
    ),
    "pointers that a later round spoils": (
        "does not keep",
        "",
        "vector<int> v{7}; vector<int*> p(n); for (int i = 0; i < n; i++) v.reserve(99 << 3 * (i > 0)), p[i] = &v[0]; return {*p[0], 0};",
    ),
    "the data of nothing": ("an empty container", "", "vector<int> v(n - 1); return {v.data() == nullptr, 0};"),
    "a move that is not written": (
        "does not keep",
        "vector<int>* given; vector<int> through(vector<int>&& v) { given = &v; return v; }",
        "return {(through(vector<int>(2)), given->size()), 0};",
    ),
    "a function that its argument replaces": (
        ORDER,
        "int a(int) { return 5; } int b(int) { return 6; }",
        "auto f = a; return {f((f = b, n)), 0};",
    ),
    "a function that replaces itself": (
        GONE,
        "",
        "function<int()> f; int x = n; f = [x, &f] { f = [] { return 2; }; return x; }; return {f(), 0};",
    ),
    "a list that cannot be had": ("negative or vast", "", "vector<int> v; v.assign(3LL << 40, 1); return {0, 0};"),
    "room that cannot be had": ("negative or vast", "", "vector<int> v; v.reserve(n * (1LL << 50)); return {0, 0};"),
    "past an array": ("an index is out of range", "int a[5];", "return {a[n], 0};"),
    "past a row": ("an index is out of range", "int a[9][3];", "return {a[0][n], 0};"),
    "past a vector": ("an index is out of range", "", "vector<int> v(3); v.reserve(9); return {v[n], 0};"),
    "`memset` too far": ("an index is out of range", "int a[4];", "memset(a, 0, n * sizeof(int)); return {0, 0};"),
    "overflow": ("a signed integer overflows", "", "int x = INT_MAX - 4; x += n; return {0, 0};"),
    "overflow in a counter": (
        "a signed integer overflows",
        "",
        "for (int i = INT_MAX - n; i <= INT_MAX; i++) {} return {};",
    ),
    "the least integer": ("a signed integer overflows", "", "int x = INT_MIN; return {x / (n - 2), 0};"),
    "dividing by zero": ("it divides by zero", "", "return {m % (n - 1), 0};"),
    "a long shift": ("a shift is negative", "", "return {n << 32, 0};"),
    "an unset variable": ("is not set", "", "int x; if (n > 1) x = 1; return {x, 0};"),
    "what an earlier round has set": (
        "does not keep `x`",
        "",
        "int x; for (int i = 0; i < n; i++) { if (i == 2) return {x, 0}; x = i; } return {};",
    ),
    "an unset entry": ("is not set", "", "int a[50]; for (int i = 1; i < n; i++) a[i] = 1; return {a[n - 1], 0};"),
    "capturing what is not set": ("is not set", "", "bool b; auto f = [=] { return n || b; }; return {f(), 0};"),
    "capturing an unset entry": ("is not set", "", "int a[2]; a[0] = 1; return {[=] { return a[0]; }(), 0};"),
    "reversing an unset entry": ("is not set", "", "int a[2]; a[0] = 1; reverse(a, a + 2); return {a[1], 0};"),
    "copying an unset entry": (
        "is not set",
        "int b[50];",
        "int a[50]; for (int i = 0; i < n; i++) a[i] = 1; copy(a, a + n + 1, b); return {b[0], 0};",
    ),
    "a vector of an unset entry": ("is not set", "", "int a[2]; vector<int> v(a, a + 2); return {v.size(), 0};"),
    "swapping an unset entry": ("is not set", "", "int a[2][2], b[2][2] = {}; swap(a, b); return {a[0][0], 0};"),
    "an unset field": ("is not set", "struct Q { int a, b; Q() : a(1) {} };", "Q q; return {q.a, q.b};"),
    "no return": ("ends without `return`", "int f() { if (n > 1) return 1; }", "f(); return {0, 0};"),
    "a vector that moved": (GONE, "", f"{V} int& x = v[0]; v.push_back(1); return {{x, 0}};"),
    "a vector that moved a round ago": (
        GONE,
        "",
        f"{V} int& x = v[0]; for (int i = 0; i < n; i++) v.push_back(x); return {{0, 0}};",
    ),
    "a row that moved": (GONE, "", "vector<vector<int>> v(2, {1}); auto& r = v[0]; v.resize(9); return {r[0], 0};"),
    "a popped item": (GONE, "", f"{V} int& x = v.back(); v.pop_back(); return {{x, 0}};"),
    "an erased item": (GONE, "", f"{S} auto& p = *s.begin(); s.erase(s.begin()); return p;"),
    "growing while going through": (RESIZED, "", "vector<int> v{1}; for (int x : v) v.push_back(x); return {0, 0};"),
    "erasing while going through": (RESIZED, "", "set<int> s{1, 2}; for (int x : s) s.erase(x); return {0, 0};"),
    "a local that is gone": (GONE, "int& f() { int x = 1, &r = x; return r; }", "return {f(), 0};"),
    "a temporary that is gone": (GONE, "", "const int& r = min(n, 2); return {r, 0};"),
    "a capture that is gone": (GONE, "auto f(int x) { return [&] { return x; }; }", "return {f(n)(), 0};"),
    "an empty set": ("the end of a set", "set<int> s;", "return {*s.begin(), 0};"),
    "an empty stack": ("an empty container", "", "vector<int> v(n - 1); v.pop_back(); return {0, 0};"),
    "a null pointer": ("a null pointer", "int* p;", "return {*p, 0};"),
    "a negative length": ("negative or vast", "", "vector<int> v; v.resize(v.size() - 1); return {};"),
    "a move to itself": ("does not keep", "", f"{V} v = move(v); return {{v.size(), 0}};"),
    "a reverse iterator after an insertion": (
        RESIZED,
        "",
        "set<int> s{1}; auto r = s.rbegin(); s.insert(7); return {*r, 0};",
    ),
    "a pointer that is put aside": (
        GONE,
        "",
        "vector<vector<int>> g(n, {1}); vector<int*> p;"
        "for (int i = 0; i < n; i++) p.push_back(&g[i][0]), g[i] = vector<int>(1, 8); return {*p[0], 0};",
    ),
    "erasing from a deque": (
        GONE,
        "",
        "deque<int> d{1, 2, 3, 4}; int& r = d[0]; d.erase(d.begin() + 1); return {r, 0};",
    ),
    "a pointer along a deque": ("leaves its object", "", "deque<int> d{1}; d.push_front(2); return {(&d[0])[1], 0};"),
    "`memset` along a deque": (
        "leaves its object",
        "",
        "deque<int> d{1}; d.push_front(2); memset(&d[0], 0, 8); return {};",
    ),
    "zeroing that g++ drops": ("is not set", "struct I { int x; I() {} }; struct O { I i; };", "return {O().i.x, 0};"),
    "writing to a literal": ("a string literal", "", 'char* s = "ab"; s[0] = 1; return {};'),
    "the order of default arguments": (ORDER, "int x; struct D { D(int = ++x, int = ++x) {} };", "D d; return {};"),
    "unsequenced writes": (ORDER, "int x;", "return {x++ + x++, 0};"),
    "the order of arguments": (ORDER, "int x; int f() { return x++; }", "return make_pair(f(), 2 * x);"),
    "the order of a copy": (ORDER, "int f(int a, int b) { return a; }", "int x = 0; return {f(x, x++), 0};"),
}

EFFECT = "changes something else, if the library calls it"
REFUSED = {
    "`operator<<` by its name": ("by its name", "", "operator<<(cerr << n++, char(n++)); return {0, 0};"),
    "`operator<<` in brackets": ("by its name", "", "(std::operator<<)(cerr << n++, char(n++)); return {0, 0};"),
    "a format with `%%` inside a conversion": ("`printf`", "", 'printf("%l%%d", 1L); return {0, 0};'),
    "a format that pads text with zeros": ("`printf`", "", 'printf("%05s", "a"); return {0, 0};'),
    "an `optional` against `nullptr`": ("`operator==`", "", "optional<int*> o{nullptr}; return {o == nullptr, 0};"),
    "`remove` alone": ("`remove`", "", f"{V} remove(v.begin(), v.end(), 4); return {{v[0], 0}};"),
    "`remove` with one item erased": (
        "`remove`",
        "",
        f"{V} v.erase(remove(v.begin(), v.end(), 4)); return {{v[0], 0}};",
    ),
    "`remove` of its own item": (
        "reads the container",
        "",
        "vector<int> v{1, 2, 1}; erase(v, v[0]); return {v.size(), 0};",
    ),
    "`accumulate` in a narrow type": (
        "`accumulate`",
        "",
        "long long a[2] = {1LL << 40, 1}; return {accumulate(a, a + 2, 0), 0};",
    ),
    "`copy` onto itself": ("within one container", "int a[4];", "copy(a, a + 3, a + 1); return {a[3], 0};"),
    "a projection": (
        "ranges::",
        "",
        f"{CELLS} ranges::sort(v, {{}}, [](auto p) {{ return -p.first; }}); return v[0];",
    ),
    "arithmetic on a `double`": ("floating point", "", "double x = n; x /= 2; return {x > 1, 0};"),
    "a step of a `double`": ("floating point", "", "double x = 1e18; x++; return {x > 1e18, 0};"),
    "a `double` added to an integer": ("`+=`", "", "int k = n; k += 1e9; return {k, 0};"),
    "recursion": ("recursion", "int f(int k) { return k ? 1 + f(k - 1) : 0; }", "return {f(n), 0};"),
    "recursion that is not last": ("recursion", "void f(int k) { if (k) f(k - 1); m++; }", "f(n); return {m, 0};"),
    "recursion whose result is dropped": (
        "recursion",
        "int f(int k) { if (k) f(k - 1); return k; }",
        "return {f(n), 0};",
    ),
    "recursion through a conversion": (
        "recursion",
        "",
        "function<bool(int)> f = [&](int k) -> int { if (k) return f(k - 1); return 2; }; return {f(n), 0};",
    ),
    "`delete`": ("`delete`", "", "int* p = new int(3); delete p; return {0, 0};"),
    "`new` in a given place": ("`new`", "", "new (&n) int(3); return {n, 0};"),
    "`new` of an array with a name": ("`new`", "using A = int[3];", "return {*new A, 0};"),
    "`new` of an expression's type": ("`new`", "", "return {*new decltype(n), 0};"),
    "`new` of an array with items": ("`new`", "", "return {*new int[2]{4, 5}, 0};"),
    "many objects that use `new`": (
        "changes something else",
        "struct Q { int* p = new int(); };",
        "vector<Q> v(2); *v[0].p = 1; return {*v[1].p, 0};",
    ),
    "a deleter": ("the type", "struct D { void operator()(int*) { n++; } };", "unique_ptr<int, D> u; return {0, 0};"),
    "an `optional` of another type": ("making a", "", "optional<int> a = 0; optional<bool> b(a); return {*b, 0};"),
    "a format that does not fit": ("`printf`", "", 'printf("%s", n); return {0, 0};'),
    "a format that writes": ("`printf`", "", 'printf("%n", &n); return {n, 0};'),
    "a table with another equality": (
        "the type",
        "",
        "unordered_set<int, hash<char>, equal_to<char>> s{0, 256}; return {s.size(), 0};",
    ),
    "a choice of two kinds of pointer": (
        "pointers of two types",
        "",
        "int* p = &n; const int* const q = &m; const int* const& r = n ? p : q; p = &m; return {*r, 0};",
    ),
    "a move into references": (
        "moving into",
        "",
        "pair<int, int> p{n, 7}; int c; tie(p.second, c) = move(p); return {c, 0};",
    ),
    "a move that a constructor keeps": (
        "moving into",
        "struct Q { const int* p; Q(const int& r) : p(&r) {} };",
        "int a = 1; vector<Q> v; return {(v.emplace_back(move(a)), a = 2, *v[0].p), 0};",
    ),
    "a count that is an enumerator": (
        "this braced list",
        "enum A { K = 3 }; enum B { X, Y, Z, W };",
        "vector<vector<B>> v{{K, Y}}; return {v[0].size(), 0};",
    ),
    "a skipped declaration": ("using `x` here", "", "switch (n) { case 3: int x; x = 1; default: return {x, 0}; }"),
    "a constructor that copies one instance": (
        "the type",
        "template <class T> struct Q { int k = 1; Q() {} Q(const Q<int>&) : k(2) {} };",
        "Q<int> a; vector<Q<int>> v(1, a); return {v[0].k, 0};",
    ),
    "braces left out around what converts itself": (
        "O`",
        "struct A; struct O { int k; operator A(); }; struct A { O o; }; O::operator A() { return {{2}}; } struct S { A a; };",
        "O o{1}; S s{o}; return {s.a.o.k, 0};",
    ),
    "a list that may be one item": (
        "this braced list",
        "struct Q { Q() {} Q(const vector<Q>&) {} };",
        "vector<Q> a(3), b[1] = {{a}}; return {b[0].size(), 0};",
    ),
    "a conversion to a reference": (
        "A`",
        "struct A { int x = 1; operator int&() { return x; } };",
        "A a; static_cast<int&>(a) = 7; return {a.x, 0};",
    ),
    "a choice of the library's constant": (
        "`n ? a",
        "",
        "size_t a = 1; const size_t& r = n ? a : string::npos; a = 9; return {r, 0};",
    ),
    "a choice of a literal": ("`n ? a", "", 'char a[2] = "x"; auto& r = n ? a : "y"; a[0] = 9; return {+r[0], 0};'),
    "a function as another type": (
        "making a",
        "int same(int k) { return k; }",
        "return {((bool (*)(int))same)(256), 0};",
    ),
    "a returned variable that may be moved": (
        "returning a variable",
        "struct Q { int k; Q(int&) : k(1) {} }; Q f() { int x = 0; return (x); }",
        "return {f().k, 0};",
    ),
    "a wide local enumeration": ("over 63 bits", "", "enum { A = 1ull << 63, B = -1 }; return {A > 0, 0};"),
    "a template inside another": (
        "the type",
        "int gone; template <class T> struct A { template <class U> struct B { ~B() { gone++; } }; };",
        "{ A<int>::B<int> b; } return {gone, 0};",
    ),
    "an overflow inside a float": ("floating point", "", "long long k = 70000 * 70000 * 1.0; return {k > 0, 0};"),
    "a template's unchecked constant": (
        "`K`",
        "template <class T> struct Q { static inline const int K = 1 << 35; };",
        "return {Q<int>::K, 0};",
    ),
    "a limit through an object": ("through an object", "", "return {(n++, numeric_limits<char>()).max(), n};"),
    "named bits swapped": ("`swap`", "", "bitset<2> b; auto x = b[0], y = b[1]; swap(x, y); return {0, 0};"),
    "text for a truth value": ("making a `bool`", "", 'bool a[3] = {"xy"}; return {a[1], 0};'),
    "filling with references": (
        "`fill`",
        "tuple<int, int> p[2];",
        "fill(p, p + 2, tie(get<1>(p[0]), get<0>(p[0]))); return {0, 0};",
    ),
    "a cast to a reference by a name": ("this cast", "using R = int&;", "int x = n; R y = R(x); y++; return {x, 0};"),
    "a constant that is read too soon": (
        "using `K` here",
        "extern const int K; int early = K; int four() { return 4; } const int K = four();",
        "return {early, K};",
    ),
    "a conversion in a list": (
        "Q`",
        "struct Q { int a; operator pair<int, int>() const { return {a + 1, 0}; } };",
        "vector<pair<int, int>> v{Q{n}}; return v[0];",
    ),
    "a list assigned from itself": ("its own items", "", f"{V} v.assign(v.rbegin(), v.rend()); return {{v[0], 0}};"),
    "references inside a value": ("std::tuple<int &>", "", "pair p(tie(n), 1), q(tie(m), 1); swap(p, q); return {};"),
    "a bit inside a value": ("_Bit_reference", "", "vector<bool> v(2); auto p = make_pair(v[0], 1); return {};"),
    "a range where an item was meant": ("`insert`", "int a[2];", "set<int> s; s.insert(a, a + 2); return {0, 0};"),
    "constructors in the library's order": (
        EFFECT,
        "int made; struct Q { int k; Q() : k(++made) {} };",
        "tuple<Q, Q> t; return {get<0>(t).k, 0};",
    ),
    "a comparator that counts": (
        EFFECT,
        "int a[3], calls;",
        "min_element(a, a + 3, [](int x, int y) { return calls++, x < y; }); return {calls, 0};",
    ),
    "a predicate that counts": (EFFECT, "int a[3], k;", "any_of(a, a + 3, [](int x) { return k++ > x; }); return {};"),
    "floats": ("floating point", "", "return {n * 0.5, 0};"),
    "a cast to a reference": ("this cast", "", "long x = n; (int&)x = 1; return {x, 0};"),
    "a cast of a pointer": ("making a `char*`", "", "int x = n; return {*(char*)&x, 0};"),
    "a destructor": ("the type", "int x; struct G { ~G() { x++; } };", "{ G g; } return {x, 0};"),
    "a copy constructor": (
        "the type",
        "struct C { int x; C() {} C(const C&) { x = 1; } };",
        "C a, b = a; return {b.x, 0};",
    ),
    "a character for a string": ("`operator=`", "", "string s; s = 'a'; return {s.size(), 0};"),
    "a write to what is being made": (
        "while it is being made",
        "struct B { int k = 0; B(B* p) { p->k = 5; } };",
        "B b(&b); return {b.k, 0};",
    ),
    "a count in braces": ("this braced list", "enum C { W, B };", "vector<vector<C>> g{{3, B}}; return {g[0][0], 0};"),
    "a list of arrays that looks like one": (
        "this braced list",
        "",
        "vector<vector<array<int, 2>>> v{{{{1}, {2}}}}; return {v[0].size(), 0};",
    ),
    "a list of structs that looks like one": (
        "this braced list",
        "struct Q { int a, b; };",
        "vector<Q> v[1] = {{{{{1}}, {{2}}}}}; return {v[0].size(), 0};",
    ),
    "a constructor from a list": (
        "this braced list",
        "struct L { int k; L(int, int) : k(1) {} L(initializer_list<int>) : k(2) {} };",
        "vector<L> v{{1, 2}}; return {v[0].k, 0};",
    ),
    "an explicit instantiation": (
        "the type",
        "int c; template <int K> struct T { ~T() { c++; } }; template struct T<3>;",
        "{ T<3> t; } return {c, 0};",
    ),
    "constructors that append": (
        "changes something else",
        "vector<int> log; struct A { A() { log.push_back(1); } };",
        "for (int i = 0; i < n; i++) { A a[3]; } return {log.size(), 0};",
    ),
    "the next of no order": ("`next`", "", "unordered_set<int> s{1, 2}; return {*next(s.find(1)), 0};"),
    "casting `const` away": ("casting `const`", "const int t[2] = {1, 2};", "((int*)t)[0] = 5; return {t[0], 0};"),
    "a list that a function holds": (
        "`std::function",
        "",
        f"{V} function<int()> g = [v] {{ return v[0]; }}; return {{g(), 0}};",
    ),
    "a jump past a fixed static": ("a jump past", "", "if (n) goto e; static vector<int> v{1}; e: return {v[0], 0};"),
    "a case past a fixed static": ("a jump past", "", "switch (n) { static deque<int> d; default: d.push_back(1); }"),
    "a jump past a static": ("a jump past", "", "if (n > 2) goto e; static int k = m; e: return {k, 0};"),
    "a comparator that writes": (
        "changes something",
        "",
        f"{CELLS} sort(v.begin(), v.end(), [](auto& a, auto& b) {{ return a.second++, a.first < b.first; }}); return v[0];",
    ),
    "a union": ("the type", "union U { int a; char b; };", "U u; u.a = n; return {u.b, 0};"),
    "a bit field": ("the type", "struct B { int a : 2; };", "B b; b.a = n; return {+b.a, 0};"),
    "a constructor that counts": (
        "changes something else",
        "int x; struct I { int k = x++; };",
        "vector<I> v(n); return {x, 0};",
    ),
    "a hidden statement": ("this statement", "", "for (n++; int x : {1}) m += x; return {n, m};"),
    "a `case` inside a block": ("a `case` inside", "", "switch (n) { { case 3: m = 0; } } return {m, 0};"),
    "a `goto` back": ("`goto`", "", "up: if (n-- > 1) goto up; return {n, 0};"),
    "no strict order": (
        "does not plainly order",
        "",
        f"{CELLS} sort(v.begin(), v.end(), [](auto a, auto b) {{ return a.first <= b.first; }}); return v[0];",
    ),
    "an order that changes": (
        "whose order may change",
        "bool down; struct O { bool operator()(int a, int b) const { return down ? a > b : a < b; } };",
        "set<int, O> s{1, 2}; down = true; return {s.count(1), 0};",
    ),
    "an operator that the library finds": (
        "on a part",
        P,
        "pair<P, int> a[2]; sort(a, a + 2); return {a[0].second, 0};",
    ),
    "a `swap` that the library finds": (
        "may call `swap`",
        "struct W { int x; }; void swap(W& a, W& b) { a.x = 0; }",
        "W a[2] = {1, 2}; reverse(a, a + 2); return {a[0].x, 0};",
    ),
}
