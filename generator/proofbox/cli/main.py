"""The command line. It imports a command's module only to run it, which keeps --help quick."""

import gc
import importlib
import io
import signal
import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Sequence
from pathlib import Path

from proofbox import __version__
from proofbox.plumbing.errors import ProofboxError
from proofbox.plumbing.paths import FOLDERS
from proofbox.request import FULL_SEEDS

COMMANDS = {
    "build": "stored results -> boxes -> check -> static site (the default)",
    "serve": "build, serve on this machine, and rebuild and reload on a save",
    "check": "check the boxes as they are on disk, and change nothing",
    "lab": "rerun the labs and rewrite the stored results",
    "audit": "audit your own tables for snapshot leaks",
    "new": "start a lesson of your own",
    "export": "write a lesson as one HTML file that needs no network",
}
FOLDER_HELP = {
    "results": "the stored results",
    "boxes": "the generated boxes",
    "out": "the site",
    "lessons": "your own lessons",
}
MOST_SEEDS = 200
INTERRUPTED, PIPE_CLOSED, TERMINATED = 130, 141, 143  # as shells report those signals


class Terminated(BaseException):
    """`kill` unwinds as Ctrl+C does, so that workers end and temporary files go."""


def main(argv: Sequence[str] | None = None) -> int:
    arguments = parse(list(sys.argv[1:] if argv is None else argv))
    gc.set_threshold(100_000)  # importing scikit-learn otherwise sets off hundreds of collections
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # users' names, in an ASCII terminal
    signal.signal(signal.SIGTERM, _terminate)
    try:
        return run_command(arguments)
    except BrokenPipeError:  # as in `proofbox audit ... | head`
        sys.stdout = None  # or Python fails again, when it flushes at exit
        return PIPE_CLOSED
    except KeyboardInterrupt:
        print("\nStopped. No file was left half written.", file=sys.stderr)
        return INTERRUPTED
    except Terminated:
        return TERMINATED
    finally:
        gc.freeze()  # or Python sweeps all of those objects once more before it exits


def parse(words: list[str]) -> Namespace:
    if not words or (words[0].startswith("-") and words[0] not in ("-h", "--help", "--version")):
        words = ["build", *words]
    return _parser().parse_args(words)


def run_command(arguments: Namespace) -> int:
    try:
        return int(importlib.import_module(f"proofbox.cli.{arguments.command}").run(arguments))
    except ProofboxError as error:
        print(error, file=sys.stderr)
        return error.exit_status


def _terminate(*_: object) -> None:
    raise Terminated


def _parser() -> ArgumentParser:
    parser = ArgumentParser(
        prog="proofbox",
        description="Turns lab results into checked Python exercises that run in the page.",
        epilog="Exit status: 0 for success, 1 for a failed check, 2 for bad input. "
        "In a checkout, `python3 build.py test` runs the tests.",
    )
    parser.add_argument("--version", action="version", version=f"proofbox {__version__}")
    choices = parser.add_subparsers(dest="command", metavar="COMMAND", required=True)
    commands = {
        name: choices.add_parser(name, help=text, description=f"{text[0].upper()}{text[1:]}.")
        for name, text in COMMANDS.items()
    }
    commands["serve"].add_argument("--port", type=int, default=8000, help="default: 8000")
    commands["new"].add_argument("name", metavar="NAME", help="its folder and its address")
    commands["export"].add_argument("lesson", metavar="LESSON")
    commands["export"].add_argument("--to", type=Path, metavar="FILE", help="default: LESSON.html")
    _add_check_options(commands["check"])
    _add_lab_options(commands["lab"])
    _add_audit_options(commands["audit"])
    for name in COMMANDS.keys() - {"audit"}:
        commands[name].add_argument(
            "--settings", type=Path, metavar="FILE", help="default: proofbox.toml, if it is there"
        )
        folders = commands[name].add_argument_group("folders")
        for option, default in FOLDERS.items():
            text = f"{FOLDER_HELP[option]} (default: {default})"
            folders.add_argument(
                f"--{option}", type=Path, default=default, metavar="DIR", help=text
            )
    return parser


def _add_check_options(check: ArgumentParser) -> None:
    _add_data_options(check, "*", "also rebuild the stored results from the raw data")
    check.add_argument("--full", action="store_true", help="rebuild every seed and interval")
    check.add_argument(
        "--mutants",
        nargs="*",
        metavar="LESSON",
        help="also make small slips in each box and solution, and list those that nothing notices",
    )
    check.add_argument(
        "--browser",
        nargs="?",
        const="",
        metavar="URL",
        help="also press Run at every setting of the built site; given a URL, check only that",
    )


def _add_lab_options(lab: ArgumentParser) -> None:
    lab.add_argument("names", nargs="*", metavar="LESSON", help="default: all that have a lab")
    _add_data_options(lab, "+", "the raw data, if not the lab's own default")
    lab.add_argument(
        "--seeds",
        type=_seeds,
        default=FULL_SEEDS,
        metavar="N",
        help=f"fewer than the default {FULL_SEEDS} make a trial, and its pages say so",
    )
    lab.add_argument("--dask", metavar="ADDRESS", help="send the fits to this Dask scheduler")


def _add_data_options(command: ArgumentParser, count: str, purpose: str) -> None:
    command.add_argument(
        "--data",
        type=Path,
        nargs=count,
        action="extend",
        metavar="PATH",
        help=f"{purpose} (CSV, xlsx or Parquet files, or a folder of them)",
    )


def _add_audit_options(audit: ArgumentParser) -> None:
    source = audit.add_mutually_exclusive_group(required=True)
    source.add_argument("file", nargs="?", type=Path, metavar="AUDIT.toml", help="what to audit")
    source.add_argument(
        "--example", type=Path, metavar="DIR", help="write a small example there and audit it"
    )
    audit.add_argument("--json", type=Path, metavar="FILE", help="also write the scorecard as JSON")
    audit.add_argument("--show-sql", action="store_true", help="print the SQL that was run")


def _seeds(text: str) -> int:
    if not (text.isdecimal() and 1 <= int(text) <= MOST_SEEDS):
        raise ArgumentTypeError(f"give a whole number from 1 to {MOST_SEEDS}")
    return int(text)
