"""Settles what is one key, and what is no key, across all the loaded tables."""

from proofbox.audit.load import IDENTITY, ROWS, Loaded
from proofbox.tables import case_twins, one_row

type Twins = tuple[str, tuple[str, str]]  # a column's place, and two keys that differ in case


def settle_keys(loaded: Loaded) -> Twins | None:
    """Returns twins that were made one key, though no setting said so."""
    _blank_na(loaded)
    if loaded.plan.case_sensitive_ids:
        return None
    cases = {column: _cases(loaded, *column) for column in loaded.keys}
    if len(set().union(*cases.values())) < 2:
        return None
    twins = None
    for (table, column), place in loaded.keys.items():
        if loaded.plan.case_sensitive_ids is None and not twins and len(cases[table, column]) > 1:
            pair = case_twins(loaded.db, f"SELECT {column} FROM {table}")
            twins = (place, pair) if pair else None
        if "upper" in cases[table, column]:
            loaded.rewrite(table, {column: f"lower({column})"})
    return twins


def _cases(loaded: Loaded, table: str, column: str) -> set[str]:
    upper, lower = one_row(
        loaded.db,
        f"SELECT bool_or({column} <> lower({column})), bool_or({column} <> upper({column})) "
        f"FROM {table}",
    )
    return {case for case, found in {"upper": upper, "lower": lower}.items() if found}


def _blank_na(loaded: Loaded) -> None:
    """R writes NA for a missing key. But if a table that it leads to has it, it is a key."""
    ends = [
        (history.bridge, "parent") if history.bridge else (history.lines, "key")
        for history in loaded.histories.values()
    ]
    steps = {ROWS: [(IDENTITY, "id")], IDENTITY: ends} if loaded.plan.identity else {ROWS: ends}
    for table, targets in steps.items():
        if loaded.has(f"{table} WHERE key = 'NA'") and not any(
            loaded.has(f"{target} WHERE upper({column}) = 'NA'") for target, column in targets
        ):
            loaded.rewrite(table, {"key": "nullif(key, 'NA')"})
