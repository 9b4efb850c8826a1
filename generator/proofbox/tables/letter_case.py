"""Ids that differ only in letter case: one id typed twice, or two ids?"""

from proofbox.plumbing.errors import InputError
from proofbox.tables.database import Database

CASE_SETTING = "case_sensitive_ids"


def case_twins(db: Database, ids: str) -> tuple[str, str] | None:
    """Two values that differ only in case, from a query that selects one column of text.

    An e-mail address is one id in any case.
    """
    distinct = rf"SELECT DISTINCT id FROM ({ids}) AS ids (id) WHERE id !~ '\S+@\S+\.\S+'"
    found = db.execute(
        f"SELECT min(id) AS one, max(id) AS other FROM ({distinct}) "
        "GROUP BY lower(id) HAVING one <> other ORDER BY one LIMIT 1"
    ).fetchall()
    return (found[0][0], found[0][1]) if found else None


def undecided_case(place: str, twins: tuple[str, str], settings: str) -> InputError:
    """For twins that change the result. `settings` says where the setting goes."""
    return InputError(
        f"{place} has the ids {twins[0]!r} and {twins[1]!r}, and the result depends on whether "
        f"they are the same. In {settings}, set {CASE_SETTING} = true if they are two ids, or "
        "false if they are one."
    )
