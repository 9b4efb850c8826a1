"""Random tables, audited and then replayed row by row in plain Python."""

import random
from datetime import date, timedelta

import pytest

FIELDS = ("country", "tier", "rare")
PICKS = {
    "first": lambda keys: keys[0],
    "last": lambda keys: keys[-1],
    "smallest": min,
    "largest": max,
}


def day(pick):
    return date(2024, 1, 1) + timedelta(pick.randrange(12))  # few days, so ties are common


def lines(pick, rows):
    """Each key is written in one of the ways that mean the same."""

    def cell(value):
        if isinstance(value, int):
            return pick.choice(["{}", "{}.0", "~{}~"]).format(value)
        return str(value or "")

    return " ".join(",".join(map(cell, row)) for row in rows)


def random_history(pick):
    """Changes in a shuffled file, but in their true order within a day."""
    changes, now = [], {}
    for when in sorted(day(pick) for _ in range(pick.randrange(1, 60))):
        key, field = pick.randrange(1, 14), pick.choices(FIELDS, (5, 5, 1))[0]
        new = pick.choice(["a", "b", None])
        changes.append((key, field, when, now.get((key, field), "a"), new))
        now[key, field] = new
    shuffled = {when: pick.random() for _, _, when, _, _ in changes}
    return changes, sorted(changes, key=lambda change: shuffled[change[2]])


def replay(changes, field, entities, when):
    """Whether a row leaks, and whether it really differs."""
    then, now, leaks = {}, {}, False
    for key, name, changed_at, old, new in changes:
        if name == field and key in entities and old != new:
            now[key] = new
            if changed_at <= when:
                then[key] = new
            else:
                leaks = True
    return leaks, any(then.get(key, "a") != value for key, value in now.items())


def pairs(pick):
    return [(pick.randrange(1, 10), pick.choice([None, *range(1, 14)])) for _ in range(20)]


@pytest.mark.parametrize("seed", range(16))
def test_the_audit_agrees_with_a_replay(folder, seed):
    pick = random.Random(seed)
    rows = [(pick.choice([None, *range(1, 12)]), day(pick)) for _ in range(40)]
    changes, in_file = random_history(pick)
    folder.rows(lines(pick, rows)).in_history('old_value = "old"\nnew_value = "new"')
    folder.table("history.csv", f"customer_id,field,changed_at,old,new {lines(pick, in_file)}")
    folder.add('[[field]]\nname = "tier"\n[[field]]\nname = "rare"')
    links, several = [(key, key) for key in range(14)], None
    if seed % 2:
        links = pairs(pick) * 2
        folder.table("bridge.csv", f"a,b {lines(pick, links)}")
        folder.in_history('bridge = { file = "bridge.csv", parent = "a", child = "b" }')
    if seed % 4 > 1:
        identities, rule = pairs(pick), list(PICKS)[seed // 4 % 4]
        folder.table("map.csv", f"a,b {lines(pick, identities)}")
        folder.add(f'[identity]\nfile = "map.csv"\nid = "a"\nkey = "b"\npick = "{rule}"')
        offers = [[key for id_, key in identities if id_ == row[0] and key] for row in rows]
        several = sum(len(set(keys)) > 1 for keys in offers)
        rows = [
            (keys and PICKS[rule](keys), row[1]) for keys, row in zip(offers, rows, strict=True)
        ]
    keyed = [
        ({child for parent, child in links if parent == key}, when) for key, when in rows if key
    ]

    card = folder.card()
    assert (card["rows"]["keyed"], card["rows"]["several_keys"]) == (len(keyed), several)
    for name in FIELDS:
        outcomes = [replay(changes, name, entities, when) for entities, when in keyed]
        field = card["fields"][name]
        expected = [sum(column) for column in zip(*outcomes, strict=True)]
        assert [field["leaked_rows"] or 0, field["differing_rows"] or 0] == expected
        assert (field["verdict"] == "FIX") == (expected[0] > 0)
