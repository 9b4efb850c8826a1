import pytest

from proofbox.runtime import Job, Outcome, build_runtime, light, run_jobs, wasm
from proofbox.runtime.node import node_modules

BYTE_BUDGET = 1_750_000  # with the page, 3.5 times less than stock Pyodide


def test_first_download_stays_within_budget():
    runtime = build_runtime()
    assert sum(runtime.files[name].stat().st_size for name in runtime.first) < BYTE_BUDGET


@pytest.mark.slow
def test_everyday_code_stays_light_and_gives_what_the_full_edition_gives(run_on):
    assert run_on("light", *light.tour_jobs()) == run_on("full", *light.tour_jobs())


@pytest.mark.parametrize(
    ("code", "printed"),
    [
        (r'print("\N{POUND SIGN}")', "£"),
        ('import unicodedata as u; print(u.category("é"))', "Ll"),
        ('import unicodedata as u; print(u.normalize("NFKC", "ﬁ"))', "fi"),
        ("ﬁ = 1; print(fi)", "1"),
        ('import _codecs_cn as c; print(c.getcodec("gbk").encode("中")[0].hex())', "d6d0"),
        ('print("日".encode("euc_jp").hex())', "c6fc"),
        ('print("£".encode("ascii", "namereplace").decode())', r"\N{POUND SIGN}"),
        ("import sys; del sys.modules['zipimport']; import zipimport; print(1)", "1"),
        ("import _imp; print(_imp.get_frozen_object('zipimport').co_name)", "<module>"),
        ("open('<a>', 'w').write('1'); print(open('<a>').read())", "1"),
        ("try: import tomllib\nexcept BaseException: print('caught')\nelse: print(1)", "1"),
    ],
)
def test_a_job_that_needs_more_begins_again_unnoticed(code, printed):
    outcomes = run_jobs([Job(f"print('start')\n{code}")], timeout=120)
    assert outcomes == [Outcome("done", f"start\n{printed}\n", needed_full=True)]


def test_carets_stand_right_under_wide_characters():
    (outcome,) = run_jobs([Job('"日本" + 1')], timeout=120)
    assert "\n    ~~~~~~~^~~\n" in outcome.failure.message


def test_another_node_would_build_the_same_module(run_on):
    (outcome,) = run_on("light", "import sys; print(sys._emscripten_info.runtime)")
    assert outcome.output == "Proofbox\n"


def test_a_module_that_is_not_edited_is_written_back_unchanged():
    binary = (node_modules() / "pyodide/pyodide.asm.wasm").read_bytes()
    assert wasm.Module(binary).binary() == binary
