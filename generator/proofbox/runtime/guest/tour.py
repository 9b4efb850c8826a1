"""Calls every function and method of the everyday modules and types, with all sorts of arguments.

With the other tour files, this decides what the light edition holds. None need be complete: a job
that goes beyond the light edition is run on the full one.
"""

import _ast
import array
import bisect
import builtins
import collections
import contextlib
import copy
import datetime
import decimal
import functools
import hashlib
import heapq
import io
import itertools
import math
import operator
import re
import warnings
from collections.abc import Callable, Iterator
from typing import Any

MOMENT = datetime.datetime(2011, 3, 1, 12, 30)
ARGUMENTS = (2, -0.5, 2.5, "a b", "é日", b"a", [2, 1], (1.5, 2), {1}, {"a": 1}, slice(1), abs, None)
VALUES: tuple[Any, ...] = (
    *ARGUMENTS,
    *(True, 10**30, "😀", range(3), frozenset("a"), re.compile("a"), re.match("(a)", "a")),
    *(MOMENT, MOMENT.date(), MOMENT.time(), MOMENT - datetime.datetime.min, datetime.UTC),
    *(collections.deque("ab"), collections.OrderedDict(a=1), collections.defaultdict(list)),
    *(1j, bytearray(b"a b"), array.array("i", [2, 1]), list[int], int | str, KeyError(1)),
    *(decimal.Decimal("2.5"), decimal.Context(prec=40), io.StringIO("a\nb"), io.BytesIO(b"a\nb")),
)
UNCOPYABLE: tuple[Callable[[], Any], ...] = (
    *({"a": 1}.keys, {"a": 1}.items, {"a": 1}.values, lambda: (n for n in "ab"), hashlib.sha256),
    *(lambda: memoryview(bytearray(b"ab")), lambda: vars(int)),
)
MODULES = (builtins, bisect, functools, heapq, itertools, math, operator)
INTERACTIVE = {"breakpoint", "exit", "help", "input", "license", "open", "quit"}


def call_in_every_way(find: Callable[[], Any], more_arguments: tuple[Any, ...] = ()) -> None:
    choices = (*ARGUMENTS, *more_arguments)
    for count in range(3):
        for arguments in itertools.product(choices, repeat=count):
            with contextlib.suppress(Exception):
                result = find()(*map(copy.copy, arguments))
                repr(list(itertools.islice(result, 3)) if isinstance(result, Iterator) else result)


def method(make: Callable[[], Any], name: str) -> Any:
    return getattr(make(), name)


def compile_as_a_cell(source: str) -> None:
    tree: Any = compile(source, "<tour>", "exec", _ast.PyCF_ONLY_AST)
    compile(tree, "<tour>", "exec")


warnings.simplefilter("ignore")
for module in MODULES:
    for name in dir(module):
        if not name.startswith("_") and name not in INTERACTIVE:
            call_in_every_way(functools.partial(getattr, module, name))
for make in [*UNCOPYABLE] + [functools.partial(copy.copy, value) for value in VALUES]:
    for name in sorted(set(dir(make())) - {"__lshift__", "__rlshift__"}):
        if "pow" not in name or make() != 10**30:  # which would never end
            call_in_every_way(functools.partial(method, make, name), (make(),))
