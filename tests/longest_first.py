"""A pytest plugin: the files that took longest last time go first, so that no core ends alone."""

import math
from collections import Counter

KEY = "proofbox/seconds"
seconds = Counter()


def file_of(test):
    return test.nodeid.partition("::")[0]


def pytest_collection_modifyitems(config, items):
    known = config.cache.get(KEY, {})
    items.sort(key=lambda item: -known.get(file_of(item), math.inf))


def pytest_runtest_logreport(report):
    seconds[file_of(report)] += report.duration


def pytest_terminal_summary(config):
    if not hasattr(config, "workerinput"):
        config.cache.set(KEY, config.cache.get(KEY, {}) | seconds)
