import os
import re
import shlex

import pytest

from tests.support import ROOT, command
from verify.cli.arguments import parse

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
COMMANDS = [
    path.stem.replace("_", " ") for path in sorted(ROOT.glob("verify/cli/commands/[a-z]*.py")) if path.stem != "prove"
]


@pytest.mark.slow
def test_the_readmes_commands_work_in_order(tmp_path):
    (tmp_path / "examples").symlink_to(ROOT / "examples")
    lines = re.findall(r"^(?:\$ )?(?:python -m verify|charos) (.*)", PAGES[0].read_text(), re.MULTILINE)
    assert len(lines) > 5
    for line in lines:
        done = command(*shlex.split(line, comments=True), cwd=tmp_path, env=os.environ | {"PYTHONPATH": str(ROOT)})
        assert done.returncode == int("# exits 1" in line), (line, done.stderr)


def test_the_readmes_output_is_real():
    def masked(text):
        """Without the times, and without the figures that an edit of the shipped strategy would change."""
        return re.sub(r" +\d+\.\d\d s|SHA-256 \w+|[\d,]+ (states|positions|clauses|LRAT)", "", text).strip()

    shown = re.search(r"\$ python -m verify --n 2 --m 3\n(.*?)```", PAGES[0].read_text(), re.DOTALL)[1]
    assert masked(command("--n", 2, "--m", 3).stdout) == masked(shown)


@pytest.mark.parametrize("name", ["", "path", *COMMANDS])
def test_every_help_has_examples_that_parse(name):
    examples = re.findall(r"^  python -m verify (.*)", command(*name.split(), "--help").stdout, re.MULTILINE)
    assert examples and all(parse(shlex.split(example)) for example in examples)


@pytest.mark.parametrize("name", ["", "path test"])
@pytest.mark.parametrize(
    ("started", "own", "other"),
    [("/bin/charos", "charos", "python -m verify"), ("verify/__main__.py", "python -m verify", "charos")],
)
def test_help_calls_the_program_as_it_was_started(monkeypatch, capsys, name, started, own, other):
    monkeypatch.setattr("sys.argv", [started])
    with pytest.raises(SystemExit):
        parse([*name.split(), "--help"])
    text = capsys.readouterr().out
    assert text.startswith(f"usage: {own} {name}") and f"examples:\n  {own} {name}" in text and other not in text


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere_and_commands_parse(page):
    text = page.read_text()
    for target, anchor in re.findall(r"\]\(([^)#]*)#?([^)]*)\)", text):
        assert (page.parent / target).exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", (page.parent / target if target else page).read_text(), re.MULTILINE)
            assert anchor in [heading.lower().replace(" ", "-") for heading in headings], anchor
    for line in re.findall(r"^charos (.*)", text, re.MULTILINE):
        assert parse(shlex.split(line, comments=True))
