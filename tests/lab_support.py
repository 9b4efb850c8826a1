"""Running the labs and their rebuilds, as the `lab` and `check` commands do."""

import json
from importlib import import_module

from proofbox.check.values import differences
from proofbox.plumbing.paths import SHIPPED_RESULTS
from proofbox.request import Request
from synthetic_shop import write_lines

LESSONS = ("freshness", "versioning")  # those that fit models
ALL_LESSONS = (*LESSONS, "leak_audit")


def request_for(folder, *files, settings="", **options):
    """A request for these tables of lines, saved in `folder`."""
    paths = [write_lines(lines, folder / f"orders-{i}.parquet") for i, lines in enumerate(files)]
    (folder / "proofbox.toml").write_text(settings, "utf-8")
    return Request(tuple(paths), folder / "proofbox.toml", **options)


def run_lab(lesson, request):
    results = import_module(f"proofbox.retail.lessons.{lesson}.lab").run(request)
    return json.loads(json.dumps(results, allow_nan=False))


def disagreements(lesson, results, request):
    """The names of the stored figures that the rebuild has otherwise."""
    figures = import_module(f"proofbox.retail.lessons.{lesson}.rebuild_lab").compare(
        results, request
    )
    return [
        difference.name
        for each in figures
        for difference in differences(each.name, each.stored, each.rebuilt, each.tolerance)
    ]


def shipped(lesson):
    return json.loads((SHIPPED_RESULTS / f"{lesson}.json").read_text("utf-8"))
