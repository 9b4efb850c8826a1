"""The commands in the docs work, page by page, from an empty folder."""

import re
import shlex

import pytest

from command_line import ROOT, proofbox
from synthetic_shop import write_shop

PAGES = sorted((ROOT / "docs").glob("*.md"))
FENCE = re.compile(r'^```(\w+)(?: title="(.+?)")?\n(.*?)^```', re.MULTILINE | re.DOTALL)


def steps(page):
    """Each `proofbox` line of a shell block, and each file that a block's title names."""
    for language, file, text in FENCE.findall(page.read_text("utf-8")):
        if file:
            yield file, text
        elif language == "sh":
            yield from ((None, line) for line in text.splitlines() if line.startswith("proofbox "))


@pytest.mark.parametrize("page", [each for each in PAGES if any(steps(each))], ids=lambda p: p.name)
def test_a_pages_commands_work(page, tmp_path):
    write_shop(tmp_path / "orders.csv")
    for file, text in steps(page):
        if file:
            (tmp_path / file).write_text(text, "utf-8")
        else:
            words = shlex.split(text, comments=True)[1:]
            # The example audit holds a leak.
            proofbox(*words, cwd=tmp_path, status=1 if words[0] == "audit" else 0)


@pytest.mark.parametrize("page", [ROOT / "README.md", *PAGES], ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
