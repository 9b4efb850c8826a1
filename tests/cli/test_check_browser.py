import dataclasses
import functools
import re

import pytest

from command_line import edit, proofbox
from proofbox.plumbing.files import write_together
from proofbox.plumbing.loopback import Files, serving
from site_support.course import PLAIN
from site_support.sample import page_of, site_of, snippet, tea_page

pytestmark = pytest.mark.slow


def test_run_is_pressed_at_every_setting_of_the_shipped_site(built_site):
    said = proofbox("check", "--browser", cwd=built_site.parent)
    settings, snippets = map(int, re.search(r"(\d+) settings and (\d+) snippets", said).groups())
    assert settings > 20 + 4
    assert f"Pressed Run in the browser at {settings + snippets} settings" in said


def test_a_named_site_passes_until_it_is_broken(tmp_path):
    (main,) = tea_page().boxes
    settings = (main.variants[4], main.variants[-1])
    lesson = page_of(
        dataclasses.replace(main, variants=settings),
        snippet("lag", "LAG", "'7d'\n", after=("box",)),
        snippet("slip", "print('before')\n1 / 0", "before\n", raises=True),
        snippet("bar", r"print('10%\r99%')", "10%\r99%\n"),
    )
    site = tmp_path / "dist"
    write_together({site / name: file for name, file in site_of(lesson, PLAIN).items()})
    with serving(functools.partial(Files, directory=tmp_path)) as address:
        url = f"{address}dist"
        assert "at 5 settings" in proofbox("check", "--browser", url, cwd=tmp_path)

        edit(site / "boxes.json", "names differ", "names clash")
        edit(site / "boxes.json", r'"before\n"', r'"after\n"')
        edit(site / "tea/index.html", r'"10%\r99%\n"', r'"20%\r99%\n"')
        said = proofbox("check", "--browser", url, cwd=tmp_path, status=1)
        assert '/dist/tea/ with LAG = "30d"' in said
        assert "/dist/tea/#slip: the page shows 'before', the checked output has 'after'" in said
        assert "/dist/tea/#bar: the page says that its output is unlike" in said

        for runtime_file in (site / "assets").glob("*.bin"):
            runtime_file.unlink()
        said = proofbox("check", "--browser", url, cwd=tmp_path, status=1)
        assert said.count("no complete live output") == 4

        said = proofbox("check", "--browser", f"{address}nowhere", cwd=tmp_path, status=2)
        assert "Cannot read" in said
