"""A small lesson with every kind of control and task."""

import contextlib
import dataclasses
import io
import itertools
import re

from proofbox.course.model import (
    MAIN_BOX,
    TASKS_SLOT,
    Box,
    Choice,
    Course,
    Heading,
    Page,
    Parameter,
    Task,
    Variant,
    box_slot,
)
from proofbox.publish import site_files

ROWS = "\n".join(f"    ({day:3}, {day * 7 % 31:2})," for day in range(1, 201))
SOURCE = f'''"""How much tea was sold lately?"""

LAG = "7d"  # how far to look back
UNIT = "cups"
VERSIONED = False

DAYS = {{"0": 0, "7d": 7, "30d": 30}}


def sold(days):
    """The cups of the last few days."""
    return sum(cups for day, cups in SALES if day > 200 - days)


# region Sales by day
SALES = [
{ROWS}
]
# endregion

if LAG not in DAYS:
    raise SystemExit(f"LAG can be one of: {{', '.join(DAYS)}}")
print("Tea, at £2 a cup")
print("sold", sold(DAYS[LAG]) // (4 if UNIT == "pots" else 1), UNIT, "in all")
print("names", "differ" if VERSIONED else "agree")
'''


def choices(*literals):
    return tuple(Choice(literal, literal.strip('"')) for literal in literals)


PARAMETERS = (
    Parameter("LAG", "Look back", "slider", choices('"0"', '"7d"', '"30d"'), '"7d"'),
    Parameter("UNIT", "Count in", "choice", choices('"cups"', '"pots"'), '"cups"'),
    Parameter("VERSIONED", "Versioned names", "switch", choices("False", "True"), "False"),
)
PREDICT = Task(
    title="Predict",
    question_html="<p>Which lag counts nothing?</p>",
    hint_html="<p>Think small.</p>",
    explanation_html="<p>No day is that recent.</p>",
    choices=choices('"0"', '"7d"'),
    starter="",
    solution='ANSWER = "0"',
    check='print("counted", sold(DAYS[ANSWER]))\nassert not sold(DAYS[ANSWER]), "Some <b>were."',
    after=(MAIN_BOX,),
)
WRITE = Task(
    title="Write",
    question_html="<p>Give the cups of a day on average.</p>",
    hint_html="<p>Divide.</p>",
    explanation_html="<p>A mean is a sum over a count.</p>",
    choices=(),
    starter="def mean(days):\n    return 0",
    solution="def mean(days):\n    return sold(days) / days",
    check='assert mean(7) == sold(7) / 7, "That is not the mean."',
    after=(MAIN_BOX,),
)
QUIZ = Task(
    title="Recall",
    question_html="<p>What does the shop sell?</p>",
    hint_html="",
    explanation_html="",
    choices=choices('"Coffee"', '"Tea"'),
    starter="",
    solution='ANSWER = "Tea"',
    check="",
)
CHART = """<figure class="chart"><div class="wide" role="img" aria-label="Days counted">
<svg viewBox="0 0 680 40">
<g id="week" data-when='{"LAG": "\\"7d\\""}'><rect width="70" height="40"/></g>
<g id="month" data-when='{"LAG": "\\"30d\\"", "VERSIONED": "False"}' display="none">
<rect width="300" height="40"/></g>
</svg></div><figcaption>The days that count.</figcaption></figure>"""


def with_values(source=SOURCE, **literals):
    for name, literal in literals.items():
        source = re.sub(rf"^{name} = \S+", f"{name} = {literal}", source, flags=re.MULTILINE)
    return source


def output(source=SOURCE, **literals):
    """What this Python prints for the box, with some parameters set."""
    with contextlib.redirect_stdout(io.StringIO()) as printed:
        exec(with_values(source, **literals), {})
    return printed.getvalue()


def tea_page(source=SOURCE, slug="tea"):
    names = [parameter.name for parameter in PARAMETERS]
    offered = [[choice.literal for choice in parameter.choices] for parameter in PARAMETERS]
    settings = [dict(zip(names, picked, strict=True)) for picked in itertools.product(*offered)]
    variants = tuple(Variant(values, output(source, **values)) for values in settings)
    return Page(
        slug=slug,
        title="Counting tea",
        summary="A small lesson about a tea shop.",
        body_html=f"<p>Try it.</p>{box_slot(MAIN_BOX)}{CHART}<h2>Your turn</h2>{TASKS_SLOT}",
        boxes=(Box(MAIN_BOX, "tea.py", source, PARAMETERS, variants),),
        tasks=(PREDICT, WRITE),
        credit="The sales are made up.",
    )


def snippet(name, source, printed="", proof="none", **options):
    return Box(name, f"{name}.py", source, (), (Variant({}, printed),), proof, **options)


def page_of(*boxes, tasks=(), slug="tea", **fields):
    slots = "".join(f"<p>Then this.</p>{box_slot(box.name)}" for box in boxes)
    body = slots + (TASKS_SLOT if tasks else "")
    return Page(slug, "Counting tea", "", body, boxes, tasks, **fields)


def varied_page():
    """Two boxes with a chart each, snippets of every kind, and tasks with and without Python."""
    (main,) = tea_page().boxes
    boxes = (
        main,
        snippet("rates", "rates = [0.8, 0.5]\nprint(max(rates))", "0.8\n", "output"),
        snippet("snippet-1", "min(rates)", "0.5\n", after=("rates",)),
        snippet("snippet-2", 'print("so far")\n1 / 0', "so far\n", raises=True),
        dataclasses.replace(main, name="second", file_name="second.py"),
    )
    headings = (Heading(2, "charts", "The charts"), Heading(3, "both", "Both of them"))
    page = page_of(*boxes, tasks=(QUIZ, PREDICT, WRITE), headings=headings)
    second = CHART.replace('"chart"', '"chart" data-box="second"').replace('id="', 'id="second-')
    charts = f'<h2 id="charts">The charts</h2><h3 id="both">Both of them</h3>{CHART}{second}'
    return dataclasses.replace(page, body_html=page.body_html + charts)


def site_of(*pages, **settings):
    return site_files(Course(pages, **settings))
