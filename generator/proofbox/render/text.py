"""An author's texts as HTML: a lesson's, a task's and the first page's.

Each function adds what is wrong to `mistakes` and returns what it could make, so that the
snippets and links of a faulty text are still checked in the same run.
"""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from proofbox.course.lesson import slug_of
from proofbox.course.model import TASKS_SLOT, Heading, Parameter
from proofbox.course.project import Unit
from proofbox.plumbing.errors import Mistakes, did_you_mean
from proofbox.plumbing.paths import shown
from proofbox.render.jinja import Markdown, Source, render_markdown
from proofbox.render.markdown.addresses import INDEX, AddressError, Link, published
from proofbox.render.markdown.document import Context, Document, document
from proofbox.render.markdown.snippets import Snippet
from proofbox.render.placing import Placing, tag_of

__all__ = ["Snippet", "Text", "check_links", "index_text", "task_text", "text_of"]

_FOOTNOTES = re.compile(r'<hr class="footnotes-sep"|\Z')
# What TOML makes of \frac, \beta, \rho or \times between double quotes.
_LOST_BACKSLASH = re.compile(r"[\b\f]|\r(?=[a-z])|\t(?=imes|heta|ext|au|ilde|frac|o\b)")


@dataclass(frozen=True)
class Text:
    html: str = ""  # a lesson's holds a slot for each box and snippet, and one for the tasks
    title: str = ""  # a lesson's first heading, where lesson.toml gives no title
    order: tuple[str, ...] = ()  # the names of the boxes and snippets
    snippets: tuple[Snippet, ...] = ()
    has_lost_snippets: bool = False  # to a mistake, which has been noted
    headings: tuple[Heading, ...] = ()
    files: Mapping[str, Path] = field(default_factory=dict)  # by address, relative to the page
    anchors: frozenset[str] | None = frozenset()  # None if a mistake may have hidden some
    links: tuple[tuple[str, Link], ...] = ()  # each with its file and line


def text_of(
    unit: Unit, boxes: Mapping[str, Sequence[Parameter]], has_tasks: bool, mistakes: Mistakes
) -> Text:
    lesson, placing = unit.lesson, Placing(unit, boxes, has_tasks)
    path = lesson.folder / "lesson.md"
    context = Context(path, lesson.slug, frozenset(boxes), gives_title=not lesson.description.title)
    with mistakes.noting():
        markdown = render_markdown(Source.of(path), unit.names | placing.names, mistakes)
        read = document(markdown, context)
        text = _text(markdown, read, path, lesson.folder, mistakes)
        for line, cause in placing.misplaced(read.slots, [each.name for each in read.snippets]):
            mistakes.add(f"{shown(path)}:{line}: {cause}")
        placed = dict.fromkeys(name for _, name in read.slots)
        if not markdown.failed and not read.faults:
            for name in (name for name in boxes if name not in placed):
                mistakes.add(f"{shown(path)} must hold {tag_of(name)} once, on its own line.")
            if context.gives_title and not read.outline.title:
                mistakes.add(f"{shown(path)}:1: the lesson has no title. Start with `# A title`.")
        html = placing.with_charts(read.html)
        if has_tasks and "tasks" not in placed:
            html = _FOOTNOTES.sub(lambda rest: f"{TASKS_SLOT}\n{rest[0]}", html, count=1)
        snippets = _whole(read.snippets, markdown.failed, boxes)
        names = {*boxes, *(snippet.name for snippet in snippets)}
        order = tuple(name for name in placed | dict.fromkeys(boxes) if name in names)
        anchors = None if text.anchors is None else text.anchors.union(["tasks"] * has_tasks)
        lost = anchors is None or bool(read.faults) or len(snippets) < len(read.snippets)
        return replace(
            text, html=html, order=order, snippets=snippets, has_lost_snippets=lost, anchors=anchors
        )
    return Text(order=tuple(boxes), has_lost_snippets=True, anchors=None)


def task_text(source: Source, names: Mapping[str, Any], folder: Path, mistakes: Mistakes) -> Text:
    """A question, hint or explanation of the lesson in `folder`."""
    if "$" in source.text and _LOST_BACKSLASH.search(source.text):
        mistakes.add(
            f"{shown(source.path)}:{source.line}: between double quotes, TOML takes a formula's "
            "backslashes for its own. Put the text between ''' and '''."
        )
        return Text()
    markdown = render_markdown(source, names, mistakes)
    read = document(markdown, Context(source.path, slug_of(folder.name), is_task=True))
    return _text(markdown, read, source.path, folder, mistakes)


def index_text(lessons: Path, mistakes: Mistakes) -> Text:
    path = lessons.absolute() / "index.md"
    if path.exists():
        with mistakes.noting():
            markdown = render_markdown(Source.of(path), {}, mistakes)
            read = document(markdown, Context(path, INDEX))
            return _text(markdown, read, path, path.parent, mistakes)
    return Text()


def check_links(pages: Mapping[str, Sequence[Text]], mistakes: Mistakes) -> None:
    """`pages` gives all of each page's texts, by its slug. The first page's slug is ""."""
    for place, link in (each for texts in pages.values() for text in texts for each in text.links):
        if link.slug != INDEX and link.slug not in pages:
            fix = did_you_mean(link.slug, pages) or " Mend the address."
            mistakes.add(f"{place}: the link to {link.address} leads to no lesson.{fix}")
            continue
        texts = pages.get(link.slug, ())
        if link.anchor in ("", "top") or any(text.anchors is None for text in texts):
            continue
        anchors = {anchor for text in texts for anchor in text.anchors or ()}
        is_task = "tasks" in anchors and re.fullmatch(r"task-\d+", link.anchor)
        if link.anchor not in anchors and not is_task:
            fix = did_you_mean(link.anchor, anchors) or " Mend what follows the #."
            mistakes.add(f"{place}: the link to {link.address} leads to no heading.{fix}")


def _text(markdown: Markdown, read: Document, path: Path, folder: Path, mistakes: Mistakes) -> Text:
    where, faults, files, links = shown(path), list(read.faults), {}, []
    for line, target in read.targets:
        if line in markdown.failed:
            continue
        if isinstance(target, Link):
            links.append((f"{where}:{line}", target))
            continue
        try:
            if file := published(target, folder):
                files[target.address] = file
        except AddressError as error:
            faults.append((line, str(error)))
    for line, cause in sorted(faults):
        if line not in markdown.failed:  # it would only be the gap that Jinja left
            mistakes.add(f"{where}:{line}: {cause}")
    return Text(
        read.html,
        read.outline.title,
        headings=tuple(read.outline.headings),
        files=files,
        anchors=None if markdown.failed and not read.html else read.anchors,
        links=tuple(links),
    )


def _whole(
    snippets: Iterable[Snippet], failed: frozenset[int], boxes: Iterable[str]
) -> tuple[Snippet, ...]:
    """Those that are worth running: no mistake has left a gap in them, or in what they follow."""
    kept, runnable = [], {None, *boxes}
    for snippet in snippets:
        last = snippet.expected_line + (snippet.expected or "").count("\n")
        lines = range(snippet.line, max(last, snippet.lines[-1] + 1))
        if snippet.after in runnable and failed.isdisjoint(lines):
            kept.append(snippet)
            runnable.add(snippet.name)
    return tuple(kept)
