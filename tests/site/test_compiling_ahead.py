"""Code is compiled by the build, or while the learner pauses. Nothing but the time shows it."""

import pytest
from playwright.sync_api import expect

SPY = """{
    window.orders = {};
    const { postMessage } = MessagePort.prototype;
    MessagePort.prototype.postMessage = function (...sent) {
        if (sent[0]?.attempt) window.orders[sent[0].type] = sent[0].attempt;
        postMessage.apply(this, sent);
    };
}"""


@pytest.fixture
def pause_on(learner):
    learner.run("print(0)")
    learner.wait_for_editor()
    learner.page.evaluate(f"() => {SPY}")

    def type_and_pause(code):
        learner.editor.fill(code)
        learner.page.wait_for_function("(code) => orders.prepare?.source === code", arg=code)

    return type_and_pause


def test_a_pause_runs_nothing_and_changes_no_output(learner, pause_on):
    pause_on("while True: pass")
    pause_on("def broken(:")
    pause_on("print('old')")
    assert learner.run("print('new')") == "new\n"
    addresses = "print([id(object()), id([]), id(lambda: 0)])"
    pause_on(addresses)
    after_a_pause = learner.run()
    assert learner.run() == after_a_pause


def test_what_the_compiler_says_comes_once_and_with_the_run(learner, pause_on):
    pause_on("x = 1\nx is 1")
    assert learner.output() == "0\n"
    assert learner.run().count("SyntaxWarning") == 1
    pause_on("def broken(:")
    assert "SyntaxError" in learner.run(state="error")


def test_a_shipped_box_runs_from_bytecode_until_it_is_changed(slugs, host, visit):
    for slug in slugs:
        learner = visit(f"{host.url}{slug}/")
        learner.page.evaluate(f"() => {SPY}")
        learner.run()
        expect(learner.mark).to_have_text("Live, and equal to the checked output")
        assert learner.page.evaluate("orders.run.bytecode")
        assert learner.run("print(42)") == "42\n"
