"""Keys that should have matched, and did not."""

import re
from collections.abc import Iterator
from string import digits

from proofbox.audit.load import Loaded, LoadedHistory
from proofbox.tables import literal, one_row

FAR_MORE = 1.5  # times as many matches
LONG_KEY = 200  # characters; a pattern has a limit on its size
# Apostrophes, as spreadsheets put before a number to keep it text, go with the rest. So do the
# accented letters in a Western name, which a wrong encoding garbles.
UNPUNCTUATED = r"""regexp_replace({0}, '[-_.,''"{{}}#?\s\pZ]', '', 'g')"""
UNACCENTED = r"""if(strlen({0}) > length({0}) AND regexp_matches({0}, '[a-zA-Z]'),
    regexp_replace({0}, '[^ -~]', '', 'g'), {0})"""
UNPADDED = r"regexp_replace(ltrim({0}, '0'), '^(\D+)0+([1-9]|$)', '\1\2')"


def match_keys_loosely(loaded: Loaded) -> str | None:
    keys = " UNION ALL ".join(f"SELECT {column} AS key FROM {t}" for t, column in loaded.keys)
    if _are_written_one_way(loaded, keys):
        return None
    distinct = f"(SELECT DISTINCT key FROM ({keys}))"
    # Most other keys stay apart too, and hashes show that at a fraction of the cost.
    apart = f"SELECT count(*) = count(DISTINCT hash({_loose('key')})) FROM {distinct}"
    if one_row(loaded.db, apart)[0]:
        return None
    pairs = loaded.db.execute(
        f"SELECT min(key) AS one, max(key) AS other FROM {distinct} "
        f"GROUP BY {_loose('key')} HAVING one <> other ORDER BY one LIMIT 1"
    ).fetchall()
    if not pairs:
        return None
    for table, column in loaded.keys:
        loaded.rewrite(table, {column: _loose(column)})
    one, other = pairs[0]
    return f"keys such as {one!r} and {other!r} are the same. Write each key one way in all tables"


def _are_written_one_way(loaded: Loaded, keys: str) -> bool:
    """Keys like 12 and 345, or like C-012 and C-345, stay apart. One scan shows that."""
    first = loaded.db.execute(f"FROM ({keys}) WHERE length(key) < {LONG_KEY} LIMIT 1").fetchall()
    return any(
        not loaded.has(f"({keys}) WHERE NOT regexp_full_match(key, {literal(pattern)})")
        for (key,) in first
        for pattern in _patterns_of(key)
    )


def _patterns_of(key: str) -> Iterator[str]:
    """Its digits may vary, but each in its place; or its one number may, without padding."""
    fixed = "".join(r"\d" if each in digits else rf"\x{{{ord(each):x}}}" for each in key)
    unpadded, numbers = re.subn(r"(?:\\d)+", lambda _: r"(0|[1-9]\d*)", fixed)
    if numbers == 1:
        yield unpadded
    yield fixed


def swap_bridges(loaded: Loaded) -> str | None:
    """Ids that count up from 1 match either way round."""
    tables = []
    for history in loaded.histories.values():
        if history.bridge and _matches(loaded, history, "child", "parent") > (
            FAR_MORE * _matches(loaded, history, "parent", "child")
        ):
            loaded.rewrite(history.bridge, {"parent": "t.child", "child": "t.parent"})
            tables.append(history.bridge)
    if not tables:
        return None
    return (
        "the bridge's `parent` and `child` are swapped, as more keys then match. The parent is "
        "the rows' key, and the child is the history's"
    )


def _matches(loaded: Loaded, history: LoadedHistory, near: str, far: str) -> int:
    """The keys that match at the rows' end of the bridge, times those at the history's."""
    counts = (
        f"(SELECT count(DISTINCT key) FROM {table} "
        f"WHERE key IN (SELECT {end} FROM {history.bridge}))"
        for table, end in (("keyed_rows", near), (history.lines, far))
    )
    return int(one_row(loaded.db, f"SELECT {' * '.join(counts)}")[0])


def _loose(column: str) -> str:
    return UNPADDED.format(UNPUNCTUATED.format(UNACCENTED.format(column)))
