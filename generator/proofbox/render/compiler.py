"""Jinja's compiler, taught to go on after a mistake and to tell where each line came from."""

import functools
import re
import reprlib
from collections.abc import Callable, Iterable, Mapping
from typing import Any

import jinja2
from jinja2 import nodes
from jinja2.compiler import CodeGenerator, Frame
from jinja2.parser import Parser

from proofbox.plumbing.errors import did_you_mean

NOTE = "note a mistake"  # the name of what a template calls with each exception
LINE_MARK = re.compile(r"\0(\d+)\0")


class UnknownNameError(jinja2.UndefinedError):
    def __init__(self, name: str, owner: object) -> None:
        super().__init__(f"{name!r} is undefined.")
        self.name, self.owner = name, owner


class Undefined(jinja2.StrictUndefined):
    """Raises an error that keeps the name, and what it was looked up in."""

    __slots__ = ()

    def __init__(self, *arguments: Any, **keywords: Any) -> None:
        super().__init__(*arguments, **keywords)
        name, owner = self._undefined_name, self._undefined_obj
        if not self._undefined_hint:
            self._undefined_exception = lambda _: UnknownNameError(name, owner)  # type: ignore[assignment, arg-type]


def defined(value: Any) -> Any:
    if isinstance(value, jinja2.Undefined):
        str(value)  # raises, with the name
    return value


def guarded(name: str, function: Callable[..., Any]) -> Callable[..., Any]:
    """A filter that blames the value that it was given, and not its own insides."""
    if name in ("default", "d", "items"):  # these are meant for what may be undefined
        return function

    @functools.wraps(function)
    def run(*arguments: Any, **keywords: Any) -> Any:
        value, *options = arguments[hasattr(function, "jinja_pass_arg") :]
        for each in (value, *options, *keywords.values()):
            defined(each)
        try:
            return function(*arguments, **keywords)
        except TypeError, ValueError, LookupError, AttributeError:
            given = [*map(repr, options), *(f"{key}={each!r}" for key, each in keywords.items())]
            call = f"{name}({', '.join(given)})" if given else name
            raise ValueError(
                f"the filter `{call}` does not work on {reprlib.repr(value)}. "
                "Check the value, and the filter's arguments."
            ) from None

    return run


def explained(error: Exception, names: Iterable[str]) -> str:
    if not isinstance(error, UnknownNameError):
        return str(error)
    if error.owner is jinja2.utils.missing:
        as_typed = " To show braces as typed, put them between {% raw %} and {% endraw %}."
        return f"{error}{did_you_mean(error.name, names) or as_typed}"
    if isinstance(error.owner, Mapping) and error.owner:
        keys = list(map(str, error.owner))
        others = f" There are: {', '.join(keys[:12])}{', ...' if keys[12:] else '.'}"
        return f"{error}{did_you_mean(str(error.name), keys) or others}"
    if isinstance(error.owner, Mapping):
        return f"{error} It was looked for in an empty table. Are the stored results missing?"
    return f"{error} It was looked for in {reprlib.repr(error.owner)}."


class BlockParser(Parser):
    """Blames a block that never ends on its start, and not on the end of the file."""

    def parse_statement(self) -> nodes.Node | list[nodes.Node]:
        start = self.stream.current
        try:
            return super().parse_statement()
        except jinja2.TemplateSyntaxError as error:
            if "Unexpected end of template" in str(error.message):
                cause = f"this `{start.value}` never ends. Add {{% end{start.value} %}}."
                self.fail(cause, start.lineno)
            raise


class Forgiving(CodeGenerator):
    """Each statement and each value is tried alone, so that one run finds every mistake."""

    def blockvisit(self, body: Iterable[nodes.Node], frame: Frame) -> None:
        self.writeline("pass")
        for node in body:
            for step in node.nodes if isinstance(node, nodes.Output) else [node]:
                self.step(step, frame)

    def step(self, node: nodes.Node, frame: Frame) -> None:
        if isinstance(node, nodes.TemplateData):
            self.visit(nodes.Output([node]), frame)
            return
        names = node.find_all(nodes.Name) if isinstance(node, nodes.Assign) else ()
        left_unset = [name.name for name in names if name.ctx == "store"]
        self.writeline("try:")
        self.indent()
        self.visit(nodes.Output([node]) if isinstance(node, nodes.Expr) else node, frame)
        self.outdent()
        self.writeline(f"except Exception as error: context[{NOTE!r}](error, {left_unset})")


class LineMarking(Forgiving):
    """Writes a LINE_MARK before each piece, except where a filter might get to see it."""

    in_caption = False

    def step(self, node: nodes.Node, frame: Frame) -> None:
        if not node.lineno or (frame.buffer is not None and not self.in_caption):
            super().step(node, frame)
        elif isinstance(node, nodes.TemplateData):
            lines = enumerate(re.findall(r".*\n|.+", node.data), node.lineno)
            super().step(nodes.TemplateData("".join(f"\0{n}\0{line}" for n, line in lines)), frame)
        else:
            super().step(nodes.TemplateData(f"\0{node.lineno}\0"), frame)
            outer = self.in_caption
            self.in_caption = (
                getattr(node.call.node, "name", "") == "chart"
                if isinstance(node, nodes.CallBlock)
                else outer and isinstance(node, nodes.If | nodes.For)
            )
            super().step(node, frame)
            self.in_caption = outer
