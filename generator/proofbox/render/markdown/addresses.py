"""Where a text's links and images lead: to a page of the course, to a file, or away from it."""

import os
import posixpath
import re
import string
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote, unquote

from markdown_it.common.normalize_url import normalizeLink, validateLink

from proofbox.course.lesson import slug_of
from proofbox.plumbing.errors import did_you_mean
from proofbox.plumbing.paths import shown
from proofbox.render import inserted

INDEX = ""  # the slug of the first page
_PAGE_FILES = ("lesson.md", "index.md", "index.html")
_SITE_FILES = ("licences.html", "boxes.json", "embed.js", "embed.json")
_PARTS = re.compile(r"([^?#]*)([^#]*)#?(.*)", re.DOTALL)
_TYPED_PUNCTUATION = re.compile(f"[{re.escape(string.punctuation)}]|$")


@dataclass(frozen=True)
class Link:
    """To a page of the course."""

    address: str
    slug: str
    anchor: str


@dataclass(frozen=True)
class File:
    address: str  # from the text's folder
    is_embedded: bool


class AddressError(Exception):
    pass


def resolved(typed: str, page: str, *, embeds: bool) -> tuple[str, Link | File | None]:
    """The address to publish on the page with this slug, and what must be there for it to work."""
    address = _with_values(typed.strip())
    if inserted.MASKED.search(typed) and not validateLink(re.sub(r"[\0- ]", "", address)):
        raise AddressError(f"the inserted address {address!r} could run a script. Leave it out.")
    if re.match(r"[a-zA-Z][\w+.-]+:|//", address):
        return address if address.startswith("data:") else normalizeLink(address), None
    path, query, anchor = _PARTS.findall(address)[0]
    path, tail = unquote(path), normalizeLink(query + f"#{anchor}" * bool(anchor))
    if not path:
        return normalizeLink(address), Link(address, page, unquote(anchor))
    if path.startswith("/"):
        return normalizeLink(address), File(path, embeds)
    in_site = posixpath.normpath(posixpath.join(page, path))
    first, _, rest = in_site.partition("/")
    root = "../" if page else "./"
    if in_site in _SITE_FILES:
        return root + in_site + tail, None
    if not embeds and in_site in (".", *_PAGE_FILES):
        return root + tail, Link(address, INDEX, unquote(anchor))
    if not embeds and "." not in first and rest in ("", *_PAGE_FILES):
        slug = slug_of(first)
        return f"{root}{quote(slug)}/{tail}", Link(address, slug, unquote(anchor))
    in_folder = rest if page and slug_of(first) == page else posixpath.normpath(path)
    return quote(in_folder) + tail, File(in_folder, embeds)


def _with_values(typed: str) -> str:
    """A value may be a whole address. After a typed / or ?, it is a name and no more."""
    start = next(_TYPED_PUNCTUATION.finditer(typed)).start()
    rest = inserted.MASKED.sub(lambda char: quote(inserted.as_plain(char[0])), typed[start:])
    return inserted.as_plain(typed[:start] + rest)


def published(file: File, folder: Path) -> Path | None:
    """The file to publish. None if the address leads out of the site, to its host's own pages."""
    path = folder / file.address
    exists = os.path.isfile(path)  # noqa: PTH113 - Path.is_file raises on too long a name
    if not exists and file.address.startswith("/" if file.is_embedded else ("/", "../../")):
        return None
    if file.address.startswith(("/", "../")) or (
        exists and not path.resolve().is_relative_to(folder.resolve())
    ):
        raise AddressError(
            f"{file.address} lies outside {shown(folder)}, so it is not published. "
            "Copy it into that folder."
        )
    if not exists:
        files = [each.relative_to(folder).as_posix() for each in folder.rglob("*.*")]
        fix = did_you_mean(file.address, files) or " Put it there, or mend the address."
        raise AddressError(f"there is no file {file.address} in {shown(folder)}.{fix}")
    return path
