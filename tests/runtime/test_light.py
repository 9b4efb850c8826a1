import pytest

from proofbox.runtime import Job, Outcome, build_runtime, light, run_jobs, wasm
from proofbox.runtime.node import node_modules

BYTE_BUDGET = 2_400_000


def test_first_download_stays_within_budget():
    runtime = build_runtime()
    assert sum(runtime.files[name].stat().st_size for name in runtime.first) < BYTE_BUDGET


def test_everyday_code_stays_light_and_gives_what_the_full_edition_gives(run_on):
    assert run_on("light", *light.tour_lines()) == run_on("full", *light.tour_lines())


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
        ("open('<a>', 'w').write('1'); print(open('<a>').read())", "1"),
        ("try: import pprint\nexcept BaseException: print('caught')\nelse: print(1)", "1"),
    ],
)
def test_a_job_that_needs_more_begins_again_unnoticed(code, printed):
    outcomes = run_jobs([Job(f"print('start')\n{code}")], timeout=120)
    assert outcomes == [Outcome("done", f"start\n{printed}\n", needed_full=True)]


def test_large_numbers_are_found_in_constants_and_offsets_but_not_when_negative():
    constant, offset, negative = "41b09bd500", "2f01b09b55", "4180807c"
    assert wasm.large_numbers(bytes.fromhex(constant)) == {0x154DB0}
    assert wasm.large_numbers(bytes.fromhex(offset)) == {0x154DB0}
    assert wasm.large_numbers(bytes.fromhex(negative)) == set()


def test_a_module_that_is_not_edited_is_written_back_unchanged():
    binary = (node_modules() / "pyodide/pyodide.asm.wasm").read_bytes()
    assert wasm.Module(binary).binary() == binary
