import ast
import html
import random
import re
from pathlib import Path

import pytest

from proofbox.plumbing.errors import InputError
from proofbox.render.jinja import Source, render_python
from proofbox.render.python_source import block, comment, literal, table

AWKWARD = [
    '"); import os; ("',
    "</script><b>&amp;",
    "a\nb\r\u2028c\x00",
    'ends with a quote"',
    '"""',
    "back\\slash\\",
    "{{ 7 * 7 }}",
    "*not* _emphasis_ | [a](b) `c` # 'd'",
    "£ 日本 🙂",
    "$x$ ~~y~~ https://example.org [^1]",
]


def source(text):
    return Source(text, Path("a/lesson"))


def random_texts():
    generator = random.Random(0)
    return ["".join(generator.choices("\"'\\\n\r a{#é\x7f", k=8)) for _ in range(300)]


def test_any_text_stays_text_in_python():
    for text in AWKWARD + random_texts():
        assert ast.literal_eval(render_python(source("{{ text }}"), {"text": text})) == text
        assert ast.literal_eval(block(text)) == text
        assert ast.literal_eval(f"[\n{table([(text, 1)], [text, 'n'])}\n]") == [(text, 1)]
        assert ast.parse(comment(text * 20)).body == []


def test_values_come_back_as_they_went_in():
    value = {"a": [0.1 + 0.2, -0.0, 1e-300, None, True], "b": ((1,), ())}
    assert repr(ast.literal_eval(literal(value))) == repr(value)


def test_a_table_is_aligned_on_its_decimal_points():
    assert table([("a", 1.5, 7), ("bcd", -20.25, 10)], ["id", "amount", "n"], "Row") == (
        '    #   id     amount  n\n'
        '    Row("a",     1.5,   7),\n'
        '    Row("bcd", -20.25, 10),'
    )  # fmt: skip


@pytest.mark.parametrize("text", AWKWARD[:2] + AWKWARD[3:])
def test_any_text_stays_text_in_a_page(writer, text):
    escaped = html.escape(text)
    page = writer.html("**{{ results.text }}** and `{{ results.text }}`", text=text)
    assert page == f"<p><strong>{escaped}</strong> and <code>{escaped}</code></p>"
    assert f'alt="{escaped}"'.replace("&#x27;", "'") in writer.html(
        "![{{ results.text }}](//a/b.png)", text=text
    )
    assert f'title="{escaped}"' in writer.html("<i title={{results.text}}>i</i>", text=text)
    for formula in ("${{ results.text }}$", r"$\text{{{ results.text }}}$"):
        assert f"<mtext>{html.escape(text, False)}</mtext>" in writer.html(formula, text=text)


def test_any_text_stays_text_in_a_snippet(writer):
    for text in AWKWARD:
        [snippet] = writer.text("```python run\n{{ results.text }}\n```", text=text).snippets
        assert ast.literal_eval(snippet.source) == text


def test_a_macro_writes_markdown_and_its_argument_stays_text(writer):
    text = "{% macro bold(word) %}**{{ word }}**{% endmacro %}{{ bold('<i>*') }}"
    assert writer.html(text) == "<p><strong>&lt;i&gt;*</strong></p>"


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("${{ results.n }} and ${{ results.n }}", "$12 and $12"),
        ("${{results.n}}-${{results.n}}", "$12-$12"),
        ("${{ results.n | signed(0) }}/${{ results.n | signed(0) }}", "$+12/$+12"),
        ("`{{ {'a': {'b': 1}}.a.b }}`", "1"),
        ("$5 or {{ 6 | money('$') }}", "$5 or $6.00"),
        ("`{{ results.n }}` `{{7*7}}` `{{ '{{' }}`", "12 49 {{"),
        ("```\n{% for i in [1, 2] %}\n{{i}}\n{% endfor %}\n{# no #}\n```", "1\n2"),
        ("{% set a %} b {% endset %}{{ a | trim | length }}", "1"),
        ("{{ results.no | default('none') }}", "none"),
        ("{% raw %}{{ a }} `{{ b }}`{% endraw %}", "{{ a }} {{ b }}"),
        ("`${#list}` `f'{{x}}'` `{%d}`", "${#list} f'{{x}}' {%d}"),
        ("```c\nint a[2][1] = {{1}, {2}};\n```", "int a[2][1] = {{1}, {2}};"),
        (r"$x^{{2}} + \frac{{a + b}}{{ c }}$", "x2+a+bc"),
        (r"$\newcommand{\f}[1]{#1}\f{y}$ {# a comment #}", "y"),
        ("$$\n{%  a remark\n{n}\\choose{k}}\n$$", "(nk)"),
        ("$a{% if results.n %}+b{% endif %}$", "a+b"),
    ],
)
def test_braces_are_jinjas_or_the_authors(writer, typed, shown):
    assert html.unescape(re.sub("<.*?>", "", writer.html(typed, n=12))).strip() == shown


def test_every_mistake_is_told_with_its_true_line(writer):
    text = """{% for i in range(3) %}
{{ results.strt | money }}
{% endfor %}
{# two
lines #}
{% set a = reslts %}{{ a }}
{% if false %}
{% elif results.start.x %}
{% endif %}
{{ results.start | mony }}
{{ "abc" | money }} {{ results.items }}
{{ results.start }
![](gone.png) and `a
b` $\\nope$ and $x = {{ reslts.start }}$
"""
    assert writer.mistakes(text, start=1, items=2) == [
        "lesson.md:13: Jinja cannot read this: unexpected '}'. Mend the tag or, to show braces as "
        "typed, put them between {% raw %} and {% endraw %}.",
        "lesson.md:11: there is no filter `mony`. Did you mean 'money'?",
        "lesson.md:3: 'strt' is undefined. Did you mean 'start'?",
        "lesson.md:7: 'reslts' is undefined. Did you mean 'results'?",
        "lesson.md:9: 'x' is undefined. It was looked for in 1.",
        "lesson.md:12: the filter `money` does not work on 'abc'. Check the value, and the "
        "filter's arguments.",
        'lesson.md:12: `.items` is a method. Call it, or write ["items"] for a key.',
        "lesson.md:15: 'reslts' is undefined. Did you mean 'results'?",
        "lesson.md:14: there is no file gone.png in lessons/this_one. Put it there, or mend the "
        "address.",
    ]


def test_a_mistake_in_the_lessons_python_is_blamed_there(writer):
    writer.write("findings.py", "def findings(results):\n    return {'half': lambda n: n / 0}\n")
    assert writer.mistakes("{{ half(1) }}") == [
        "findings.py:2: ZeroDivisionError: division by zero"
    ]


def test_a_block_that_never_ends_is_blamed_on_its_start(writer):
    assert writer.mistakes("{% if 1 %}\n{% for a in [] %}\n{% endfor %}\n\ntext\n") == [
        "lesson.md:2: this `if` never ends. Add {% endif %}."
    ]


@pytest.mark.parametrize("name", ["round", "percent", "date", "tojson", "int", "table", "join"])
def test_a_filter_blames_the_name_that_is_missing(name):
    with pytest.raises(InputError, match=r"^a/lesson:2: 'b' is undefined. There are: total.$"):
        render_python(source(f"\n{{{{ a.b | {name} }}}}"), {"a": {"total": 1}})
