"""From parsed options to what the pipeline takes."""

from argparse import Namespace
from pathlib import Path
from typing import Any

from proofbox.course.project import Project
from proofbox.plumbing.paths import FOLDERS
from proofbox.request import Request

DEFAULT_SETTINGS = Path("proofbox.toml")


def project_of(arguments: Namespace) -> Project:
    settings = _settings(arguments)
    return Project(**{name: getattr(arguments, name) for name in FOLDERS}, settings=settings)


def request_of(arguments: Namespace, **options: Any) -> Request:
    return Request(tuple(arguments.data or ()), _settings(arguments), **options)


def _settings(arguments: Namespace) -> Path | None:
    return arguments.settings or (DEFAULT_SETTINGS if DEFAULT_SETTINGS.exists() else None)
