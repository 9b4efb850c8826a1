"""Asks a box that has just run for values and for further output. It is sent to both Pythons."""

import io
import json
import sys


def ask(box: dict[str, object], questions: list[tuple[str, list[str]]]) -> None:
    """Each question is a mode of `compile` and its steps. Each step gets a value and an error."""
    answers = []
    for mode, steps in questions:
        names = dict(box)
        answers.append([_step(box, mode, code) for code in steps])
        box.clear()
        box.update(names)
    print(json.dumps(answers, default=str))


def _step(box: dict[str, object], mode: str, code: str) -> tuple[object, str]:
    heard, sys.stdout = sys.stdout, (printed := io.StringIO())
    try:
        value = eval(compile(code, "<probe>", mode), box)
        return value if mode == "eval" else printed.getvalue(), ""
    except SystemExit as leaving:
        return f"{printed.getvalue()}{leaving.code}\n", ""
    except Exception as error:
        return None, f"{type(error).__name__}: {error}"
    finally:
        sys.stdout = heard
