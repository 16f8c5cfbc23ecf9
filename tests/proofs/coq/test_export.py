"""What holds of Coq certificates before Coq is asked. None of this needs it."""

import json
import os
import re
import shutil
from pathlib import Path

import pytest

from game.advice import NextStep
from game.claims import Claim
from game.errors import Undecided
from game.progress import silent
from game.tiling.subtasks import of_blocks
from proofs.checker.evidence import Kind, Method
from proofs.checker.folder import read
from proofs.checker.manifest import CODE, Entry
from proofs.checker.origin import code_hash
from proofs.coq.notation import ANY, MACHINE, Printer
from proofs.coq.project import CLOSED, hand_written
from proofs.coq.statement import Names, main_text
from semantics.machine.terms import boolean, equal, integer, ite
from tests.support import ROOT, ROWS, blocks, command, machine_of, python, run_here, task
from tests.support.forgery import SOURCE, forge
from verify.engines.coq import _has_a_vast_box
from verify.engines.table import COQ

STORED = ROOT / "proofs/certificates"
HOLLOW = b"Theorem never_loses : True.\nProof. exact I. Qed.\nPrint Assumptions never_loses.\n"


REJECTION = r"""printf 'File "./Main.v", line 1:\nError: no\n' >&2; exit 1"""


class FakeCoq:
    """A `rocq` on the PATH that keeps a copy of each project, and runs a script in place of its build."""

    def __init__(self, folder):
        self.folder = folder
        self.answer(f"echo {CLOSED}")

    def answer(self, script, version="8"):
        (self.folder / "build").write_text(script)
        (self.folder / "rocq").write_text(f"""#!/bin/sh
        [ $1 = makefile ] || exec echo {version} 5.4.1
        cp *.v _CoqProject "$(mktemp -d '{self.folder}/project.XXXXXX')"
        printf 'all:\\n\\tsh "{self.folder}/build"' > Makefile""")
        (self.folder / "rocq").chmod(0o755)

    def take_projects(self):
        """The files of each that it was given since the last time."""
        projects = []
        for folder in list(self.folder.glob("project.*")):
            projects.append({file.name: file.read_bytes() for file in folder.iterdir()})
            shutil.rmtree(folder)
        return projects


@pytest.fixture
def coq(monkeypatch, tmp_path_factory):
    folder = tmp_path_factory.mktemp("coq")
    monkeypatch.setenv("PATH", str(folder), prepend=os.pathsep)
    return FakeCoq(folder)


@pytest.fixture
def copy(tmp_path, coq):
    """A stored certificate, as this very code would have written it."""

    def rewritten(name="coq-all-sizes"):
        path = Path(shutil.copytree(STORED / name, tmp_path / name))
        assert run_here("check", path)[0] == 0
        files = {f"coq/{file}": data for project in coq.take_projects() for file, data in project.items()}
        forge(path, files, tools=read(path)[0].tools | {CODE: code_hash()})
        return path

    return rewritten


def replacing(old, new):
    def change(data):
        assert old.encode() in data
        return data.replace(old.encode(), new.encode())

    return change


def in_working(change):
    def changed(data):
        change(working := json.loads(data))
        return json.dumps(working).encode()

    return {"coq/working.json": changed}


def test_the_statement_is_short_and_knows_nothing_of_the_proof():
    text = hand_written("Rules")
    assert len(text.splitlines()) <= 100
    assert not re.search("free|invariant|expos|From Charos", text)


def test_the_theorem_names_the_blocks():
    text = main_text(Claim(of_blocks(blocks("1000 0011"))))
    assert "is_game (OfBlocks [Block White White Black Black; Block Black White White White]) N M blocks" in text


@pytest.mark.parametrize("name", ["coq-all-sizes", "coq-exposure-theorem", "coq-path-all-sizes"])
def test_coq_text_of_another_release_never_reaches_coq(coq, copy, name):
    forge(path := copy(name), {"coq/Main.v": HOLLOW}, tools={"charos-verify": "1.0.9"})
    code, text = run_here("check", path)
    assert (code, "neither compared nor built" in text) == (0, True)
    assert [each["Main.v"] == HOLLOW for each in coq.take_projects()] == [False]


@pytest.mark.parametrize(("version", "code"), [("8.16.1", 1), ("9.9", 3)])
def test_only_the_coq_that_accepted_it_can_call_it_forged(coq, copy, version, code):
    forge(path := copy("coq-exposure-theorem"), tools=read(path)[0].tools | {"coq": "8.16.1"})
    coq.answer(REJECTION, version)
    assert run_here("check", path)[0] == code


@pytest.mark.parametrize(
    ("name", "file", "change"),
    [
        ("coq-all-sizes", "Main.v", HOLLOW),
        ("coq-all-sizes", "Main.v", replacing("  is_game", "  N = 0 -> is_game")),
        ("coq-all-sizes", "Lemmas.v", lambda data: data + b"Axiom anything : False.\n"),
        ("coq-all-sizes", "Rules.v", replacing("g y x = Some Black /\\", "False /\\")),
        ("coq-all-sizes", "Machine.v", replacing("then fail else", "then answer s else")),
        ("coq-all-sizes", "Strategy.v", replacing("N - 1", "N - 2")),
        ("coq-all-sizes", "_CoqProject", lambda data: b"-arg -type-in-type\n" + data),
        ("coq-exposure-theorem", "Main.v", HOLLOW),
        ("coq-path-all-sizes", "PathRules.v", lambda data: data + b"Axiom anything : False.\n"),
    ],
)
def test_changed_coq_text_is_invalid_and_never_reaches_coq(coq, copy, name, file, change):
    forge(path := copy(name), {f"coq/{file}": change})
    code, text = run_here("check", path)
    assert (code, coq.take_projects()) == (1, []) and f"coq/{file} is not what follows" in text


def test_a_file_of_its_own_is_invalid(copy):
    forge(path := copy(), {"coq/Makefile.local": b"all:\n"})
    assert run_here("check", path) == (1, "Invalid: 'coq/Makefile.local' is no part of the evidence\n")


def test_the_theorem_is_of_the_source_that_is_stored(copy):
    forge(path := copy("coq-path-all-sizes"), {SOURCE: replacing("distance = 2", "distance = 1")})
    assert "coq/Helpers.v is not what follows" in run_here("check", path)[1]


@pytest.mark.slow
@pytest.mark.parametrize(
    "files",
    [
        in_working(lambda parts: parts["lemmas"].append([[True, "0]. Axiom a : False"]])),
        in_working(lambda parts: parts["lemmas"].append([[True, ["+ 1). Axiom a : False. (", 1, 2]]])),
        in_working(lambda parts: parts["refutations"][0][0].append(["By", "1 []]. Axiom a : False"])),
        in_working(lambda parts: parts["refutations"][0][0].append(["Axiom", 1, 2])),
        in_working(lambda parts: parts["refutations"][0][1].append(["1]]. Axiom a : False"])),
        in_working(lambda parts: parts["refutations"].pop()),
        in_working(lambda parts: parts["games"][0][2].append([0, 0, 0, "0. Axiom a : False"])),
        in_working(lambda parts: parts["games"][0][3].append([0, 0.5])),
        {"coq/working.json": b"[" * 100_000},
        {"coq/working.json": b"\xff"},
        {"coq/invariant.txt": replacing("state.top.index", "state.top.Axiom")},
        {"coq/invariant.txt": replacing("  due.1 =", "  Axiom a.1 =")},
    ],
)
def test_stored_data_can_only_be_numbers_and_the_machines_names(coq, copy, files):
    forge(path := copy(), files)
    code, text = run_here("check", path)
    assert (code, coq.take_projects()) == (1, []) and "no Coq files follow from the stored data" in text


def test_the_games_are_compared_with_your_copy(copy):
    def another_move(parts):
        parts["games"][0][3][0] = [8, 8]

    forge(
        path := copy(),
        in_working(another_move) | {"coq/Games.v": lambda text: re.sub(rb"\[\(\d,\d\)", b"[(8,8)", text, count=1)},
    )
    assert "your copy plays 2 of their 3" in run_here("check", path, "--strategy", ROOT / "strategy/charos.py")[1]


def test_what_a_build_leaves_behind_is_ignored_unless_make_would_obey_it(copy):
    path = copy()
    for name in "Makefile", "Makefile.conf", ".Makefile.d", ".lia.cache", "Main.vo", "Main.glob", ".Main.aux":
        (path / "coq" / name).write_text("Main.vo Main.glob: Main.v Rules.vo\n")
    assert run_here("check", path)[0] == 0
    for line in "$(info hello)", "include a.b: c", "Main.vo: ; true", "Main.vo:\n\ttrue":
        (path / "coq/.Makefile.d").write_text(line)
        assert run_here("check", path) == (1, "Invalid: 'coq/.Makefile.d' is not listed in the manifest\n")


@pytest.mark.parametrize(
    "words",
    [
        "--all-sizes --engine coq",
        "--n 1 --m 2 --engine coq --engine exhaustive",
        "theorem --engine coq",
        "path prove --all-sizes --engine coq",
        "check proofs/certificates/coq-all-sizes",
    ],
)
def test_without_coq_it_says_how_to_get_it(words, tmp_path):
    done = command(*words.split(), env=os.environ | {"PATH": str(tmp_path)})
    assert done.returncode == 3 and "apt install coq" in done.stdout + done.stderr


def test_names_that_look_alike_stay_apart():
    source = python(
        """
        def init(N, M):
            global a_b, a, \u00e9, \u00e8, _
            a_b, a, \u00e9, \u00e8, _ = 0, Pair(), 0, 0, 0

        class Pair:
            def __init__(self):
                self.b = 0

        def receive_block(TL, TR, BL, BR):
            global a_b, \u00e9, \u00e8, _
            a_b, a.b, \u00e9, \u00e8, _ = a_b + 1, a.b + 2, \u00e9 + 3, \u00e8 + 4, _ + 5
            return a_b + a.b, \u00e9 + \u00e8 + _
        """
    )
    words = list(Names(machine_of(source)).identifiers.values())
    assert len(set(words)) == 5 and all(re.fullmatch(r"(state|named)_[\w']*", word, re.ASCII) for word in words)


def test_brackets_keep_the_meaning():
    a, b, c, p, q = *map(integer, "abc"), *map(boolean, "pq")
    expected = {
        a - (b - c): "a - (b - c)",
        a * (b + -1) // 2: "(a * (b + (-1))) / 2",
        ~(p & q) & (p | ~equal(a, b)): "~ (p /\\ q) /\\ (p \\/ a <> b)",
        ite(p, a, b) + c < a: "(If p then a else b) + c < a",
    }
    assert {term: Printer(MACHINE, str, [term]).within(ANY, term) for term in expected} == expected


def test_no_game_is_played_over_a_vast_box():
    text = (ROOT / "examples/everyday/scan_rows.py").read_text()
    vast = "def init(N, M):\n    global n\n    n = N\ndef receive_block(*tiles):\n"
    vast += "    return next(i for i in range(10**9) if i >= n), 0\n"
    assert [_has_a_vast_box(machine_of(python(each))) for each in (text, vast)] == [False, True]


@pytest.mark.parametrize(("has_library", "words"), [(True, "Verdict: proved"), (False, "libcoq-stdlib")])
def test_rocq_needs_none_of_the_old_commands(tmp_path, save, has_library, words):
    said = f"echo {CLOSED}" if has_library else "echo Cannot find a physical path bound to logical path X. >&2; exit 1"
    script = f"#!/bin/sh\ncase $1 in makefile) printf 'all:\\n\\t{said}' > Makefile;; *) echo 9.2 5.4.1;; esac"
    os.chmod(save(script, "rocq"), 0o755)
    for program in "make", "sh", "rm", "echo":
        (tmp_path / program).symlink_to(shutil.which(program))
    assert words in command("theorem", "--engine", "coq", env=os.environ | {"PATH": str(tmp_path)}).stdout


def test_the_engine_never_passes_on_a_proof_that_coq_rejects(coq):
    coq.answer(REJECTION.replace("Main.v", "Strategy.v"))
    with pytest.raises(Undecided, match="Coq rejects") as caught:
        COQ.run(task(ROWS), silent)
    assert caught.value.next_step is NextStep.DROP_COQ


@pytest.mark.parametrize("name", ["exposure-theorem", "path-all-sizes"])
def test_only_a_coq_theorem_may_do_without_the_written_argument(copy, name):
    forge(path := copy(name), entries=(Entry("smt", Kind.SMT, Method(unrolled=True)),))
    assert "only for claims about a Tiling Game strategy" in run_here("check", path)[1]
    assert "argument.md" in read(STORED / name)[1] and "argument.md" not in read(STORED / f"coq-{name}")[1]
