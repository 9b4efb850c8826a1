"""A changed definition: the rule behind a column is new, and the model is not."""

import sys
from collections import namedtuple
from hashlib import sha256
from math import fsum, log

# Which feature gets a new rule: "money" or "frequency".
CHANGE = "frequency"
# Does a column's name carry its version, as in "money_v2"?
VERSIONED = False


def column_name(version):
    """What the feature's column is called under this version of its rule."""
    return f"{CHANGE}_{version}" if VERSIONED else CHANGE


def fingerprint(code):
    """A short hash of the code that computes a column."""
    return sha256(code.encode()).hexdigest()[:12]


def psi(values, edges, trained_shares):
    """The population stability index: how far values have drifted from training."""
    bins = [sum(value > edge for edge in edges) for value in values]
    shares = [max(bins.count(i) / len(bins), 0.0001) for i in range(len(edges) + 1)]
    pairs = zip(shares, trained_shares, strict=True)
    return fsum((now - then) * log(now / then) for now, then in pairs)


def average_precision(scores, bought):
    """At each buyer, the share of buyers among those scored as high, averaged."""
    ranked = list(zip(scores, bought, strict=True))
    precisions = [precision(ranked, score) for score, buyer in ranked if buyer]
    return fsum(precisions) / len(precisions)


def precision(ranked, lowest):
    """The share of buyers among the customers who score `lowest` or more."""
    picked = [buyer for score, buyer in ranked if score >= lowest]
    return sum(picked) / len(picked)


def column(name):
    """One column of the table of customers."""
    return [getattr(customer, name) for customer in CUSTOMERS]


def values(version):
    """The changed feature for every customer, under this version of its rule."""
    return column(f"{CHANGE}_{version}")


def scores(version):
    """What the model, trained on v1, makes of being served this version."""
    return column("score" if version == "v1" else f"score_new_{CHANGE}")


def show_match(guard, trained, served):
    """Print a guard that compares what was trained on with what is served."""
    print(f"{guard} check:", "passes" if trained == served else "FAILS")
    print(f"  trained on {trained}\n  served     {served}")


def show_drift():
    """Print the drift guard for the old rule and for the new."""
    edges, shares, alarm = TRAINING[CHANGE]
    drift = {version: psi(values(version), edges, shares) for version in VERSIONS}
    print(f"Drift check: alarm above PSI {alarm:.4f}")
    for version, index in drift.items():
        print(f"  served {version}: {index:.6f}", "FIRES" if index > alarm else "quiet")
    print(f"  PSI on {len(CUSTOMERS)} rows is mostly noise.")
    if drift["v1"] > alarm:
        print("  That is why even unchanged v1 trips it.")


def show_precision():
    """Print how well the model ranks these customers under each version."""
    bought = column("bought")
    print(f"Average precision ({sum(bought)} of {len(bought)} bought)")
    for version in VERSIONS:
        print(f"  served {version}: {average_precision(scores(version), bought):.6f}")


def show_changed():
    """Print each customer whose value the new rule changes."""
    rows = zip(column("id"), *map(values, VERSIONS), *map(scores, VERSIONS), strict=True)
    changed = [row for row in rows if row[1] != row[2]]
    digits = 2 if CHANGE == "money" else 0
    print(f"Customers whose {CHANGE} changes: {len(changed)}")
    print(f"  {'id':6}{'v1':>10} {'v2':>10}  score")
    for who, old, new, before, after in changed:
        moved = f"{old:>10,.{digits}f} {new:>10,.{digits}f}"
        print(f"  {who:6}{moved}  {before:.3f} -> {after:.3f}")


def main():
    if CHANGE not in list(CODE):
        sys.exit("CHANGE must be " + " or ".join(f'"{name}"' for name in CODE) + ".")
    if VERSIONED not in (False, True):
        sys.exit("VERSIONED must be False or True.")
    print(f"Trained on {CHANGE} v1, served v2.\n")
    show_match("Name", *map(column_name, VERSIONS))
    show_match("Fingerprint", *map(fingerprint, CODE[CHANGE]))
    show_drift()
    print()
    show_precision()
    print()
    show_changed()


# region Data: 58 customers, the two rules' code, and the training bins
# Data: Online Retail II, by D. Chen (2019), UCI Machine Learning Repository,
# https://doi.org/10.24432/C5CG6D, licensed CC BY 4.0.
Customer = namedtuple(
    "Customer",
    "id bought money_v1 money_v2 frequency_v1 frequency_v2"
    " score score_new_money score_new_frequency",
)
TABLE = [
    # id      buy money v1  money v2  f v1 f v2 score     money     frequency
    ("12346", 0,    -64.68, 77556.46, 12,   8,  0.10317,  0.167948, 0.080193),
    ("12448", 0,    449.45,   449.45,  1,   1,  0.183262, 0.183262, 0.183262),
    ("12555", 0,    129.23,   129.23,  1,   1,  0.069738, 0.069738, 0.069738),
    ("12664", 1,   4092.04,  4110.04,  8,   8,  0.289208, 0.289208, 0.289208),
    ("12767", 0,    949.82,   949.82,  1,   1,  0.076872, 0.076872, 0.076872),
    ("12868", 0,   2043.76,  2043.76,  8,   8,  0.270541, 0.270541, 0.270541),
    ("12973", 0,    385.55,   385.55,  1,   1,  0.024101, 0.024101, 0.024101),
    ("13078", 1,  25610.01, 26215.05, 52,  50,  0.934641, 0.934641, 0.934641),
    ("13183", 1,   6138.68,  6163.98, 13,  13,  0.428411, 0.428411, 0.428411),
    ("13286", 0,    734.91,   734.91,  1,   1,  0.050358, 0.050358, 0.050358),
    ("13391", 0,     59.8,     59.8,   1,   1,  0.065166, 0.065166, 0.065166),
    ("13495", 1,   3817.97,  3890.87,  8,   8,  0.168631, 0.168631, 0.168631),
    ("13600", 0,    518.42,   518.42,  2,   2,  0.066289, 0.066289, 0.066289),
    ("13704", 1,   1893.27,  1906.02,  7,   7,  0.740172, 0.740172, 0.740172),
    ("13806", 0,    256.38,   256.38,  1,   1,  0.148776, 0.148776, 0.148776),
    ("13909", 0,    286.6,    286.6,   2,   2,  0.070053, 0.070053, 0.070053),
    ("14013", 0,   1006.22,  1084.57,  5,   5,  0.183675, 0.161618, 0.183675),
    ("14116", 1,    956.32,   956.32,  3,   3,  0.494408, 0.494408, 0.494408),
    ("14218", 0,    169.48,   169.48,  1,   1,  0.115837, 0.115837, 0.115837),
    ("14319", 0,    476.95,   494.85,  1,   1,  0.034776, 0.041633, 0.034776),
    ("14425", 0,    635.89,   661.39,  3,   3,  0.043615, 0.043615, 0.043615),
    ("14526", 0,    262.4,    262.4,   1,   1,  0.051634, 0.051634, 0.051634),
    ("14629", 0,    604.83,   604.83,  1,   1,  0.229374, 0.229374, 0.229374),
    ("14734", 0,   1045.47,  1056.42,  4,   4,  0.099107, 0.099107, 0.099107),
    ("14838", 0,    773.67,   773.67,  2,   2,  0.051654, 0.051654, 0.051654),
    ("14941", 0,    182.1,    182.1,   1,   1,  0.045618, 0.045618, 0.045618),
    ("15047", 0,    343.62,   343.62,  1,   1,  0.070643, 0.070643, 0.070643),
    ("15149", 0,   1554.61,  1554.61,  5,   4,  0.224675, 0.224675, 0.151333),
    ("15253", 1,   1755.69,  1777.49,  6,   5,  0.196045, 0.253931, 0.200822),
    ("15356", 1,   3164.69,  3164.69, 12,  12,  0.464448, 0.464448, 0.464448),
    ("15459", 0,    202.83,   202.83,  2,   2,  0.082465, 0.082465, 0.082465),
    ("15566", 0,    227.87,   227.87,  2,   2,  0.072922, 0.072922, 0.072922),
    ("15672", 0,     45.3,     45.3,   1,   1,  0.045869, 0.045869, 0.045869),
    ("15777", 0,   1732.16,  1762.61,  7,   6,  0.069517, 0.069517, 0.065981),
    ("15881", 0,    438.24,   501.39,  5,   3,  0.07604,  0.060567, 0.092288),
    ("15983", 1,   2808.52,  2808.52,  7,   7,  0.078036, 0.078036, 0.078036),
    ("16086", 0,   2685.65,  2687.73, 10,  10,  0.325207, 0.325207, 0.325207),
    ("16186", 1,   8263.43,  8305.63, 25,  22,  0.553525, 0.553525, 0.531941),
    ("16287", 0,   1006.98,  1006.98,  5,   5,  0.164763, 0.164763, 0.164763),
    ("16392", 0,    763.05,   763.05,  3,   3,  0.063902, 0.063902, 0.063902),
    ("16495", 0,    246.51,   246.51,  2,   1,  0.078885, 0.078885, 0.06676),
    ("16600", 1,   1633.24,  1693.09, 10,  10,  0.386754, 0.386754, 0.386754),
    ("16700", 1,   8094.19,  8177.84, 23,  20,  0.499934, 0.499934, 0.495339),
    ("16805", 0,   1097.24,  1097.24,  5,   5,  0.137177, 0.137177, 0.137177),
    ("16906", 0,   1448.8,   1448.8,   7,   6,  0.181343, 0.181343, 0.180084),
    ("17011", 1,    265.8,    400.8,   2,   2,  0.059264, 0.045812, 0.059264),
    ("17114", 1,    542.19,   603.59,  6,   6,  0.261345, 0.261345, 0.261345),
    ("17216", 0,     65.05,    65.05,  1,   1,  0.021544, 0.021544, 0.021544),
    ("17321", 0,   1699.93,  1699.93,  5,   4,  0.174983, 0.174983, 0.142655),
    ("17425", 1,    688.97,   688.97,  1,   1,  0.233607, 0.233607, 0.233607),
    ("17530", 1,   2445.41,  2446.36, 10,   9,  0.261297, 0.261297, 0.261297),
    ("17634", 1,   2228.31,  2228.31,  8,   8,  0.451957, 0.451957, 0.451957),
    ("17738", 1,   3837.8,   3876.0,  12,   8,  0.350349, 0.350349, 0.419545),
    ("17844", 0,     51.56,    51.56,  1,   1,  0.09959,  0.09959,  0.09959),
    ("17952", 0,    819.61,   819.61,  4,   2,  0.113329, 0.113329, 0.093109),
    ("18055", 0,   9299.27,  9331.32, 13,  12,  0.422321, 0.422321, 0.412317),
    ("18160", 0,   1003.88,  1003.88,  3,   3,  0.154178, 0.154178, 0.154178),
    ("18265", 0,    801.51,   801.51,  2,   2,  0.281875, 0.281875, 0.281875),
]
CUSTOMERS = [Customer(*row) for row in TABLE]
VERSIONS = ("v1", "v2")

# The lab's own code for each column, word for word.
MONEY_V1 = """\
return lines.groupby("customer").amount.cumsum()
"""
MONEY_V2 = """\
bought = lines[~lines.is_return]
return bought.groupby("customer").amount.cumsum()
"""
FREQUENCY_V1 = """\
bought = lines[~lines.is_return]
orders = bought.drop_duplicates(["customer", "invoice"])
return orders.groupby("customer").cumcount() + 1
"""
FREQUENCY_V2 = """\
bought = lines[~lines.is_return]
dated = bought.assign(day=bought.time.dt.normalize())
days = dated.drop_duplicates(["customer", "day"])
return days.groupby("customer").cumcount() + 1
"""
CODE = {"money": (MONEY_V1, MONEY_V2), "frequency": (FREQUENCY_V1, FREQUENCY_V2)}

# The edges of each feature's bins, the share of training rows in each, and the alarm.
TRAINING = {
    "money": (
        [
            120.6, 204.46, 300.15, 398.9, 569.63, 779.83, 1130.2, 1688.27, 3011.6,
        ],
        [
            0.10008759911053211, 0.09997529255856787, 0.10004267648974641,
            0.09993036993778218, 0.09997529255856787, 0.09999775386896072,
            0.10006513780013926, 0.09995283124817501, 0.10002021517935357,
            0.09995283124817501,
        ],
        0.03701409336692597,
    ),
    "frequency": (
        [1.0, 2.0, 3.0, 5.0, 8.0],
        [
            0.40167561375530647, 0.19049437344174658, 0.11522652231531187,
            0.12701871027155726, 0.08299454190157454, 0.08259023831450327,
        ],
        0.0650914361410862,
    ),
}
# endregion

main()

# Written by Proofbox. To change this file, edit its template. Checksum: 8b870ec52ea71491
