import ast
import html
import random
from pathlib import Path

import pytest
from markupsafe import Markup

from proofbox.render.jinja import Source, inline_html, render_html, render_python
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
]


def source(text):
    return Source(text, Path("lesson"))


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
def test_any_text_stays_text_in_a_page(text):
    page = render_html(source("**{{ text }}** and `{{ text }}`"), {"text": text})
    escaped = html.escape(text)
    assert page == f"<p><strong>{escaped}</strong> and <code>{escaped}</code></p>\n"


def test_a_macro_writes_markdown_and_its_argument_stays_text():
    text = "{% macro bold(word) %}**{{ word }}**{% endmacro %}{{ bold('<i>*') }}"
    assert render_html(source(text), {}) == "<p><strong>&lt;i&gt;*</strong></p>\n"


def test_a_caption_is_markdown_with_its_data_as_text():
    names = {"caption": lambda caller: Markup(inline_html(caller())), "text": "<b>"}
    page = render_html(source("{% call caption() %}`LAG` {{ text }}{% endcall %}"), names)
    assert page == "<p><code>LAG</code> &lt;b&gt;</p>\n"
