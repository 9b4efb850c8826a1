"""Calls every function and method of the everyday modules and types, with all sorts of arguments.

With tour.txt, this decides what the light edition holds. Neither need be complete: a job that goes
beyond the light edition is run on the full one.
"""

import bisect
import builtins
import collections
import contextlib
import copy
import datetime
import functools
import heapq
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


def method(value: Any, name: str) -> Any:
    return getattr(copy.copy(value), name)


warnings.simplefilter("ignore")
for module in MODULES:
    for name in dir(module):
        if not name.startswith("_") and name not in INTERACTIVE:
            call_in_every_way(functools.partial(getattr, module, name))
for value in VALUES:
    for name in sorted(set(dir(value)) - {"__pow__", "__rpow__", "__lshift__", "__rlshift__"}):
        call_in_every_way(functools.partial(method, value, name), (value,))
