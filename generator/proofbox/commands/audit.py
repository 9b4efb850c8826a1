"""`proofbox audit`."""

from argparse import Namespace

from proofbox.audit import command
from proofbox.paths import shown


def run(arguments: Namespace) -> int:
    path = arguments.file
    if arguments.example:
        path = command.write_example(arguments.example)
        print(f"Wrote an example to {shown(path)}. Its audit:\n")
    return command.run(path, arguments.json, arguments.show_sql)
