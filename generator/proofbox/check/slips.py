"""Small slips in Python source, such as an author might make: an operator, a constant, a word."""

import ast
import copy
import random
import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass

_PAIRS = (
    *((ast.Lt, ast.LtE), (ast.Gt, ast.GtE), (ast.Eq, ast.NotEq), (ast.In, ast.NotIn)),
    *((ast.Is, ast.IsNot), (ast.Add, ast.Sub), (ast.Mult, ast.Div), (ast.And, ast.Or)),
    (ast.BitAnd, ast.BitOr),
)
OPERATORS: dict[type, type] = {
    **dict(_PAIRS),
    **{second: first for first, second in _PAIRS},
    ast.FloorDiv: ast.Div,
    ast.Mod: ast.FloorDiv,
    ast.Pow: ast.Mult,
}
FUNCTIONS = {"min": "max", "max": "min", "any": "all", "all": "any", "sorted": "list"}
_REGION = re.compile(r"^# region\b.*?^# endregion\b", re.MULTILINE | re.DOTALL)


@dataclass(frozen=True)
class Slip:
    line: int
    before: str
    after: str
    source: str  # all of it, with the slip


def slips_in(source: str, parameters: Collection[str] = ()) -> list[Slip]:
    """All of them in the code, and one in each folded row. A parameter's line has none."""
    lines = source.split("\n")
    folded = {
        source.count("\n", 0, region.start()) + at
        for region in _REGION.finditer(source)
        for at in range(1, region[0].count("\n") + 1)
    }
    by_line: dict[int, list[tuple[ast.expr | ast.stmt, ...]]] = {}
    for node, holder, is_format in _nodes(ast.parse(source)):
        if lines[holder.lineno - 1].partition(" = ")[0] not in parameters:
            changes = [(node, changed, holder) for changed in _changed(node, is_format)]
            by_line.setdefault(holder.lineno, []).extend(changes)
    pick = random.Random(0)
    return [
        Slip(line, ast.unparse(node), ast.unparse(changed), _with(lines, node, changed, holder))
        for line, changes in sorted(by_line.items())
        for node, changed, holder in (
            [pick.choice(changes)] if changes and line in folded else changes
        )
    ]


def _nodes(
    node: ast.AST, text: ast.JoinedStr | None = None, is_format: bool = False
) -> Iterator[tuple[ast.expr | ast.stmt, ast.expr | ast.stmt, bool]]:
    """Each with what to write again: itself or, as its parts have no places, its f-string."""
    match node:
        case ast.Expr(ast.Constant()):  # a docstring
            return
        case ast.expr() | ast.AugAssign():
            yield node, text or node, is_format
    text = text or (node if isinstance(node, ast.JoinedStr) else None)
    for child in ast.iter_child_nodes(node):
        is_spec = isinstance(node, ast.FormattedValue) and child is node.format_spec
        yield from _nodes(child, text, is_spec or (is_format and isinstance(node, ast.JoinedStr)))


def _changed(node: ast.AST, is_format: bool) -> Iterator[ast.expr | ast.stmt]:
    match node:
        case ast.Compare(left, operators, others):
            for at, each in enumerate(operators):
                swapped = [*operators[:at], OPERATORS[type(each)](), *operators[at + 1 :]]
                yield ast.Compare(left, swapped, others)
        case ast.BinOp() | ast.BoolOp() | ast.AugAssign() if type(node.op) in OPERATORS:
            twin = copy.copy(node)
            twin.op = OPERATORS[type(node.op)]()
            yield twin
        case ast.UnaryOp(ast.Not() | ast.USub(), operand) | ast.Call(ast.Name("abs"), [operand]):
            yield operand
        case ast.Call(ast.Name(name), arguments, keywords) if name in FUNCTIONS:
            yield ast.Call(ast.Name(FUNCTIONS[name]), arguments, keywords)
        case ast.Constant(bool(flag)):
            yield ast.Constant(not flag)
        case ast.Constant(int(number)):
            yield ast.Constant(number + 1)
        case ast.Constant(float(number)):
            yield ast.Constant(float(f"{number * 1.1:.6g}") or 0.1)
        case ast.Constant(str(text)) if text or not is_format:
            yield ast.Constant(_other_format(text) if is_format else _other_words(text))


def _other_format(spec: str) -> str:
    """Another precision, or else another width."""
    digits, count = re.subn(r"\d+(?!.*\d)", lambda found: str(abs(int(found[0]) - 1)), spec)
    return digits if count else ""


def _other_words(text: str) -> str:
    words, count = re.subn(r"[^\W\d_]{2,}", "slip", text, count=1)
    if count:
        return words
    digits, count = re.subn(r"\d(?!.*\d)", lambda found: str(int(found[0]) ^ 1), text)
    return digits if count else f"{text}x"


def _with(lines: list[str], node: ast.AST, changed: ast.AST, holder: ast.expr | ast.stmt) -> str:
    written = ast.unparse(_replaced(holder, node, changed))
    end = holder.end_lineno or holder.lineno
    before = lines[holder.lineno - 1].encode()[: holder.col_offset].decode()  # columns are bytes
    after = lines[end - 1].encode()[holder.end_col_offset :].decode()
    middle = written if isinstance(holder, ast.stmt) else f"({written})"
    return "\n".join([*lines[: holder.lineno - 1], before + middle + after, *lines[end:]])


def _replaced(tree: ast.AST, node: ast.AST, changed: ast.AST) -> ast.AST:
    return copy.deepcopy(tree, {id(node): changed})  # the memo stands in for the node
