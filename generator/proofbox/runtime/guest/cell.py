"""Runs code as a notebook runs a cell. The checker's CPython loads this file too, by its path."""

import _ast
from types import CodeType

Parts = tuple[CodeType, CodeType | None]  # the statements, and the expression whose value is shown
PICTURE_METHODS = {"svg": "_repr_svg_", "png": "_repr_png_"}

ready: dict[tuple[str, str, bool], Parts] = {}  # by the arguments of `parts_of`


def show_picture(kind: str, content: bytes) -> None:
    """Whoever has somewhere to show pictures replaces this."""


def run(code: str, file_name: str, namespace: dict[str, object], echo: bool = False) -> None:
    """With `echo`, show the last expression's value, unless it is None or a semicolon follows."""
    statements, expression = ready.get((code, file_name, echo)) or parts_of(code, file_name, echo)
    exec(statements, namespace)
    if expression and (value := eval(expression, namespace)) is not None:
        display(value)


def parts_of(code: str, file_name: str, echo: bool) -> Parts:
    if not echo:
        return compile(code, file_name, "exec", dont_inherit=True), None
    return _cut_at_last_line(code, file_name) or _cut_by_tree(code, file_name)


def _cut_at_last_line(code: str, file_name: str) -> Parts | None:
    """Most code ends in an expression on a line of its own. This way takes half as long."""
    lines = code.split("\n")
    last = len(lines) - 1
    while last and lines[last].lstrip()[:1] in ("", "#"):
        last -= 1
    head, tail = "\n".join([*lines[:last], ""]), "\n" * last + "\n".join(lines[last:])
    try:
        expression = compile(tail, file_name, "eval", dont_inherit=True)
        return compile(head, file_name, "exec", dont_inherit=True), expression
    except SyntaxError:
        return None


def _cut_by_tree(code: str, file_name: str) -> Parts:
    tree = compile(code, file_name, "exec", _ast.PyCF_ONLY_AST, dont_inherit=True)
    assert isinstance(tree, _ast.Module)
    shown: _ast.expr = _ast.Constant(None, lineno=1, col_offset=0)
    if tree.body and isinstance(last := tree.body[-1], _ast.Expr) and not _is_hushed(last, code):
        shown = last.value
        tree.body.pop()
    statements = compile(tree, file_name, "exec", dont_inherit=True)
    return statements, compile(_ast.Expression(shown), file_name, "eval", dont_inherit=True)


def display(*values: object) -> None:
    """Show each value: as a picture if it offers one, and else as its repr."""
    for value in values:
        if picture := _picture_of(value):
            show_picture(*picture)
        else:
            print(repr(value))


def _picture_of(value: object) -> tuple[str, bytes] | None:
    for kind, method in PICTURE_METHODS.items():
        if hasattr(type(value), method):
            content = getattr(value, method)()
            if isinstance(content, tuple):  # the picture, and its metadata
                content = content[0]
            if content and isinstance(content, str):
                return kind, content.encode() if kind == "svg" else _decoded(content)
            if content:
                return kind, bytes(content)
    return None


def _decoded(base64: str) -> bytes:
    import binascii  # not at the top, or it would be part of every first download

    return binascii.a2b_base64(base64)


def _is_hushed(statement: _ast.Expr, code: str) -> bool:
    line = code.encode().splitlines()[(statement.end_lineno or 1) - 1]  # columns count bytes
    return line[statement.end_col_offset :].lstrip().startswith(b";")
