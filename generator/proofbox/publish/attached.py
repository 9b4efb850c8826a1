"""The author's own files that a text refers to: beside its page, or inside an export."""

import base64
import html
import mimetypes
import posixpath
import re
from collections.abc import Collection, Mapping
from pathlib import Path
from urllib.parse import unquote, urlsplit

from proofbox.course.model import Course
from proofbox.plumbing.errors import InputError
from proofbox.plumbing.paths import shown

TAG = re.compile(r"""<[a-zA-Z](?:[^>"']|"[^"]*"|'[^']*')*>""")
ATTRIBUTE = re.compile(r"""\s([^\s=]+)\s*=\s*("[^"]*"|'[^']*'|[^\s>]+)""")
ADDRESSES = ("href", "src", "srcset", "poster")
# Python's own table, unlike the machine's, is the same everywhere.
TYPES = mimetypes.MimeTypes()
TYPES.add_type("image/webp", ".webp")
TYPES.add_type("text/javascript", ".js")


def media_type(name: str) -> str:
    return TYPES.guess_type(name)[0] or "application/octet-stream"


def attached_files(course: Course) -> dict[str, Path]:
    """Each by its path within the site."""
    return dict(course.index_files) | {
        f"{page.slug}/{name}": path for page in course.pages for name, path in page.files.items()
    }


def require_free_names(attached: Mapping[str, Path], taken: Collection[str]) -> None:
    for name, path in attached.items():
        if name in taken:
            raise InputError(f"{shown(path)} would replace the site's own {name}. Rename it.")


def data_url(path: Path, name: str) -> str:
    return f"data:{media_type(name)};base64,{base64.b64encode(path.read_bytes()).decode()}"


def inlined(markup: str, files: Mapping[str, Path]) -> str:
    """The markup with its files inside it, and without its links to the course's other pages."""

    def attribute(found: re.Match[str]) -> str:
        key, address = found[1].lower(), urlsplit(html.unescape(found[2].strip("\"'")))
        if key not in ADDRESSES or address.scheme or address.netloc or not address.path:
            return found[0]
        name = posixpath.normpath(unquote(address.path))
        if name not in files:
            return ""
        # A browser does not open a data: address, but it saves one.
        saved = f' download="{html.escape(posixpath.basename(name))}"' if key == "href" else ""
        return f' {key}="{data_url(files[name], name)}"{saved}'

    return TAG.sub(lambda tag: ATTRIBUTE.sub(attribute, tag[0]), markup)
