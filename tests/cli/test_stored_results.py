"""A stored result that cannot be trusted gets one message, with the file and the fix."""

import json
import shutil
import subprocess

import pytest

from command_line import ROOT, in_process
from proofbox.course import results
from proofbox.course.lesson import Lesson

FRESHNESS = Lesson(ROOT / "generator/proofbox/retail/lessons/freshness")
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
    (message,) = in_process("build", cwd=tmp_path, status=2).splitlines()
    assert message.startswith("stored_results/freshness.json")
    assert cause in message


@pytest.mark.parametrize("command", ["build", "check"])
def test_a_missing_file(tmp_path, stored, command):
    stored.unlink()
    assert in_process(command, cwd=tmp_path, status=2) == (
        "stored_results/freshness.json is missing. "
        "Restore it from version control, or rerun `proofbox lab freshness`.\n"
    )


def test_a_missing_folder(tmp_path):
    said = in_process("build", "--results", "typo", cwd=tmp_path, status=2)
    assert said.startswith("typo holds no stored results")


def test_results_that_were_not_held_against_the_data(tmp_path, stored):
    unchecked = results.read(FRESHNESS, stored.parent)
    del unchecked["checked_against_data"]
    results.write({FRESHNESS: unchecked}, stored.parent)
    assert "has not passed the check" in in_process("build", cwd=tmp_path, status=2)


def test_a_formatter_does_not_break_the_seal(stored):
    before = results.read(FRESHNESS, stored.parent)
    stored.write_text(json.dumps(before, indent=4, sort_keys=False), "utf-8-sig", newline="\r\n")
    assert results.read(FRESHNESS, stored.parent) == before


def test_sorted_keys_and_javascripts_numbers_do_not_break_the_seal(stored):
    values = results.read(FRESHNESS, stored.parent) | {"edges": [1.0, -0.0, 1e21, 2.5, 1e-7]}
    results.write({FRESHNESS: values}, stored.parent)
    again = "console.log(JSON.stringify(JSON.parse(fs.readFileSync(0))))"
    text = subprocess.check_output(["node", "-e", again], input=stored.read_bytes())
    stored.write_text(json.dumps(json.loads(text), sort_keys=True))
    assert results.read(FRESHNESS, stored.parent)["arms"] == values["arms"]
