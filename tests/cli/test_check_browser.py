import functools

from command_line import edit, proofbox
from proofbox.plumbing.loopback import Files, serving


def test_run_is_pressed_at_every_setting_of_the_shipped_site(built_site):
    said = proofbox("check", "--browser", cwd=built_site.parent)
    settings = said.split(" at ")[1].split()[0]
    assert int(settings) > 20 + 4
    assert f"Pressed Run in the browser at {settings} settings" in said


def test_a_named_site_passes_until_it_is_broken(author, tmp_path_factory):
    proofbox("build", cwd=author)
    elsewhere = tmp_path_factory.mktemp("elsewhere")
    with serving(functools.partial(Files, directory=author)) as address:
        url = f"{address}dist"
        assert "at 4 settings" in proofbox("check", "--browser", url, cwd=elsewhere)

        edit(author / "dist/boxes.json", "over 5 days", "over 6 days")
        said = proofbox("check", "--browser", url, cwd=elsewhere, status=1)
        assert "/dist/tides/ with WINDOW = 5: the page shows" in said

        for runtime_file in (author / "dist/assets").glob("*.bin"):
            runtime_file.unlink()
        said = proofbox("check", "--browser", url, cwd=elsewhere, status=1)
        assert "no complete live output" in said

        said = proofbox("check", "--browser", f"{address}nowhere", cwd=elsewhere, status=2)
        assert "Cannot read" in said
