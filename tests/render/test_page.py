"""All that a text can hold, in a real browser."""

import pytest

from command_line import in_process, write
from proofbox.plumbing.paths import SITE
from site_support.host import files_in, hosting

LONG = " + ".join(f"x_{{{n}}}" for n in range(20))
TEXT = rf"""# All of it

## On $\beta$

It takes ${LONG}$, and $p$.[^a] ![A dot](dot.svg)

$$ {LONG} $$

> [!WARNING]
> A `word`, and a [link](#on-beta).

- [x] ~~Done~~

```python
def f(x=3):  # a comment
    return f"{{x}}"
```

| $p$ |
|---|
| 1 |

[^a]: A note.
"""
DOT = '<svg xmlns="http://www.w3.org/2000/svg" width="900" height="9"><circle r="9"/></svg>'
FACTS = """async () => ({
    violations: (await axe.run({preload: false})).violations.map(each => each.id),
    scrollsSideways: document.documentElement.scrollWidth > innerWidth,
    pictureWidth: await document.images[0].decode().then(() => document.images[0].naturalWidth),
    colours: new Set([...document.querySelectorAll("pre :is(.k, .s2, .mi, .c1, .nf)")]
        .map(token => getComputedStyle(token).color)).size,
})"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    files = {"lessons/all/lesson.md": TEXT, "lessons/all/dot.svg": DOT}
    folder = write(tmp_path_factory.mktemp("course"), files)
    in_process("build", cwd=folder)
    with hosting(files_in(folder / "dist")) as host:
        yield host


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_a_text_is_accessible_and_fits_a_phone(browser, site, theme):
    with browser.new_context(color_scheme=theme, viewport={"width": 360, "height": 740}) as context:
        page = context.new_page()
        page.goto(f"{site.url}all/")
        page.evaluate((SITE / "node_modules/axe-core/axe.min.js").read_text("utf-8"))
        assert page.evaluate(FACTS) == {
            "violations": [],
            "scrollsSideways": False,
            "pictureWidth": 900,
            "colours": 5,
        }
