"""A stored result that cannot be trusted gets one message, with the file and the fix."""

import json
import shutil

import pytest

from command_line import ROOT, proofbox
from proofbox.course import results
from proofbox.course.lesson import Lesson
from shipped import SHIPPED

FRESHNESS = Lesson(SHIPPED / "freshness")
DAMAGE = {
    "cut": (lambda data: data[: len(data) // 2], "cut or is not JSON"),
    "empty": (lambda data: b"", "cut or is not JSON"),
    "another shape": (lambda data: b"[]", "does not say its format"),
    "a digit": (lambda data: data.replace(b'"ap": [0.5', b'"ap": [0.6', 1), "checksum"),
    "a key": (lambda data: data.replace(b'"arms"', b'"legs"'), "checksum"),
    "no seal": (lambda data: data.replace(b'"checksum"', b'"x"'), "checksum"),
    "newer": (lambda data: data.replace(b'"format": 1', b'"format": 2'), "Upgrade Proofbox"),
    "not text": (lambda data: b"\xff\xfe" + data, "UTF-8"),
}


@pytest.fixture
def stored(tmp_path):
    return shutil.copytree(ROOT / "stored_results", tmp_path / "stored_results") / "freshness.json"


@pytest.mark.parametrize(("damage", "cause"), DAMAGE.values(), ids=DAMAGE)
def test_a_damaged_file(tmp_path, stored, damage, cause):
    stored.write_bytes(damage(stored.read_bytes()))
    (message,) = proofbox("build", cwd=tmp_path, status=2).splitlines()
    assert message.startswith("stored_results/freshness.json")
    assert cause in message


@pytest.mark.parametrize("command", ["build", "check"])
def test_a_missing_file(tmp_path, stored, command):
    stored.unlink()
    assert proofbox(command, cwd=tmp_path, status=2) == (
        "stored_results/freshness.json is missing. "
        "Restore it from version control, or rerun `proofbox lab freshness`.\n"
    )


def test_a_missing_folder(tmp_path):
    said = proofbox("build", "--results", "typo", cwd=tmp_path, status=2)
    assert said.startswith("typo holds no stored results")


def test_results_that_were_not_held_against_the_data(tmp_path, stored):
    unchecked = results.read(FRESHNESS, stored.parent)
    del unchecked["checked_against_data"]
    results.write({FRESHNESS: unchecked}, stored.parent)
    assert "has not passed the check" in proofbox("build", cwd=tmp_path, status=2)


def test_a_formatter_does_not_break_the_seal(stored):
    before = results.read(FRESHNESS, stored.parent)
    stored.write_text(json.dumps(before, indent=4, sort_keys=False), "utf-8-sig", newline="\r\n")
    assert results.read(FRESHNESS, stored.parent) == before
