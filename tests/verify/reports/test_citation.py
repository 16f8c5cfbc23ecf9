import shutil
import subprocess

import pytest

from proofs.checker import folder
from tests.support import ROOT, command, run_here
from tests.support.losers import LOSERS

STORED = ROOT / "proofs/certificates/up-to-100"
AWKWARD = "--author", "O'Neil, A, B, C and \\input{x}% $_#&~^ <b>[*]", "--year", "2027"
AWKWARD += "--url", "https://example.org/a_b%20c}\\input{x} #d>"
every_style = pytest.mark.parametrize("style", ["bibtex", "latex", "markdown"])


@every_style
def test_a_citation_has_the_claim_digest_method_and_command_and_no_path(save, tmp_path, style):
    source, path = save(LOSERS["top and bottom only"], "private.py"), tmp_path / "private"
    run_here("--n", 1, "--m", 2, "--strategy", source, "--out", path)
    digest = folder.sha256((path / "manifest.json").read_bytes())
    text = run_here("cite", path, "--strategy", source, "--format", style)[1]
    plain = text.replace("\\allowbreak{}", "").replace("-{}", "-")
    assert "It is false that the strategy wins" in text and "How it was checked: lost at block 2" in text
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
    (tmp_path / "a.bib").write_text(run_here("cite", STORED, *AWKWARD)[1])
    theorem = run_here("cite", STORED, "--format", "latex", *AWKWARD)[1]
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
