"""The short cut for keys that are written one way never hides two that are loosely the same."""

import random
from itertools import product

from proofbox.audit.doubts.of_keys import _loose, _patterns_of
from proofbox.tables import connect, literal, one_row


def test_keys_that_fit_one_pattern_stay_apart():
    keys = ["".join(key) for size in range(1, 6) for key in product("01C-é\\d", repeat=size)]
    most = 0
    with connect() as db:
        db.execute("CREATE TABLE keys AS SELECT unnest(?) AS key", [keys])
        for key in random.Random(0).sample(keys, 150):
            for pattern in _patterns_of(key):
                fitting, apart = one_row(
                    db,
                    f"SELECT count(*), count(DISTINCT {_loose('key')}) FROM keys "
                    f"WHERE regexp_full_match(key, {literal(pattern)})",
                )
                assert fitting == apart, pattern
                most = max(most, fitting)
    assert most >= 16


def test_one_padded_key_among_plain_ones_is_still_found(folder):
    rows = " ".join(f"{key},2024-01-01" for key in range(1, 21))
    early = " ".join(f"{key},country,2020-01-01" for key in range(1, 21))
    assert folder.rows(rows).history(early).ruling()[0] == "GO"
    assert folder.history(f"{early} 07,country,2024-06-01").ruling() == ("INVESTIGATE", "in_doubt")


def test_a_very_long_key_is_no_pattern(folder):
    key = "x1" * 40_000
    folder.rows(f"{key},2024-01-01").history(f"{key},country,2020-01-01")
    assert folder.ruling()[0] == "GO"
