"""Whether two tables' keys line up, beyond a chance match.

Few may be shared and all be well: the rows may be a sample, and few records may ever change. So
it also counts how the keys are written, and where the unshared ones fall.
"""

from dataclasses import dataclass

MORE_THAN_CHANCE = 3  # keys
NOTABLE_SHARE = 0.1


@dataclass(frozen=True)
class Overlap:
    """Of the keys that are looked up (ours) and those that they are looked up in (theirs)."""

    our_table: str
    their_table: str
    ours: int
    theirs: int
    shared: int
    among_ours: int  # their unshared keys that sort between ours
    late: int  # their unshared keys with a line after the first row
    foreign: int  # the most of those in one form that none of ours has
    foreign_key: str | None
    unmatched: int  # the most of ours in one form that no shared key has
    unmatched_key: str | None

    def fault(self) -> str | None:
        if not self._beyond_chance():
            return f"So few keys are shared that it may be chance: {self.counts()}"
        if self.foreign >= max(min(MORE_THAN_CHANCE, self.shared), NOTABLE_SHARE * self.late, 1):
            return (
                f"Keys written like {self.foreign_key!r} are in {self.their_table} "
                f"({self.foreign:,}), but not in {self.our_table}"
            )
        share = self.unmatched / max(self.ours, 1)
        if share >= NOTABLE_SHARE and share * self.shared >= MORE_THAN_CHANCE:
            return (
                f"Of the {self.unmatched:,} keys written like {self.unmatched_key!r} in "
                f"{self.our_table}, none is in {self.their_table}"
            )
        return None

    def _beyond_chance(self) -> bool:
        one_population = 2 * self.among_ours >= self.theirs - self.shared
        return 2 * self.shared >= min(self.ours, self.theirs) or (
            self.shared >= MORE_THAN_CHANCE
            and (one_population or self.shared >= NOTABLE_SHARE * self.ours)
        )

    def counts(self) -> str:
        return (
            f"{self.shared:,}, of {self.ours:,} in {self.our_table} "
            f"and {self.theirs:,} in {self.their_table}"
        )


def overlap_query(ours: str, theirs: str) -> str:
    """`ours` selects a `key`, and `theirs` a `key` and whether its line is `late`."""
    return f"""\
-- How the keys of two tables line up. C12 and C345 have one form, and 12 has another.
WITH keys AS (
    SELECT key, count(late) < count(*) AS is_ours, bool_or(late) AS late
    FROM (SELECT key, NULL AS late FROM ({ours}) UNION ALL {theirs})
    WHERE key IS NOT NULL GROUP BY key
),
lengths AS (
    SELECT length(key) AS size, min(key) AS low, max(key) AS high FROM ({ours}) GROUP BY size
),
span AS (
    SELECT min(low) AS low, max(high) AS high, min(size) AS least, max(size) AS most,
           arg_min(low, size) AS shortest, arg_max(high, size) AS longest
    FROM lengths
),
forms AS (
    SELECT CASE WHEN regexp_full_match(key, '[^\\d@]*\\d+[^\\d@]*')
                THEN regexp_replace(key, '\\d+', '0')
                WHEN least = most THEN length(key)::VARCHAR END AS form,
           count_if(is_ours) AS n_ours, count(late) AS n_theirs,
           count_if(is_ours AND late IS NOT NULL) AS shared,
           count_if(NOT is_ours AND key BETWEEN low AND high
                    AND (length(key), key) BETWEEN (least, shortest) AND (most, longest))
               AS among_ours,
           count_if(NOT is_ours AND late) AS late,
           min(if(is_ours, key, NULL)) AS our_key, min(if(late IS NULL, NULL, key)) AS their_key
    FROM keys, span GROUP BY form
)
SELECT coalesce(sum(n_ours), 0) AS ours, coalesce(sum(n_theirs), 0) AS theirs,
       coalesce(sum(shared), 0) AS shared, coalesce(sum(among_ours), 0) AS among_ours,
       coalesce(sum(late), 0) AS late,
       coalesce(max(late) FILTER (n_ours = 0), 0) AS foreign_keys,
       arg_max(their_key, (late, their_key)) FILTER (n_ours = 0) AS foreign_key,
       coalesce(max(n_ours) FILTER (shared = 0), 0) AS unmatched_keys,
       arg_max(our_key, (n_ours, our_key)) FILTER (shared = 0) AS unmatched_key
FROM forms"""
