import json
import shutil
from dataclasses import replace

import pytest

import verify
from game.tiling.subtasks import of_blocks
from proofs.checker import folder
from proofs.checker.manifest import CODE, Invalid, parse
from tests.support import EXAMPLES, blocks, run_here
from tests.support.forgery import forge
from tests.support.losers import LOSERS
from verify.cli import arguments

PICKY = LOSERS["raises"]
"""It wins unless 0000 comes."""
WORDS = "against every sequence of the blocks 0111 and 1101."


@pytest.fixture(scope="module")
def originals(tmp_path_factory):
    root = tmp_path_factory.mktemp("blocks")
    (root / "mine.py").write_bytes(PICKY.data)
    for name, boards in ("exhaustive", "--n 2 --m 2"), ("smt", "--all-sizes"):
        words = *boards.split(), "--engine", name, "--strategy", root / "mine.py", "--out", root / name
        code, text = run_here(*words, "--blocks", "1101, 0111,1101")
        assert (code, WORDS in text, "subtask" in text) == (0, True, False), text
    return root


@pytest.mark.parametrize(
    ("words", "reason"),
    [
        (["--blocks", ""], "the list of blocks is empty"),
        (["--blocks", "0111,"], "four digits, each 0 or 1, as in 0111, and not ''"),
        (["--blocks", "0111 1011"], "and not '0111 1011'"),
        (["--blocks", "0121"], "and not '0121'"),
        (["--blocks", "0111,1111"], "never all black"),
        (["--blocks", "0111", "--subtask", "5"], "not allowed with"),
    ],
)
def test_a_bad_list_is_refused(capsys, words, reason):
    with pytest.raises(SystemExit, match="2"):
        arguments.parse(words)
    assert reason in capsys.readouterr().err


@pytest.mark.parametrize("name", ["exhaustive", "smt"])
def test_a_certificate_names_the_blocks(originals, name):
    texts = [run_here(command, originals / name) for command in ("check", "cite")]
    texts += [(0, (originals / name / file).read_text()) for file in ("README.md", "manifest.json")]
    assert all(code == 0 and WORDS[:-1] in text and "subtask" not in text for code, text in texts), texts
    assert json.loads(texts[-1][1])["claim"]["blocks"] == ["0111", "1101"]


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"blocks": []}, "the list of blocks is empty"),
        ({"blocks": ["0111", "1111"]}, "never all black"),
        ({"blocks": [111]}, "expected str"),
        ({"blocks": ["0111"]}, "contradicts itself"),
        ({"blocks": ["1101", "0111"]}, "contradicts itself"),
        ({"blocks": ["0111", "0111", "1101"]}, "contradicts itself"),
        ({"subtask": 5}, "contradicts itself"),
    ],
)
def test_a_forged_list_is_invalid(originals, fields, reason):
    document = json.loads((originals / "smt/manifest.json").read_text())
    document["claim"] |= fields
    with pytest.raises(Invalid, match=reason):
        parse(json.dumps(document, indent=2).encode() + b"\n")


def test_no_earlier_format_has_blocks(originals):
    with pytest.raises(Invalid, match="KeyError"):
        parse(replace(folder.read(originals / "smt")[0], format=2).dump())


@pytest.mark.parametrize(
    ("name", "release", "listed", "verdict"),
    [
        ("exhaustive", None, "0000 0111 1101", "has no edge for block 0000"),
        ("smt", None, "0000 0111 1101", "Invalid: smt/"),
        pytest.param("smt", "other", "0000 0111 1101", "Invalid: the claim is false", marks=pytest.mark.slow),
        pytest.param("smt", "other", "0111", "the claim proved again", marks=pytest.mark.slow),
    ],
)
def test_a_changed_list_needs_its_own_proof(originals, tmp_path, name, release, listed, verdict):
    manifest, _ = folder.read(path := shutil.copytree(originals / name, tmp_path / name))
    subject = replace(manifest.subject, subtask=of_blocks(blocks(listed)))
    forge(path, subject=subject, tools=manifest.tools | {CODE: release or manifest.tools[CODE]})
    assert verdict in run_here("check", path)[1]


def test_solve_and_replay_name_the_blocks(save):
    position = "solve", "--position", save("..??\n##??\n????\n????", "position.txt"), "--blocks"
    assert "Winner: Charos, by minimax (only the block 0011)" in run_here(*position, "0011")[1]
    solved = json.loads(run_here(*position, "1100", "--json")[1])
    assert (solved["winner"], solved["blocks"]) == ("Barchin", ["1100"])
    code, text = run_here("replay", EXAMPLES / "game.in", "--blocks", "0000")
    assert (code, "the input is not of only the block 0000" in text) == (2, True)


@pytest.mark.slow
def test_from_python(save):
    report = verify.prove(save(PICKY), n=2, m=1, blocks=["0111", (0, 0, 0, 0)], engines=["minimax"])
    assert report.claim.endswith("the blocks 0000 and 0111.") and report.verdict == "refuted"
    with pytest.raises(verify.UsageError, match="empty"):
        verify.prove(n=1, m=1, blocks=[])
