import json
import os
import re
import shutil
import subprocess
import sys
from bisect import bisect_left
from pathlib import Path

import pytest

import verify
from game.claims import Claim, Verdict
from game.errors import InputError
from game.tiling.subtasks import SUBTASKS
from proofs.checker import folder
from proofs.checker.evidence import Kind, Method
from proofs.checker.manifest import Entry
from proofs.encode import smtlib
from proofs.encode.cnf import blast
from proofs.inference.hints import from_hints
from proofs.obligations.invariant import dump_invariant
from semantics.front_ends import translate
from semantics.machine.machine_text import dump_machine
from semantics.source import Source, read_source
from tests.support import EXAMPLES, ROOT, ROWS, command, command_json, edited, obligations_of, run_here
from tests.support.forgery import SOURCE, forge
from tests.support.losers import LOSERS
from verify.cli.files import write_certificate

LOSER = LOSERS["top and bottom only"]
UNTRANSLATABLE = edited("def init(", "HALF = 0.5\ndef init(")
LOOPS = read_source(str(EXAMPLES / "everyday/intervals_class.py"))
RECIPES = {
    "graph": (ROWS, "--n 2 --m 2 --engine exhaustive --engine minimax"),
    "unrolled": (ROWS, "--n 1 --m 3 --engine sat"),
    "sat": (ROWS, "--up-to 3 --engine sat"),
    "smt": (ROWS, "--all-sizes"),
    "loops": (LOOPS, "--all-sizes"),
    "loops by SAT": (LOOPS, "--up-to 3 --engine sat"),
    "game": (LOSER, "--n 2 --m 2"),
    "run graph": (UNTRANSLATABLE, "--up-to 2 --subtask 4"),
    "run game": (Source("", LOSER.data + b"HALF = 0.5\n"), "--n 2 --m 2"),
}


@pytest.fixture(scope="module")
def originals(tmp_path_factory):
    root = tmp_path_factory.mktemp("certificates")
    for name, (source, words) in RECIPES.items():
        (root / f"{name}.py").write_bytes(source.data)
        run_here(*words.split(), "--strategy", root / f"{name}.py", "--out", root / name)
    return root


@pytest.fixture
def copy(originals, tmp_path):
    return lambda name: Path(shutil.copytree(originals / name, tmp_path / name))


def read_all(path):
    return {each.relative_to(path): each.read_bytes() for each in path.rglob("*") if each.is_file()}


@pytest.mark.parametrize("name", ["graph", "unrolled", "sat", "smt"])
def test_a_proof_checks_and_says_how(originals, name):
    code, text = run_here("check", originals / name, "--strategy", originals / "smt.py")
    assert code == 0
    assert ("solved again" if name == "smt" else "standard library alone") in text
    assert run_here("check", originals / name, "--expect", "refuted")[0] == 1


@pytest.mark.parametrize("name", ["loops", "loops by SAT"])
@pytest.mark.slow
def test_an_inferred_proof_checks_without_inference_and_has_the_same_bytes_again(originals, tmp_path, name):
    code = "import sys\nsys.modules['proofs.inference.inferring'] = None\n"
    code += "from verify.cli.main import run\nsys.exit(run(sys.argv[1:]))"
    assert subprocess.run([sys.executable, "-c", code, "check", originals / name], cwd=ROOT).returncode == 0
    words = *RECIPES[name][1].split(), "--strategy", originals / f"{name}.py", "--out", tmp_path / "again"
    assert command(*words, env=os.environ | {"PYTHONHASHSEED": "7"}).returncode == 0
    assert read_all(tmp_path / "again") == read_all(originals / name)


def test_a_refutation_passes_only_when_expected(originals):
    assert run_here("check", originals / "game")[0] == 1
    assert run_here("check", originals / "game", "--expect", "refuted")[0] == 0


@pytest.mark.parametrize(("name", "expect"), [("run graph", "proved"), ("run game", "refuted")])
def test_a_source_that_cannot_be_translated_must_be_supplied(originals, name, expect):
    words = "check", originals / name, "--expect", expect
    assert run_here(*words)[0] == 3
    assert run_here(*words, "--strategy", originals / f"{name}.py")[0] == 0
    assert run_here(*words, "--strategy", originals / "smt.py")[0] == 1


@pytest.mark.parametrize(
    ("name", "other", "expect"), [("run graph", "run game", "proved"), ("run game", "run graph", "refuted")]
)
def test_evidence_for_another_program_fails_when_that_is_run(originals, copy, name, other, expect):
    forge(path := copy(name), {SOURCE: RECIPES[other][0].data})
    assert run_here("check", path, "--expect", expect, "--strategy", originals / f"{other}.py")[0] == 1


def without_last_lines(data):
    return b"".join(data.splitlines(keepends=True)[:-2])


def honest_formulas(kind):
    """The right formulas for a losing strategy, which only solving them can expose."""
    if kind == "smt":
        earlier = dict.fromkeys(f"smt/{each.name}.smt2" for each in obligations_of(ROWS, Claim()))
        scripts = {f"smt/{each.name}.smt2": smtlib.script(each).encode() for each in obligations_of(LOSER, Claim())}
        return earlier | scripts
    obligations = obligations_of(LOSER, Claim(up_to=3), 3)
    return {f"sat/{each.name}.cnf": blast(each.violation).dimacs() for each in obligations}


def invariant(text):
    return {"smt/invariant.txt": f"at due:\n  clause = {text}\n".encode()}


def before_clauses(text):
    return {"smt/invariant.txt": lambda data: data.replace(b"at due:\n", f"at due:\n  clause = {text}\n".encode())}


def other_strategy(source, *kinds):
    translation = translate(source)
    claims = {"sat": (Claim(up_to=3), 3), "smt": (Claim(), None)}
    invariants = {
        f"{kind}/invariant.txt": dump_invariant(from_hints(translation.machine, translation.hints, *claims[kind]))
        for kind in kinds
    }
    return {SOURCE: source.data, "machine.txt": dump_machine(translation.machine), **invariants}


TRIVIAL = {"sat/move-free.0000.cnf": b"p cnf 1 2\n1 0\n-1 0\n", "sat/move-free.0000.lrat": b"3 0 1 2 0\n"}
FALSE_LEMMA = b"after block 1:\n  bounds = 0" + b", 0" * 11 + b"\n  holds = False\n"
FORGERIES = {
    "trivial CNF": ("sat", TRIVIAL, {}, "move-free.0000.cnf is not what follows"),
    "trivial script": ("smt", {"smt/move-free.0000.smt2": b"(assert false)(check-sat)"}, {}, "is not what follows"),
    "cut proof": ("sat", {"sat/invariant-kept.0000.lrat": without_last_lines}, {}, "never derives the empty clause"),
    "bare empty clause": ("unrolled", {"sat/blocks.2-2.lrat": b"99999 0 0\n"}, {}, "no conflict"),
    "false lemma": ("unrolled", {"sat/lemmas.txt": FALSE_LEMMA}, {}, "is not what follows"),
    "missing stretch": ("unrolled", {"sat/blocks.3-3.cnf": None, "sat/blocks.3-3.lrat": None}, {}, "is missing"),
    "missing CNF": (
        "sat",
        {"sat/move-free.0000.cnf": None, "sat/move-free.0000.lrat": None},
        {},
        "move-free.0000.cnf is missing",
    ),
    "missing script": ("smt", {"smt/first-touch-white.0000.smt2": None}, {}, "is missing"),
    "wider bound": ("sat", {}, {"subject": Claim(up_to=4)}, "is not what follows"),
    "all sizes by SAT": ("sat", {}, {"subject": Claim()}, "cannot hold every N and M"),
    "all sizes in words": ("smt", {}, {"entries": (Entry("smt", Kind.SMT, Method(False, 1)),)}, "cannot hold every"),
    "boastful invariant": (
        "smt",
        {"smt/invariant.txt": lambda data: data + b"for ever:\n"},
        {},
        "no part of the proof",
    ),
    "invariant with an odd name": ("smt", invariant(r"x['\ud800'] == 0"), {}, "outside the notation"),
    "wider board": ("unrolled", {}, {"subject": Claim(board=(2, 3))}, "is not what follows"),
    "one board for a range": ("unrolled", {}, {"subject": Claim(up_to=3)}, "one board only"),
    "huge board": ("unrolled", {}, {"subject": Claim(board=(10**9, 10**9))}, "at most 64 slots"),
    "graph for a range": ("graph", {}, {"subject": Claim(up_to=2)}, "1x1.graph' is missing"),
    "graph for all sizes": ("graph", {}, {"subject": Claim()}, "is missing"),
    "wider subtask": ("run graph", {}, {"subject": Claim(up_to=2)}, "has no edge"),
    "narrower words": ("sat", {}, {"entries": (Entry("sat", Kind.SAT, Method(False, 2)),)}, "is not what follows"),
    "other strategy, CNF": ("sat", other_strategy(LOSER, "sat"), {}, "is not what follows"),
    "other strategy, graph": ("graph", other_strategy(LOSER), {}, "does not make the move"),
    "other strategy, game": ("game", other_strategy(ROWS), {}, "does not play this game"),
    "other strategy and its CNF": (
        "sat",
        {**other_strategy(LOSER, "sat"), **honest_formulas("sat")},
        {},
        "proves nothing",
    ),
    "other strategy and its scripts": (
        "smt",
        {**other_strategy(LOSER, "smt"), **honest_formulas("smt")},
        {},
        "is satisfiable",
    ),
    "source outside the subset": ("smt", {SOURCE: UNTRANSLATABLE.data}, {}, "machine.txt is not what follows"),
    "other source for the machine": ("smt", {SOURCE: LOSER.data}, {}, "machine.txt is not what follows"),
    "other machine for the source": (
        "smt",
        {**other_strategy(LOSER), SOURCE: ROWS.data},
        {},
        "machine.txt is not what follows",
    ),
    "no machine": ("smt", {"machine.txt": None}, {}, "holds no machine"),
    "garbled machine": ("smt", {"machine.txt": b"import os"}, {}, "machine.txt is not what follows"),
    "no invariant": ("smt", {"smt/invariant.txt": None}, {}, "invariant.txt is missing"),
    "other invariant": ("smt", invariant("False"), {}, "is not what follows"),
    "invariant that sees the block": ("smt", invariant("TL == 0"), {}, "'TL', which has no value"),
    "invariant that sees a later loop": ("loops", before_clauses("loop29.self.top >= 0"), {}, "which has no value"),
    "invariant that sees the spare slot": ("loops", before_clauses("spare.row >= 0"), {}, "which has no value"),
    "no ranking": (
        "loops",
        {"smt/invariant.txt": lambda data: re.sub(rb"  ranking.*\n", b"", data)},
        {},
        "is not what",
    ),
    "fact that is not known there": (
        "loops",
        {"smt/invariant.txt": lambda data: data + b"for invariant-at-start:\n  due.1 = 0, 0\n"},
        {},
        "cannot assume 'due.1'",
    ),
    "graph for a machine with loops": (
        "graph",
        {SOURCE: LOOPS.data, "machine.txt": dump_machine(translate(LOOPS).machine)},
        {},
        "only have a proof by induction",
    ),
    "boastful argument": ("smt", {"argument.md": b"It is obvious."}, {}, "argument.md is not what follows"),
    "no source": ("smt", {SOURCE: None}, {"language": None}, "is about a source"),
    "pruned graph": ("graph", {"graph/2x2.graph": without_last_lines}, {}, "has no edge"),
    "losing graph": (
        "run graph",
        {"graph/1x1.graph": lambda data: data.replace(b"0000 0 0", b"0000 0 2")},
        {},
        "loses",
    ),
    "no evidence": (
        "graph",
        {"graph/2x2.graph": None},
        {"entries": (Entry("minimax", None, Method()),)},
        "no evidence",
    ),
    "game as a proof": ("game", {}, {"verdict": Verdict.PROVED}, "cannot show"),
    "proof as a refutation": ("smt", {}, {"verdict": Verdict.REFUTED}, "cannot show"),
    "game of another board": ("game", {}, {"subject": Claim(board=(3, 3))}, "not one of the claim's"),
    "game of another subtask": ("game", {}, {"subject": Claim(SUBTASKS[2], (2, 2))}, "not one of the claim's"),
    "game that goes on": ("game", {"game/moves.txt": b"1 1\n0 0\n"}, {}, "go on after the loss"),
    "game cut short": ("game", {"game/moves.txt": b""}, {}, "does not play this game"),
    "boastful page": ("smt", {"README.md": b"Everything is proved."}, {}, "README.md is not what follows"),
    "SMT called Coq": ("smt", {}, {"entries": (Entry("coq", Kind.SMT, Method()),)}, "no engine `coq` leaves smt"),
    "engine that is not ours": (
        "smt",
        {},
        {"entries": (Entry("smt", Kind.SMT, Method()), Entry("Isabelle", None, Method()))},
        "no engine `Isabelle`",
    ),
    "evidence twice": ("smt", {}, {"entries": (Entry("smt", Kind.SMT, Method()),) * 2}, "listed twice"),
    "boastful version": ("smt", {}, {"tools": {"charos-verify": "2-checked-in-Coq"}}, "not the number of a release"),
    "stowaway": ("smt", {"notes.txt": b""}, {}, "no part of the evidence"),
}


@pytest.mark.parametrize("name", FORGERIES)
def test_a_forgery_with_good_hashes_is_rejected(copy, name):
    original, files, fields, reason = FORGERIES[name]
    forge(path := copy(original), files, **fields)
    expect = fields.get("verdict", "refuted" if original == "game" else "proved")
    code, text = run_here("check", path, "--expect", expect)
    assert (code, reason in text) == (1, True), text


def in_manifest(old, new):
    return lambda path: (path / "manifest.json").write_text((path / "manifest.json").read_text().replace(old, new))


def link_outside(path):
    (path / SOURCE).unlink()
    (path / SOURCE).symlink_to(ROOT / "strategy/charos.py")


DAMAGE = {
    "changed file": (lambda path: (path / SOURCE).write_text("x"), 1, "does not have the hash"),
    "lost file": (lambda path: (path / SOURCE).unlink(), 1, "is missing"),
    "extra file": (lambda path: (path / "verify.py").touch(), 1, "not listed"),
    "no manifest": (lambda path: (path / "manifest.json").unlink(), 1, "no manifest.json"),
    "no folder": (shutil.rmtree, 2, "not a folder"),
    "link": (link_outside, 1, "not a regular file"),
    "pipe": (lambda path: os.mkfifo(path / "smt/pipe"), 1, "not a regular file"),
    "too big": (lambda path: os.truncate(path / SOURCE, 1 << 30), 1, "at most 128 MB"),
    "path outside": (in_manifest('"files": {', '"files": {\n    "../x": "00",'), 1, "is missing"),
    "not JSON": (in_manifest("{", "["), 1, "malformed"),
    "wrong type": (in_manifest('"up_to": null', '"up_to": true'), 1, "malformed"),
    "repeated key": (in_manifest('"format"', '"verdict": "refuted", "format"'), 1, "canonical"),
    "statement": (in_manifest("N, M >= 1", "N, M >= 0"), 1, "contradicts itself"),
    "line endings": (in_manifest("\n", "\r\n"), 1, "line endings"),
    "later format": (in_manifest('"format": 3', '"format": 4'), 3, "format 4"),
}


@pytest.mark.parametrize("name", DAMAGE)
def test_a_broken_certificate_is_rejected_and_not_cited(copy, name):
    damage, expected, reason = DAMAGE[name]
    damage(path := copy("smt"))
    for word in "check", "cite":
        code, text = run_here(word, path)
        assert (code, reason in text, "@misc" in text) == (expected, True, False), text


def test_a_citation_names_only_the_release_that_checked_it(copy):
    forge(path := copy("smt"), tools={"charos-verify": "99.0.0", "coq": "9.9-approved"})
    code, text = run_here("cite", path)
    assert (code, "99.0.0" in text, "approved" in text, verify.__version__ in text) == (0, False, False, True)


def test_a_source_that_this_python_cannot_read_is_no_forgery(copy):
    forge(path := copy("smt"), {SOURCE: b"def ("})
    code, text = run_here("check", path)
    assert (code, "though a later one may" in text, "line 1" in text) == (3, True, True), text


def test_nor_is_one_that_may_need_a_later_library(originals, copy, save):
    forge(path := copy("run graph"), {SOURCE: (source := b"from math import later\n" + UNTRANSLATABLE.data)})
    assert run_here("check", path, "--strategy", save(source))[0] == 1
    forge(path, tools=folder.read(path)[0].tools | {"python": "3.99"})
    code, text = run_here("check", path, "--strategy", save(source))
    assert (code, "later Python" in text) == (3, True), text


def test_a_file_that_loses_in_another_way_each_time_stays_refuted(save, tmp_path):
    path = save(edited("class Row", "import os\nclass Row", "    return move", "    return 2 * os.getpid(), 0"))
    assert run_here("--n", 1, "--m", 1, "--strategy", path, "--out", tmp_path / "lost")[0] == 1
    assert run_here("check", tmp_path / "lost", "--strategy", path, "--expect", "refuted")[0] == 0


def test_the_limits_of_a_run_refute_no_claim_that_is_proved(copy, save):
    hungry = edited(
        "    last_column = M - 1", "    last_column = M - 1\n    room = [0] * (M * (1 << 19) * (M == 1000))"
    )
    game = {SOURCE: hungry.data, "game/input.txt": b"1 1000\n" + b"0000\n" * 1000, "game/moves.txt": b""}
    forge(path := copy("run game"), game, subject=Claim())
    code, text = run_here("check", path, "--strategy", save(hungry), "--expect", "refuted")
    assert (code, "by its memory" in text, "proved right" in text) == (3, True, True), text


@pytest.mark.thorough
def test_the_depth_of_our_own_stack_decides_nothing(save, tmp_path):
    def chain(length):
        branches = "".join(f"    elif x == {k}:\n        return {k}\n" for k in range(1, length))
        same = f"def same(x):\n    if x == 0:\n        return 0\n{branches}    return x\ndef init("
        return edited("def init(", same, "    return move", "    return same(move[0]), move[1]")

    longest = bisect_left(range(400), True, key=lambda length: not translate(chain(length)).machine) - 1
    assert run_here("--n", 1, "--m", 1, "--strategy", save(chain(longest)), "--out", tmp_path / "proof")[0] == 0
    assert run_here("check", tmp_path / "proof")[0] == 0
    forge(tmp_path / "proof", {SOURCE: chain(3 * longest).data})
    code, text = run_here("check", tmp_path / "proof")
    assert (code, "nested too deeply" in text) == (3, True), text


def test_code_in_a_certificate_is_never_run(copy, tmp_path):
    mark = tmp_path / "ran"
    code = f"open({str(mark)!r}, 'w')\n".encode()
    forge(path := copy("graph"), {SOURCE: ROWS.data + code, "machine.txt": None})
    assert run_here("check", path)[0] == 3
    forge(path := copy("smt"), {"smt/invariant.txt": b"invariant = " + code})
    assert run_here("check", path)[0] == 1
    assert not mark.exists()


@pytest.mark.parametrize(("name", "code"), [("graph", 0), ("sat", 0), ("game", 0), ("smt", 3)])
def test_only_smt_evidence_needs_more_than_the_standard_library(originals, name, code):
    words = ["check", originals / name, "--expect", "refuted" if name == "game" else "proved"]
    assert subprocess.run([sys.executable, "-S", "-m", "verify", *words], cwd=ROOT).returncode == code


def test_a_refutation_by_an_astronomical_move_checks(tmp_path, save):
    source = edited("    return move", "    return (top.right + 10**300) ** 20, 0")
    assert run_here("--n", 1, "--m", 2, "--strategy", save(source), "--out", tmp_path / "out")[0] == 1
    assert run_here("check", tmp_path / "out", "--expect", "refuted")[0] == 0


def test_the_same_command_gives_the_same_bytes(tmp_path, save):
    for name in "first", "second":
        words = "--n", 1, "--m", 3, "--strategy", save(ROWS, f"{name}.py"), "--out", tmp_path / name
        _, report = command_json(*words)
    assert read_all(tmp_path / "first") == read_all(tmp_path / "second")
    digest = report["certificate"]["digest"]
    assert digest == folder.sha256((tmp_path / "first/manifest.json").read_bytes())
    assert [run_here("check", tmp_path / "first", "--digest", each)[0] for each in (digest, "0" * 64)] == [0, 1]


def test_only_our_own_certificates_are_replaced(copy, tmp_path):
    path = copy("smt")
    assert run_here("--n", 1, "--m", 1, "--out", path)[0] == 0
    assert json.loads((path / "manifest.json").read_text())["claim"]["board"] == [1, 1]
    (path / "notes.txt").write_text("mine")
    before = read_all(tmp_path)
    for place in path, path / "notes.txt", tmp_path:
        assert run_here("--n", 1, "--m", 2, "--out", place)[0] == 2
    assert read_all(tmp_path) == before


def test_a_failed_write_leaves_the_old_certificate(copy, tmp_path):
    path = copy("smt")
    before = read_all(tmp_path)
    with pytest.raises(InputError):
        write_certificate(path, {"a": b"", "a/b": b""})
    assert read_all(tmp_path) == before


@pytest.mark.parametrize(
    "words", ["--n 2 --m 2 --engine minimax", "--n 9 --m 9 --engine exhaustive", "--all-sizes --engine sat"]
)
def test_no_evidence_no_certificate(tmp_path, words):
    code, text = run_here(*words.split(), "--out", tmp_path / "out")
    assert (code, "No certificate was written" in text, list(tmp_path.iterdir())) == (3, True, [])


def test_nor_does_the_python_call_pass_without_one(tmp_path):
    with pytest.raises(verify.UsageError, match="no certificate could be written"):
        verify.prove(n=1, m=2, engines=["minimax"], out=tmp_path / "out")


def test_the_page_and_the_check_say_what_is_trusted(originals):
    page, text = (originals / "sat/README.md").read_text(), run_here("check", originals / "sat")[1]
    assert "](argument.md)" in page and "`loop-ends`" in (originals / "sat/argument.md").read_text()
    assert all(words in each for words in ("The translator", "LRAT checker; no solver") for each in (page, text))
    assert "The translator, which reads" not in (originals / "run graph/README.md").read_text()
