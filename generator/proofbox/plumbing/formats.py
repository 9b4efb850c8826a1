"""The format number that every stored file carries."""

from proofbox.plumbing.errors import InputError


class NewerFormatError(InputError):
    """The file may be sound, so nothing should overwrite it."""


def require_format(where: str, content: object, newest: int, fix: str = "") -> None:
    """Call this before reading other keys, since a newer format may have others."""
    written = content.get("format") if isinstance(content, dict) else None
    if type(written) is not int or written < 1:
        fix = fix or f"Write format = {newest}."
        raise InputError(f"{where} does not say its format, as a whole number. {fix}")
    if written > newest:
        raise NewerFormatError(
            f"{where} has format {written}, and this Proofbox reads up to {newest}. "
            "Upgrade Proofbox."
        )
