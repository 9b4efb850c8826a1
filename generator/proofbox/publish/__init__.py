"""From checked lessons to what a learner opens: a static site, or one HTML file."""

from proofbox.publish.export import single_file
from proofbox.publish.static_site import site_files

__all__ = ["single_file", "site_files"]
