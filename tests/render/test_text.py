import re
import subprocess
import sys
from pathlib import Path

import pytest

from proofbox.course.model import TASKS_SLOT, Choice, Heading, Parameter
from proofbox.course.settings import CourseSettings, read_course_settings
from proofbox.plumbing.errors import InputError, Mistakes
from proofbox.render.choice_text import choice_html
from proofbox.render.jinja import Source
from proofbox.render.markdown.parser import PARSER
from proofbox.render.text import task_text

BINS = [Parameter("BINS", "Bins", "choice", (Choice("2", "2"), Choice("5", "5")), "2")]
CHARTS = """
def curve(canvas, results):
    axes = canvas.axes(height=100)
    for when in results["when"]:
        with canvas.when(**when):
            axes.plot([1, 2])
    return "A curve."
"""


def test_the_first_heading_is_the_title_and_the_others_get_anchors(writer):
    text = writer.text(
        "## Tasks\n## Why `p`?\n### Why p\n#### Deep {#low}\n## Über $x$\n[a](#über-x)",
        heading="# The *{{ results.what }}*\n",
        what="<b> & c",
    )
    assert text.title == "The <b> & c"
    assert "<h1" not in text.html
    assert text.headings == (
        Heading(2, "tasks-1", "Tasks"),
        Heading(2, "why-p", "Why p?"),
        Heading(3, "why-p-1", "Why p"),
        Heading(2, "über-x", "Über x"),
    )
    assert '<h4 id="low"><a href="#low" class="anchor">Deep</a></h4>' in text.html
    assert "has no title" in writer.mistakes("## A part", heading="")[0]


@pytest.mark.parametrize(
    ("markdown", "html"),
    [
        ("> [!NOTE]\n> Mind.", '<p class="markdown-alert-title">Note</p>'),
        ("~~no~~ ~5 to ~6", "<s>no</s> ~5 to ~6"),
        ("- [x] Read *it*", '<input type="checkbox" disabled checked aria-label="Read it"> Read'),
        ("a[^n]\n\n[^n]: Note.", '<li id="fn1" class="footnote-item"><p>Note.'),
        ("see https://example.org.", '<a href="https://example.org">'),
        ("```python\nif {{ '<b>' | length }}\n```", '<span class="k">if</span> <span class="mi">3'),
        ("```no-such\n<b>\n```", "&lt;b&gt;\n</code>"),
        ("<details>\n<summary>A</summary>\n\n*b*\n\n</details>", "<em>b</em>"),
        ("<script>if (i<n) s = '<div hidden>'</script>", "if (i<n) s = '<div hidden>'</script>"),
        ('<svg><path class="a" d="M0"/></svg> <div>', "</svg> <div>"),
    ],
)
def test_markdown_as_on_github(writer, markdown, html):
    assert html in writer.html(markdown)


@pytest.mark.parametrize(
    "html",
    [
        "<!-- to do",
        "<script>",
        "Use a <textarea> here.",
        "<details><summary>A</summary>",
        "<div hidden>",
        '<div class="a>b</div>',
        '<iframe src="//a/b"/>',
        "<style>a {}</stile>",
    ],
)
def test_html_that_would_swallow_the_page(writer, html):
    [said] = writer.mistakes(f"{{# a\nb #}}\n{html}\n\n{{{{ box }}}}", boxes={"box": ()})
    assert re.match("lesson.md:4: .* would swallow the rest of the page", said)


@pytest.mark.parametrize(
    ("markdown", "cause"),
    [
        ("```python run\nx = 1\n\n## Next\n", "this snippet never ends"),
        ("$$\n\\frac{a}{b}\n\nSo.", "this $$ has no partner"),
        ("b[^nte]\n\n[^note]: c", "there is no footnote 'nte'. Did you mean 'note'?"),
        ("{# to do", "this {# never ends"),
    ],
)
def test_what_is_left_open(writer, markdown, cause):
    [said] = writer.mistakes(f"A line\n{markdown}")
    assert said.startswith(f"lesson.md:3: {cause}")


def test_boxes_and_tasks_are_each_placed_once(writer):
    boxes = {"box": (), "bins": ()}
    text = writer.text('{{ box("bins") }}\n{{ box }}\na[^1]\n\n[^1]: b', boxes=boxes, tasks=True)
    assert text.order == ("bins", "box")
    assert text.html.index("a<sup") < text.html.index(TASKS_SLOT) < text.html.index("<section")
    assert writer.mistakes('{{ box }}\n{{ box }}\n{{ box("bin") }}', boxes=boxes) == [
        "lesson.md:3: {{ box }} is on the page already. Keep one of the two.",
        "lesson.md:4: the lesson has no box 'bin'. Did you mean 'bins'?",
        'lesson.md must hold {{ box("bins") }} once, on its own line.',
    ]


def test_a_chart_belongs_to_one_box(writer):
    writer.write("charts.py", CHARTS)
    boxes, start = {"box": (), "bins": BINS}, '{{ box }}{{ box("bins") }}\n'
    chart = '{% call chart("curve", box="bins") %}\n    `BINS` {{ "<b>" }}\n    LINK\n{% endcall %}'
    text, [said] = writer.read(
        start + chart.replace("LINK", "[a](#no)"), boxes=boxes, when=[{"BINS": 5.0}]
    )
    assert '<figure class="chart" data-box="bins"><div class="wide"' in text.html
    assert '<g data-when="{&quot;BINS&quot;: &quot;5&quot;}" display="none">' in text.html
    assert "<figcaption>\n<p><code>BINS</code> &lt;b&gt;" in text.html
    assert said.startswith("lesson.md:5: the link")
    assert writer.mistakes(start + chart, boxes=boxes, when=[{"BIN": 5}, {"BINS": 3}]) == [
        "charts.py:5: the chart's box has no parameter BIN. Did you mean 'BINS'?",
        "charts.py:5: the chart's box does not offer BINS = 3. Use one of 2, 5.",
    ]


def test_a_task_is_written_like_a_lesson(writer):
    picture, mistakes = writer.write("a.png"), Mistakes()

    def task(text, line):
        return task_text(Source(text, Path("lesson.toml"), line), {}, writer.folder, mistakes)

    first, second = (task("$x$ ![](a.png)[^1]\n\n[^1]: b", line) for line in (3, 9))
    assert "<math" in first.html
    assert first.files == {"a.png": picture}
    assert set(re.findall(' id="(.*?)"', first.html)).isdisjoint(
        re.findall(' id="(.*?)"', second.html)
    )
    task("a\n\n```python run\n1\n```", 20)
    task("$\frac{1}{2}$", 30)
    with pytest.raises(InputError, match=r"toml:22: only a lesson.md .*\n.*toml:30: .*backslashes"):
        mistakes.require_none()


def test_a_choice_has_code_and_formulas_and_no_other_markdown():
    source = Source("<a> __b__ `<c>` $5 $x$ {{ d }}", Path("a/lesson.toml"))
    assert choice_html(source, {"d": "`$y$`"}, Mistakes()) == (
        '&lt;a&gt; __b__ <code>&lt;c&gt;</code> $5 <math display="inline"><mrow><mi>x</mi></mrow>'
        "</math> `$y$`"
    )


def test_a_text_that_has_not_changed_is_not_read_again(writer, monkeypatch):
    page = writer.html("$x$ {{ results.n }}", n=1)
    monkeypatch.setattr(PARSER, "parse", None)
    assert writer.html("$x$ {{ results.n }}", n=1) == page


def test_slow_libraries_wait_until_a_text_needs_them():
    code = "import sys, proofbox.render.text; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert {"pygments", "latex2mathml", "matplotlib"}.isdisjoint(loaded)


def test_course_settings(writer):
    style = writer.write("../../course.css", "a {}")
    table = 'lags = 1\n[course]\ntitle = "ML"\nlanguage = "pt-BR"\nstylesheet = "course.css"\n'
    path = writer.write("../../proofbox.toml", table + 'packages = ["numpy"]')
    assert read_course_settings(path) == CourseSettings(
        "ML", "", "pt-BR", "a {}", style, ("numpy",)
    )
    assert read_course_settings(None) == CourseSettings()
    for old, new, cause in [
        ("title", "titel", "Did you mean 'title'?"),
        ("pt-BR", "Portuguese", "a language's code"),
        ("course.css", "gone.css", "gone.css: No such file"),
        ("[course]", "[Courses]", "Write it as [course]"),
    ]:
        path.write_text(table.replace(old, new))
        with pytest.raises(InputError, match=re.escape(cause)):
            read_course_settings(path)
