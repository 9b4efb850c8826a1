"""Code is compiled while the learner pauses. Nothing but the time shows it."""

import pytest

SPY = """{
    const { postMessage } = MessagePort.prototype;
    MessagePort.prototype.postMessage = function (...sent) {
        if (sent[0]?.type === "prepare") window.prepared = sent[0].attempt.source;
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
        learner.page.wait_for_function("(code) => window.prepared === code", arg=code)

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
