import shutil
import signal
from pathlib import Path

import pytest

from command_line import ROOT, edit, in_process, proofbox, snapshot
from proofbox.plumbing.files import digest, write_together


def test_the_committed_boxes_are_what_the_generator_writes(built_site):
    def boxes(folder):
        return {path.name: path.read_bytes() for path in (folder / "boxes").glob("*.py")}

    assert boxes(built_site.parent) == boxes(ROOT)
    assert set(boxes(ROOT)) == {"freshness.py", "versioning.py", "leak_audit.py"}


@pytest.mark.slow
def test_an_empty_folder_gets_the_shipped_lessons(tmp_path, built_site):
    assert "using the shipped lessons" in proofbox(cwd=tmp_path)
    for page in ("", "freshness", "versioning", "leak-audit"):
        built = (tmp_path / "dist" / page / "index.html").read_bytes()
        assert built == (built_site / page / "index.html").read_bytes()


@pytest.mark.slow
def test_a_build_from_an_empty_cache_gives_the_same_files(tmp_path, built_site, monkeypatch):
    def files(site):
        return {path.relative_to(site): digest(content) for path, content in snapshot(site).items()}

    monkeypatch.setenv("PROOFBOX_CACHE", str(tmp_path / "cache"))
    assert "first run only" in proofbox(cwd=tmp_path)
    assert files(tmp_path / "dist") == files(built_site)


def test_building_twice_writes_nothing(author):
    def times():
        return {
            path: path.stat().st_mtime_ns for path in snapshot(author / "boxes", author / "dist")
        }

    assert "Wrote boxes/tides.py" in in_process("build", cwd=author)
    before = times()
    assert "No box changed." in in_process("build", cwd=author)
    assert times() == before


def test_a_failed_check_leaves_the_boxes_and_the_site_whole(author):
    in_process("build", cwd=author)
    before = snapshot(author / "boxes", author / "dist")
    edit(author / "lessons/tides/box.py.jinja", "max(smooth)", "min(smooth)")
    assert "printed 'Warmest average" in in_process("build", cwd=author, status=1)
    assert snapshot(author / "boxes", author / "dist") == before


def test_a_hand_edit_is_kept_and_checked_as_it_is(author):
    in_process("build", cwd=author)
    edit(author / "boxes/tides.py", "max(smooth)", "min(smooth)")
    before = snapshot(author / "boxes", author / "dist")
    assert "boxes/tides.py was edited by hand" in in_process("build", cwd=author, status=2)
    assert "has 'Warmest average: 24.6" in in_process("check", cwd=author, status=1)
    assert snapshot(author / "boxes", author / "dist") == before


def test_other_line_ends_are_no_edit(author):
    in_process("build", cwd=author)
    box = author / "boxes/tides.py"
    box.write_bytes(box.read_bytes().replace(b"\n", b"\r\n"))
    assert "Wrote boxes/tides.py" in in_process("build", cwd=author)


def test_out_loses_only_what_proofbox_wrote(author):
    in_process("new", "moon", cwd=author)
    in_process("build", cwd=author)
    theirs = [author / name for name in ("dist/CNAME", "dist/assets/logo.svg", "boxes/mine.py")]
    for path in theirs:
        path.write_text("mine")
    shutil.rmtree(author / "lessons/moon")
    assert "Removed boxes/moon.py" in in_process("build", cwd=author)
    assert not (author / "dist/moon").exists()
    assert [path.read_text() for path in theirs] == ["mine"] * 3


def test_out_never_overwrites_anothers_file(author):
    (author / "www").mkdir()
    (author / "www/index.html").write_text("mine")
    said = in_process("build", "--out", "www", cwd=author, status=2)
    assert "www/index.html was not written by Proofbox" in said
    assert snapshot(author / "www") == {author / "www/index.html": b"mine"}


@pytest.mark.parametrize("step", ["write_bytes", "replace"])
def test_an_interruption_waits_until_every_file_is_written(tmp_path, monkeypatch, step):
    paths = [tmp_path / name for name in "abc"]
    write_together(dict.fromkeys(paths, "old"))
    real = getattr(Path, step)
    signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job ignores it

    def interrupted(*arguments):
        real(*arguments)
        signal.raise_signal(signal.SIGINT)

    monkeypatch.setattr(Path, step, interrupted)
    with pytest.raises(KeyboardInterrupt):
        write_together(dict.fromkeys(paths, "new"))
    assert snapshot(tmp_path) == dict.fromkeys(paths, b"new")


def test_a_site_that_cannot_be_written_leaves_the_boxes_too(author):
    (author / "taken").write_text("a file")
    assert "Cannot write taken/" in in_process("build", "--out", "taken", cwd=author, status=2)
    assert snapshot(author / "boxes") == {}


def test_export_overwrites_only_an_export(author):
    in_process("export", "tides", cwd=author)
    in_process("export", "tides", cwd=author)
    (author / "mine.html").write_text("mine")
    assert "not an export" in in_process(
        "export", "tides", "--to", "mine.html", cwd=author, status=2
    )
    assert "Did you mean 'tides'?" in in_process("export", "tide", cwd=author, status=2)


def test_a_terminal_that_cannot_show_a_name_is_no_failure(author, monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "ascii")
    assert "caf\\xe9" in proofbox("build", "--out", "café", cwd=author)
