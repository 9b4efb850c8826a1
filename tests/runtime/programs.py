"""Varied small programs that played no part in deciding what the light edition holds."""

import doctest
import random
import re
import zipfile
from contextlib import suppress

from proofbox.runtime.bytecode import BRIDGE
from proofbox.runtime.node import pyodide_file

# Each statement runs as at Python's prompt, and an error does not end the program.
SESSION = """
for statement in {!r}:
    try:
        exec(compile(statement, "<example>", "single"))
    except Exception as error:
        print(repr(error))
"""
WRITTEN_IN_C = {"_pydecimal": "decimal", "_pydatetime": "datetime"}
MODULES = "array bisect calendar collections csv decimal fractions hashlib heapq itertools json"
MODULES += " math operator re statistics string struct textwrap"
UNENDING = re.compile(
    r"^_|pow|shift|factorial|comb|perm|sys|test|main|pr[a-z]*$|repeat|count|cycle"
)


def docstring_examples():
    """One for each docstring of the standard library that has examples."""
    with zipfile.ZipFile(pyodide_file("python_stdlib.zip")) as stdlib:
        for name in sorted(name for name in {*stdlib.namelist()} if not name.startswith(BRIDGE)):
            module = name.removesuffix(".py").removesuffix("/__init__").replace("/", ".")
            module = WRITTEN_IN_C.get(module, module)
            for text in re.findall(r'(?s)"""(.*?)"""', stdlib.read(name).decode(errors="replace")):
                with suppress(ValueError):  # its indents are uneven
                    if examples := doctest.DocTestParser().get_examples(text):
                        statements = [example.source for example in examples]
                        yield f"from {module} import *{SESSION.format(statements)}"


def random_calls(count, seed):
    """Each calls functions and methods, chosen by chance, on values that are chosen so too."""
    chance = random.Random(seed)

    def value():
        text = "".join(chr(chance.randrange(chance.choice([128, 0x600, 0x20000]))) for _ in "abc")
        number = chance.uniform(-1, 1) * 10 ** chance.choice([0, 1, 2, -300, 300])
        numbers = [chance.randrange(-3, 40) for _ in range(4)]
        codec = chance.choice(["utf-16", "latin-1", "gbk", "unicode_escape", "{:.30e}", "%r"])
        blob = chance.randbytes(5)
        choices = [text, text, number, numbers[0], numbers, codec, blob, {text: number}]
        return ascii(chance.choice([*choices, {*numbers}, complex(number, 1)]))

    def call(subject):
        names = f"[name for name in dir({subject}) if not re.search({UNENDING.pattern!r}, name)]"
        arguments = ", ".join(value() for _ in range(chance.choice([0, 1, 1, 2])))
        pick = f"(names := {names})[{chance.randrange(999)} % len(names)]"
        return f"print(ascii(getattr({subject}, {pick})({arguments})))\n"

    for _ in range(count):
        module = chance.choice(MODULES.split())
        statements = [call(module), call(module), *(call(value()) for _ in range(4))]
        yield f"import re, {module}{SESSION.format(statements)}"
