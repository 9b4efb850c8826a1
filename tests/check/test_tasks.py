"""Answers that are right in odd ways and wrong in subtle ones, and mistakes in a task."""

import pytest

from command_line import in_process, line_of, write
from proofbox.check.tasks import job_for
from proofbox.course.project import Project
from proofbox.pipeline import Pipeline
from proofbox.plumbing.paths import FOLDERS
from proofbox.runtime import run_jobs

TEXT = """# Sales
```python run id=shop
from datetime import date

SALES = [(date(2024, 1, day), day * 0.1) for day in range(1, 31)]
def amounts(sales):
    return [amount for day, amount in sales]
def history():
    return amounts(SALES)
```
"""
START = '[[task]]\ntitle = "Total"\nquestion = "Add up."\nbox = "shop"\n'
SOLUTION = """solution = '''
def total(sales, before):
    return sum(amount for day, amount in sales if day < before)
'''
"""
CASES = """cases = '''
yield [], date(2024, 1, 1)
for day, _ in SALES:
    yield SALES, day
'''
"""
CHECK = """check = '''
found = total(SALES, date(2024, 1, 3))
assert abs(found - sum(history()[:2])) < 1e-9, "Add the first two."
'''
"""
HEAD = "def total(sales, before):\n    "
RIGHT = f"{HEAD}return sum(amount for day, amount in sales if day < before)\n"
ODD = [
    f"from math import fsum\n{HEAD}return fsum(a for d, a in sales[::-1] if d < before)",
    f"{RIGHT}history = amounts = found = abs = 1\nimport datetime as date",
    f"{RIGHT}SALES.clear()",
    f"{HEAD}print('working'); return sum(amounts(s for s in sales if s[0] < before))",
    "from fractions import Fraction as F\ntotal = lambda s, b: sum(F(a) for d, a in s if d < b)",
]


def course(folder, task):
    return write(folder, {"lessons/sales/lesson.md": TEXT, "lessons/sales/lesson.toml": task})


def judge(folder, task, answers):
    project = Project(**{name: course(folder, task) / path for name, path in FOLDERS.items()})
    (page,) = Pipeline(project).checked(project.course())[0].pages
    jobs = [job_for(page.tasks[0], [page.boxes[0].source], answer) for answer in answers]
    return [outcome.probe for outcome in run_jobs(jobs, 60)]


@pytest.mark.parametrize("check", [CASES, CHECK, CASES + CHECK], ids=["cases", "check", "both"])
def test_right_answers_pass_however_odd(tmp_path, check):
    assert [probe.failure for probe in judge(tmp_path, START + SOLUTION + check, ODD)] == [None] * 5


def test_an_answer_may_use_up_its_arguments(tmp_path):
    answer = f"{HEAD}kept = [a for d, a in sales if d < before]; sales.clear(); return sum(kept)"
    (probe,) = judge(tmp_path, START + SOLUTION + CASES, [answer])
    assert probe.failure is None


def test_a_wrong_answer_is_told_the_call_and_both_values(tmp_path):
    answers = [
        RIGHT.replace("<", "<="),
        RIGHT.replace("in sales", "in SALES[1:]"),
        RIGHT.replace("return sum(", "print(sum(").replace("before)\n", "before))\n"),
        RIGHT.replace("def total", "def totl"),
        f"{HEAD}return sales[0][1] * 0",
    ]
    edge, fixed, printing, misnamed, raising = judge(tmp_path, START + SOLUTION + CASES, answers)
    assert edge.failure == "total(SALES, date(2024, 1, 1))\ngave 0.1\nbut should give 0"
    assert fixed.failure == "total(SALES, date(2024, 1, 2))\ngave 0\nbut should give 0.1"
    assert printing.output == "0\n"
    assert "gave None\nbut should give 0\nYour function prints its result" in printing.failure
    assert misnamed.failure == "Your code does not define a function named total."
    assert raising.line == 2
    assert raising.failure.startswith('Traceback (most recent call last):\n  File "<your code>"')
    assert raising.failure.endswith("The call was total([], date(2024, 1, 1))")


def test_a_check_does_not_change_what_the_answer_sees(tmp_path):
    check = CHECK.replace("found = ", "scale = 100\nfound = ")
    (probe,) = judge(tmp_path, START + SOLUTION + check, [f"scale = 1\n{RIGHT.strip()} * scale"])
    assert probe.failure is None


def test_a_task_may_ask_for_a_change_to_the_boxs_own_data(tmp_path):
    task = f'{START}solution = "SALES.pop()"\ncheck = "assert len(history()) == 29, \'No.\'"'
    probes = judge(tmp_path, task, ["del SALES[0]", "pass"])
    assert [probe.failure for probe in probes] == [None, "No."]


QUIZ = """solution = 'ANSWER = "up"'\ncheck = "assert ANSWER == 'up'"\n"""
MISTAKES = {
    "the solution does not pass": (SOLUTION.replace("<", ">") + CHECK, "def total", 1),
    "the untouched box passes": (f"{SOLUTION}{CASES}starter = '''{RIGHT}'''", "[[task]]", 1),
    "wrong answer 1 passes": (f"{SOLUTION}{CASES}wrong = ['''{RIGHT}''']", "[[task]]", 1),
    "before the check can judge it: SyntaxError": (f'{SOLUTION}{CASES}wrong = "def ("', "wrong", 1),
    "judge it: NameError": (f"{SOLUTION}{CASES}wrong = '''{HEAD}return x'''", "wrong", 1),
    "SyntaxError in `check`": (SOLUTION + CHECK.replace("1e-9,", "1e-9 if,"), "1e-9", 2),
    "in `check`: NameError": (SOLUTION + CHECK.replace("history", "story"), "story", 1),
    "in `cases`: NameError": (SOLUTION + CASES.replace("_ in SALES", "_ in SOLD"), "SOLD", 1),
    "in `solution`: ZeroDivision": (
        SOLUTION.replace("before)\n", "before) / 0\n") + CASES,
        "/ 0",
        1,
    ),
    "add `cases`": (SOLUTION, "[[task]]", 2),
    "Swap the labels": (f"""{QUIZ}choices = "{{'up': 'Down', 'down': 'Up'}}" """, "choices", 2),
    '`ANSWER = "down"` passes': (QUIZ.replace("== 'up'", "") + 'choices = ["up", "down"]', "[[", 1),
}


@pytest.mark.parametrize("cause", MISTAKES)
def test_a_mistake_in_a_task_names_its_line(tmp_path, cause):
    task, marker, status = MISTAKES[cause]
    said = in_process("build", cwd=course(tmp_path, START + task), status=status)
    assert cause in said
    assert f"lesson.toml:{line_of(tmp_path / 'lessons/sales/lesson.toml', marker)}: " in said
