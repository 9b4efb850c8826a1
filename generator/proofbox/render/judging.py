"""The code by which a page judges an answer. It calls runtime/guest/judge.py."""

import ast
import symtable
import textwrap

from proofbox.render.python_source import literal
from proofbox.render.task_table import TaskTable

JUDGE = '__import__("_judge")'
SETUP = f"{JUDGE}.begin()"


def of_code(table: TaskTable, written_check: str, solution: str) -> tuple[str, str]:
    """A coding task's check and its starter."""
    if not solution:
        table.refuse("", "give the task a `solution`, or `choices` and an `answer`.")
    tree = _parsed(table, "solution", solution)
    checks = [by_check(table, written_check, solution)] if written_check else []
    starter = table.python("starter")
    if "cases" in table:
        function = _function(table, tree)
        checks.insert(0, f"{JUDGE}.compare{(function.name, solution, _cases(table))!r}")
        starter = starter or f"def {function.name}({ast.unparse(function.args)}):\n    ..."
    if not checks:
        table.refuse("", "add `cases`, the calls on which an answer must agree with the solution.")
    return "\n".join(checks), starter


def by_check(table: TaskTable, check: str, solution: str) -> str:
    _parsed(table, "check", check)
    symbols = symtable.symtable(solution, "solution", "exec").get_symbols()
    asked_for = [each.get_name() for each in symbols if each.is_assigned()]
    return f"{JUDGE}.check{(check, asked_for)!r}"


def _function(table: TaskTable, solution: ast.Module) -> ast.FunctionDef:
    functions = {node.name: node for node in solution.body if isinstance(node, ast.FunctionDef)}
    name = table.given.optional_text("function") or next(reversed(functions), "")
    if name not in functions:
        table.refuse("solution", f"the solution must define the function {name}".strip() + ".")
    return functions[name]


def _cases(table: TaskTable) -> str:
    """A generator of each call's arguments. Its first line is not the author's."""
    given = table.given.values["cases"]
    if isinstance(given, list):
        calls = [
            table.python("cases", each) if isinstance(each, str) else _arguments(each)
            for each in given
        ]
        body = "\n".join(f"yield ({call.rstrip(',')},)" if call else "yield ()" for call in calls)
    else:
        body = table.python("cases")
    tree = _parsed(table, "cases", body)
    if not any(isinstance(node, ast.Yield | ast.YieldFrom) for node in ast.walk(tree)):
        table.refuse("cases", "list each call's arguments, or write code that yields them.")
    return f"def cases():\n{textwrap.indent(body, ' ')}"


def _arguments(case: object) -> str:
    return ", ".join(map(literal, case if isinstance(case, list) else [case]))


def _parsed(table: TaskTable, key: str, code: str) -> ast.Module:
    try:
        return ast.parse(code)
    except SyntaxError as error:
        table.refuse(key, f"SyntaxError in `{key}`: {error.msg}.", error.lineno or 1)
