import pytest

from proofbox.course.model import box_slot


def fence(options="", code="print(1)"):
    return f"```python run {options}\n{code}\n```\n"


def test_snippets_keep_their_options_their_output_and_their_true_lines(writer):
    text = writer.text(
        "{% for i in range(3) %}\nfiller\n{% endfor %}\n"
        + fence("id=rates", "rates = {{ results.rates | wrapped }}\nprint(len(rates))")
        + "\n```output\n{{ results.rates | length }}\n```\n{{ box }}\n"
        + "1. In a list:\n\n   ~~~py run after=rates raises\n   1 / 0\n   ~~~\n",
        boxes={"box": ()},
        rates=[0.125] * 12,
    )
    first, second = text.snippets
    assert text.order == ("rates", "box", "snippet-2")
    assert [text.html.count(box_slot(name)) for name in text.order] == [1, 1, 1]
    assert "<pre" not in text.html
    assert first.source.startswith("rates = [\n    0.125, ")
    assert first.lines == (6, 6, 6, 7)
    assert (first.expected, first.expected_line, first.after, first.raises) == (
        "12\n",
        11,
        None,
        False,
    )
    assert (second.source, second.after, second.raises) == ("1 / 0\n", "rates", True)
    assert (second.place(1), second.expected) == ("lessons/this_one/lesson.md:17", None)


@pytest.mark.parametrize(
    "code",
    [
        'print(f"{{{x}}} {{ results }} {{x}} {x:{w}} {{")',
        "a = {'a': {'b': 1}}; b = {{1, 2}: 3}; c = {{1}}",
        "d = {# a comment\n    1: 2,\n}",
        "'{%d}' % 1, '{#}', '{# a #}', '{% if a %}'  # {{ results.n }}",
        'page = """\n{% for a in b %}{{ results.n }}\n"""',
    ],
)
def test_python_stays_as_typed(writer, code):
    [snippet] = writer.text(fence(code=code) + "```output\n{{1}} {{ x }} {#\n```").snippets
    assert (snippet.source, snippet.expected) == (f"{code}\n", "{{1}} {{ x }} {#\n")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (fence("id=first"), "the id 'first' is taken"),
        (fence("id=tasks"), "is taken"),
        (fence("id=a/b"), "cannot be an id"),
        (fence("after=frist"), "Did you mean 'first'?"),
        (fence("id=a after=a"), "names no earlier snippet"),
        (fence("raise"), "does not take `raise`"),
        (fence("id"), "does not take `id`"),
        (fence(code="") + "```output\n```", "is empty"),
        ("```js run\n1\n```", "Only Python"),
        ("```python runn\n1\n```", "start a snippet with"),
        ("```output\n1\n```", "straight after its snippet"),
    ],
)
def test_a_mistake_in_a_fence(writer, text, cause):
    [said] = writer.mistakes(fence("id=first") + "Then:\n" + text)
    assert said.startswith("lesson.md:6: ")
    assert cause in said


def test_a_snippet_with_a_gap_is_not_run_and_the_others_are(writer):
    broken = fence("id=a", "a = {{ results.no }}") + fence("after=a")
    text, [said] = writer.read(broken + fence("id=b"))
    assert said.startswith("lesson.md:3: 'no' is undefined")
    assert text.order == ("b",)


def test_other_fences_are_only_shown(writer):
    text = writer.text(
        "````markdown\n" + fence() + "````\n```output\n1\n```\n<!--\n" + fence() + "-->"
    )
    assert text.snippets == ()
    assert text.html.count("<pre>") == 2
