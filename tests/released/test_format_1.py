"""What users made with release 0.1.0 (commit fd95776) keeps opening. Never remake these files."""

import json
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect

from command_line import proofbox
from proofbox.retail.orders.settings import read_settings
from site_support.host import PREFIX, files_in, hosting
from site_support.learner import Learner

HERE = Path(__file__).parent
LEARNER = json.loads((HERE / "learner.json").read_bytes())


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    folder = shutil.copytree(HERE / "course", tmp_path_factory.mktemp("released") / "course")
    assert "No box changed." in proofbox("build", cwd=folder)
    return folder


@pytest.fixture
def returning(browser, course):
    """Opens an address of the rebuilt site, in a browser that holds the learner's old work."""
    with hosting(files_in(course / "dist")) as host:
        kept = [
            {"name": key.replace(":/", f":{PREFIX}", 1), "value": value}
            for key, value in LEARNER["localStorage"].items()
        ]
        state = {"origins": [{"origin": host.url.removesuffix(PREFIX), "localStorage": kept}]}
        with browser.new_context(storage_state=state) as context:

            def visit(address):
                page = context.new_page()
                page.goto(host.url + address)
                return Learner(page)

            yield visit


def test_the_lessons_build_and_their_results_hold(course):
    assert "trial run with 2 seeds" in (course / "dist/tides/index.html").read_text("utf-8")
    assert "the stored results agree" in proofbox("check", "--data", "days.txt", cwd=course)


def test_the_list_of_boxes_is_read_by_the_browser_check(course, tmp_path):
    shutil.copytree(course, tmp_path, dirs_exist_ok=True)
    shutil.copy(HERE / "boxes.json", tmp_path / "dist")
    assert "in the browser at 6 settings" in proofbox("check", "--browser", cwd=tmp_path)


def test_the_settings():
    settings = read_settings(HERE / "course/proofbox.toml")
    assert (settings.name, settings.currency, settings.horizon_days) == ("Tidy", "kr", 45)
    assert (settings.lags, settings.return_prefix) == (("0", "12h", "14d"), "R")
    assert (settings.date_order, settings.decimal) == ("dmy", ",")
    assert settings.columns == {"customer": "Buyer", "price": "Each"}


def test_the_audit_file(tmp_path):
    proofbox(
        "audit", HERE / "course/audit/audit.toml", "--json", "card.json", cwd=tmp_path, status=1
    )
    fields = json.loads((tmp_path / "card.json").read_bytes())["fields"]
    assert {name: (each["verdict"], each["leaked_rows"]) for name, each in fields.items()} == {
        "region": ("GO", 0),
        "plan": ("FIX", 6),
        "seats": ("GO", 1),
        "ticket_priority": ("FIX", 2),
        "industry": ("INVESTIGATE", None),
        "renewed_on": ("GO", None),
        "owner": ("GO", 3),
    }


def test_a_draft_and_a_link(returning):
    assert returning(LEARNER["link"]).run() == "from a link\n"
    assert returning("smoothing/").run() == "my draft\n"


def test_answers_to_tasks(returning):
    task = returning("smoothing/").page.locator(".task")
    expect(task).to_have_attribute("data-verdict", "passed")
    expect(task.locator(".cm-content")).to_contain_text("key=values.__getitem__")
    quiz = returning("tides/").page.locator(".task").nth(1)
    expect(quiz).to_have_attribute("data-verdict", "passed")
    expect(quiz.get_by_role("radio", name="3")).to_be_checked()
