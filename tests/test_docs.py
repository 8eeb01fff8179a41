"""The examples in the docs are true."""

import doctest
import re
import shlex
from pathlib import Path

import pytest

DOCS = Path(__file__).parents[1] / "docs"
COMMANDS = re.findall(
    r"^\$ fivedice (.*)\n((?:(?![$`]).*\n)*)", (DOCS / "command-line.md").read_text(), re.MULTILINE
)


@pytest.mark.parametrize(
    "page", sorted(p.name for p in DOCS.glob("*.md") if ">>> " in p.read_text())
)
@pytest.mark.usefixtures("odds")
def test_python_examples(page):
    text = (DOCS / page).read_text().replace("```", "")
    result = doctest.DocTestRunner().run(
        doctest.DocTestParser().get_doctest(text, {}, page, page, 0)
    )
    assert result.attempted
    assert not result.failed


@pytest.mark.parametrize(("arguments", "output"), COMMANDS, ids=[line for line, _ in COMMANDS])
def test_command_line_examples(fivedice, arguments, output):
    done = fivedice(*shlex.split(arguments))
    assert (done.returncode, done.stdout) == (0, output)


def test_every_link_in_the_docs_leads_somewhere():
    def anchors(page):
        headings = re.findall(r"^#+ (.*)", page.read_text(), re.MULTILINE)
        return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}

    readme = DOCS.parent / "README.md"
    for page in (readme, *DOCS.glob("*.md")):
        assert page == readme or f"(docs/{page.name})" in readme.read_text()
        for path, anchor in re.findall(r"\]\(([^)#]*)#?([^)]*)\)", page.read_text()):
            target = page.parent / path if path else page
            assert target.exists(), (page.name, path)
            assert not anchor or anchor in anchors(target), (page.name, path, anchor)
