"""`help`, which says where the standard library's descriptions went."""

import inspect
import pydoc
import sys

ADDRESS = "https://docs.python.org/3/library/"
LEFT_OUT = "Most of the standard library's descriptions are left out here, to load faster. See "


def show(subject: object) -> None:
    pydoc.help(subject)
    if isinstance(subject, str):
        subject = pydoc.locate(subject)
    module = inspect.getmodule(subject) or inspect.getmodule(type(subject))
    name = module.__name__.partition(".")[0] if module else ""
    if name in sys.stdlib_module_names and not subject.__doc__:
        print(f"{LEFT_OUT}{ADDRESS}{name}.html")
