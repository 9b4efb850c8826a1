import re

import pytest


def addresses(html):
    return re.findall(r'(?:href|src|srcset)="(.*?)"', html)


@pytest.mark.parametrize(
    ("typed", "published"),
    [
        ("../other_one/", "../other-one/"),
        ("../other-one", "../other-one/"),
        ("../other_one/lesson.md#the-second-part", "../other-one/#the-second-part"),
        ("../other-one/index.html#other", "../other-one/#other"),
        ("lesson.md#title", "../this-one/#title"),
        ("#title", "#title"),
        ("#task-1", "#task-1"),
        ("../index.md", "../"),
        ("..", "../"),
        ("../licences.html", "../licences.html"),
        ("../../syllabus.html", "../../syllabus.html"),
        ("/teaching/", "/teaching/"),
        ("https://example.org/ü?a=b#c", "https://example.org/%C3%BC?a=b#c"),
        ("mailto:a@example.org", "mailto:a@example.org"),
        ("{{ results.url }}", "https://example.org/a_(b)?c=d"),
        ("https://example.org/?q={{ results.word }}", "https://example.org/?q=a%20%26%23b"),
    ],
)
def test_where_a_link_leads(writer, typed, published):
    values = {"url": "https://example.org/a_(b)?c=d", "word": "a &#b"}
    page = writer.html(f'[a]({typed}) <a href="{typed}">b</a>', tasks=True, **values)
    assert addresses(page) == [published] * 2


def test_only_the_files_referred_to_are_published(writer):
    used = {name: writer.write(name) for name in ("img/a ü.png", "data.csv", "b.svg", "c#1.png")}
    writer.write("answers.csv")
    text = writer.text(
        "![a](<./img/a ü.png>) ![a](img/a%20%C3%BC.png?raw=true) [d](../this_one/data.csv)\n"
        "![c](./{{ results.name }}.png) `![](answers.csv)`\n\n"
        '<picture><source srcset="b.svg 2x"><img src=b.svg></picture>\n'
        '<!-- <img src="answers.csv"> -->',
        name="c#1",
    )
    assert text.files == used
    assert addresses(text.html)[:6] == [
        "img/a%20%C3%BC.png",
        "img/a%20%C3%BC.png?raw=true",
        "data.csv",
        "c%231.png",
        "b.svg 2x",
        "b.svg",
    ]


def test_a_file_is_looked_for_again_in_a_text_that_has_not_changed(writer):
    picture = writer.write("a.png")
    assert writer.mistakes("![](a.png)") == []
    picture.unlink()
    assert len(writer.mistakes("![](a.png)")) == 1


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("![](curve.png)", "no file curve.png in lessons/this_one. Did you mean 'img/curve.png'?"),
        ('<img alt="a" src="gone.png">', "no file gone.png"),
        ("[a](img)", "no file img"),
        ("![](../shared.png)", "lies outside lessons/this_one"),
        ("![](img/%2e%2e/../shared.png)", "lies outside"),
        ("![](alias.png)", "lies outside"),
        ("![]({{ results.path }})", "lies outside"),
        ("[a](../../proofbox.toml)", "lies outside"),
        ("[a](../othr_one/)", "leads to no lesson. Did you mean 'other-one'"),
        ("[a](../other_one/#second-part)", "Did you mean 'the-second-part'?"),
        ("[a](#tasks)", "leads to no heading"),
        ("[a]({{ results.script }})", "could run a script"),
    ],
)
def test_a_dead_address_is_a_mistake(writer, typed, cause):
    writer.write("img/curve.png")
    writer.write("../../proofbox.toml")
    shared = writer.write("../shared.png")
    (writer.folder / "alias.png").symlink_to(shared)
    text, [said] = writer.read(
        f"{{% if 1 %}}\nA line,\nand {typed}\n{{% endif %}}", path=shared, script="javascript:go()"
    )
    assert said.startswith("lesson.md:4: ")
    assert cause in said
    assert text.files == {}


def test_the_first_page_links_to_lessons_and_has_files_of_its_own(writer):
    logo = writer.write("../logo.png")
    writer.write("../index.md", "# Hi\n\n![](logo.png) [a](other_one/lesson.md)\n[b](gone/)")
    [said] = writer.mistakes("[up](../#hi)")
    assert said.startswith("lessons/index.md:4: the link to gone/ leads to no lesson.")
    assert addresses(writer.index.html) == ["logo.png", "./other-one/", "./gone/"]
    assert writer.index.files == {"logo.png": logo}
