import re
import shutil
import subprocess

import pytest

from game.claims import Claim, PathClaim, Verdict
from game.tiling.subtasks import SUBTASKS
from proofs.checker import folder
from proofs.checker.check import Valid
from proofs.checker.manifest import Manifest
from semantics.source import shipped
from tests.support import ROOT, ROWS, command, run_here
from tests.support.losers import LOSERS
from verify.reports.citation import FORMATS, Origin, citation_of

STORED = ROOT / "proofs/certificates/up-to-100"
AWKWARD = "--author", "O'Neil, A, B, C and \\input{x}% $_#&~^ <b>[*]", "--year", "2027"
AWKWARD += "--url", "https://example.org/a_b%20c}\\input{x} #d>"
every_style = pytest.mark.parametrize("style", ["bibtex", "latex", "markdown"])
AWKWARD_FILE = "N x M <= 2_%$#&~^{`--\n\\input.cpp"


def cited(subject, style="latex", copy=None, source=ROWS):
    valid = Valid(Manifest(subject, Verdict.PROVED, source.language, (), {}, {}), "0" * 64, source, None, {}, False, [])
    return FORMATS[style](citation_of(valid, copy, Origin())).replace("\\allowbreak{}", "")


@pytest.mark.parametrize(
    ("subject", "words"),
    [
        (Claim(), r"of $N \times M$ slots with $N, M \ge 1$, against"),
        (Claim(board=(2, 3)), r"of $2 \times 3$ slots"),
        (Claim(SUBTASKS[1], up_to=100), r"with $N = 2$ and $N, M \le 100$, against"),
        (Claim(SUBTASKS[2]), "with even $N = M$, against"),
        (PathClaim(12), r"width $W \le 12$, the"),
    ],
)
def test_sizes_are_mathematics(subject, words):
    assert words in cited(subject) and words in cited(subject, "bibtex")


def test_without_a_copy_the_file_is_the_shipped_one_or_the_certificates():
    assert "The strategy in `charos.py` wins" in cited(Claim(), "markdown", source=shipped())
    assert "The source, `shortcuts.py`, has" in cited(PathClaim(), "markdown", source=shipped("shortcuts.py"))
    assert "The strategy in `strategy.py.txt` wins" in cited(Claim(), "markdown")


def test_a_file_name_and_a_macro_stay_text():
    claim = Claim(defines=("A=2 x 3", "B"))
    for style in "latex", "bibtex":
        text = cited(claim, style, f"work/{AWKWARD_FILE}")
        assert r"in \texttt{N x M \textless{}= 2\_\%\$\#\&" in text and "\\input" not in text and "work" not in text
        assert r"built with \texttt{A=2 x 3} and \texttt{B} defined" in text
    assert "in `` N x M <= 2_%$#&~^{`--\\n\\input.cpp `` wins" in cited(claim, "markdown", AWKWARD_FILE)


@every_style
def test_a_citation_has_the_claim_digest_method_and_command_and_no_folder(save, tmp_path, style):
    source, path = save(LOSERS["top and bottom only"], "mine.py"), tmp_path / "private"
    run_here("--n", 1, "--m", 2, "--strategy", source, "--out", path)
    digest = folder.sha256((path / "manifest.json").read_bytes())
    text = run_here("cite", path, "--strategy", source, "--format", style)[1]
    plain = text.replace("\\allowbreak{}", "").replace("-{}", "-")
    assert re.search(r"It is false that the strategy in (`mine.py`|\\texttt{mine.py}) wins", text)
    assert str(tmp_path) not in plain.replace("\\_", "_") and "How it was checked: lost at block 2" in text
    assert f"charos check DIR --strategy FILE --expect refuted --digest {digest}" in plain and "private" not in plain


def test_bibtex_has_the_author_year_and_url_only_if_given():
    words = "--author", "Ada Lovelace and Babbage, Charles", "--year", "2027", "--url", "https://example.org/a_b"
    text = run_here("cite", STORED, *words)[1]
    for line in "author = {Ada Lovelace and Babbage, Charles}", "year = {2027}", "url = {https://example.org/a_b}":
        assert f"  {line},\n" in text
    assert not any(f"  {field} = " in run_here("cite", STORED)[1] for field in ("author", "year", "url"))


@every_style
def test_users_text_stays_text(style):
    text = run_here("cite", STORED, "--format", style, *AWKWARD)[1]
    assert "\\input{" not in text and " <b>" not in text and "O'Neil" in text and "2027" in text


@pytest.mark.skipif(not (shutil.which("pdflatex") and shutil.which("bibtex")), reason="needs LaTeX")
@pytest.mark.slow
def test_latex_and_bibtex_take_awkward_text(tmp_path):
    (tmp_path / "a.bib").write_text(run_here("cite", STORED, *AWKWARD)[1] + cited(Claim(), "bibtex", AWKWARD_FILE))
    theorem = run_here("cite", STORED, "--format", "latex", *AWKWARD)[1] + cited(Claim(), "latex", AWKWARD_FILE)
    (tmp_path / "a.tex").write_text(
        "\\documentclass{article}\\usepackage{amsthm}\\newtheorem{theorem}{Theorem}\\begin{document}\n"
        f"{theorem}\\nocite{{*}}\\bibliographystyle{{plain}}\\bibliography{{a}}\\end{{document}}"
    )
    for words in "pdflatex -halt-on-error a", "bibtex a", "pdflatex -halt-on-error a":
        assert subprocess.run(words.split(), cwd=tmp_path, stdin=subprocess.DEVNULL).returncode == 0


@pytest.mark.parametrize(
    "words", [("--year", "27"), ("--url", "javascript:alert(1)"), ("--author", " "), ("--author", "a\x1bb")]
)
def test_a_bad_author_year_or_url_is_refused(words):
    done = command("cite", STORED, *words)
    assert done.returncode == 2 and f"argument {words[0]}: expected" in done.stderr
