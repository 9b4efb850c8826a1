"""A changed definition: the rule behind a column is new, the model is not."""

import sys
from collections import namedtuple
from hashlib import sha256
from math import fsum, log

# Which feature gets a new rule: "money" or "frequency".
CHANGE = "frequency"
# Does a column's name carry its version, as in "money_v2"?
VERSIONED = False

# Whether a customer went on to buy (1 or 0), the feature's value under the old
# rule and the new, and the score that the old model gives for each value:
#   Customer("7", bought=1, v1=5, v2=4, score_v1=0.3, score_v2=0.2)
Customer = namedtuple("Customer", "id bought v1 v2 score_v1 score_v2")

# The code of a feature's two rules, and how the training rows fill its bins.
# Here 60% are at most 2, 30% are above that and at most 5, and 10% are above 5:
#   Feature("...", "...", edges=[2, 5], shares=[0.6, 0.3, 0.1])
Feature = namedtuple("Feature", "code_v1 code_v2 edges shares")

# What an experiment on all of the shop's customers, the lab, found. Its
# measures, PSI and AP, are the functions psi and average_precision below:
#   Lab(alarm=0.05, psi_v1=0.02, psi_v2=0.09,
#       ap_v1=0.5, ap_v2=0.4, verdict="measurably worse")
Lab = namedtuple("Lab", "alarm psi_v1 psi_v2 ap_v1 ap_v2 verdict")


def column_name(version):
    """What the feature's column is called under this version of its rule."""
    return f"{CHANGE}_{version}" if VERSIONED else CHANGE


def fingerprint(code):
    """A short hash of the code that computes a column."""
    return sha256(code.encode()).hexdigest()[:12]


def bin_shares(values, edges):
    """The share of the values in each bin.

    A value on an edge goes in the lower bin. An empty bin gets a tiny share,
    because PSI takes a logarithm:

    >>> bin_shares([1, 2, 2, 9], edges=[2, 5])
    [0.75, 0.0001, 0.25]
    """
    counts = [0] * (len(edges) + 1)
    for value in values:
        edges_below = sum(edge < value for edge in edges)
        counts[edges_below] += 1
    return [max(count / len(values), 0.0001) for count in counts]


def psi(trained, served):
    """PSI, the population stability index: how far the bins' shares moved.

    Here it is 0.3 * log(0.8 / 0.5) - 0.3 * log(0.2 / 0.5):

    >>> round(psi(trained=[0.5, 0.5], served=[0.8, 0.2]), 3)
    0.416
    """
    return fsum((s - t) * log(s / t) for t, s in zip(trained, served))


def precision(scores, bought, lowest):
    """The share of buyers among the customers who score `lowest` or more."""
    picked = [buyer for score, buyer in zip(scores, bought) if score >= lowest]
    return sum(picked) / len(picked)


def average_precision(scores, bought):
    """AP: the precision down to each buyer's score, averaged over the buyers.

    Here the buyers come first and third, so it is the mean of 1/1 and 2/3:

    >>> round(average_precision([0.9, 0.7, 0.4, 0.1], bought=[1, 0, 1, 0]), 3)
    0.833
    """
    buyers = [score for score, buyer in zip(scores, bought) if buyer]
    precisions = [precision(scores, bought, score) for score in buyers]
    return fsum(precisions) / len(precisions)


def show_match(guard, trained, served):
    """Print a guard that compares what was trained on with what is served."""
    print(f"{guard} check:", "passes" if trained == served else "FAILS")
    print(f"  trained on {trained}")
    print(f"  served     {served}")


def show_psi(version, index, alarm):
    """Print a PSI, and whether it sets off the alarm."""
    verdict = "FIRES" if index > alarm else "quiet"
    print(f"    served {version}: {index:.6f} {verdict}")


def show_drift(customers, feature, lab):
    """Print the drift guard, for these customers and for all."""
    v1 = bin_shares([each.v1 for each in customers], feature.edges)
    v2 = bin_shares([each.v2 for each in customers], feature.edges)
    print(f"Drift check: alarm above PSI {lab.alarm:.4f}")
    print(f"  These {len(customers)} rows (few, so noisy)")
    show_psi("v1", psi(feature.shares, v1), lab.alarm)
    show_psi("v2", psi(feature.shares, v2), lab.alarm)
    print(f"  Lab, all {LAB_ROWS:,} rows of that date")
    show_psi("v1", lab.psi_v1, lab.alarm)
    show_psi("v2", lab.psi_v2, lab.alarm)
    if lab.psi_v1 > lab.alarm:
        print("  Even unchanged v1 trips it, because")
        print("  totals grow as the shop ages.")


def show_precision(customers, lab):
    """Print how well the model ranks these customers, and all."""
    bought = [each.bought for each in customers]
    v1 = average_precision([each.score_v1 for each in customers], bought)
    v2 = average_precision([each.score_v2 for each in customers], bought)
    print("Average precision")
    print(f"  These rows ({sum(bought)} of {len(bought)} bought)")
    print(f"    served v1: {v1:.6f}")
    print(f"    served v2: {v2:.6f}")
    print(f"  Lab, all test rows, {SEEDS}-seed mean")
    print(f"    served v1: {lab.ap_v1:.4f}")
    print(f"    served v2: {lab.ap_v2:.4f}")
    print(f"    ({lab.verdict})")


def show_changed(customers):
    """Print each customer whose value the new rule changes."""
    changed = [each for each in customers if each.v1 != each.v2]
    print(f"Customers whose {CHANGE} changes: {len(changed)}")
    print("id           v1         v2  score")
    for each in changed:
        old = format(each.v1, FORMATS[CHANGE])
        new = format(each.v2, FORMATS[CHANGE])
        scores = f"{each.score_v1:.3f} -> {each.score_v2:.3f}"
        print(f"{each.id:5} {old:>9} {new:>10}  {scores}")


def main():
    if CHANGE not in list(FEATURES):
        sys.exit(f"CHANGE must be one of {sorted(FEATURES)}.")
    if VERSIONED not in (False, True):
        sys.exit("VERSIONED must be False or True.")
    customers = CUSTOMERS[CHANGE]
    feature = FEATURES[CHANGE]
    print(f"Trained on {CHANGE} v1, served v2")
    print(f"to {len(customers)} real customers on {DATE}.\n")
    show_match("Name", column_name("v1"), column_name("v2"))
    saved, live = fingerprint(feature.code_v1), fingerprint(feature.code_v2)
    show_match("Fingerprint", saved, live)
    show_drift(customers, feature, LAB[CHANGE])
    print()
    show_precision(customers, LAB[CHANGE])
    print()
    show_changed(customers)


# region Data: the rules' code, the lab's figures, and 58 real customers
# Data: Online Retail II, by D. Chen (2019), UCI Machine Learning Repository,
# https://doi.org/10.24432/C5CG6D, licensed CC BY 4.0.
DATE = "2011-11-01"
LAB_ROWS = 5722
SEEDS = 20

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

FEATURES = {
    "money": Feature(
        code_v1=MONEY_V1,
        code_v2=MONEY_V2,
        edges=[
            120.6, 204.46, 300.15, 398.9, 569.63, 779.83, 1130.2, 1688.27, 3011.6,
        ],
        shares=[
            0.10008759911053211, 0.09997529255856787, 0.10004267648974641,
            0.09993036993778218, 0.09997529255856787, 0.09999775386896072,
            0.10006513780013926, 0.09995283124817501, 0.10002021517935357,
            0.09995283124817501,
        ],
    ),
    "frequency": Feature(
        code_v1=FREQUENCY_V1,
        code_v2=FREQUENCY_V2,
        edges=[1.0, 2.0, 3.0, 5.0, 8.0],
        shares=[
            0.40167561375530647, 0.19049437344174658, 0.11522652231531187,
            0.12701871027155726, 0.08299454190157454, 0.08259023831450327,
        ],
    ),
}

LAB = {
    "money": Lab(
        alarm=0.03701409336692597,
        psi_v1=0.06637354345922392,
        psi_v2=0.08018798896670255,
        ap_v1=0.5451518644645089,
        ap_v2=0.5446617321322728,
        verdict="measurably worse",
    ),
    "frequency": Lab(
        alarm=0.0650914361410862,
        psi_v1=0.11103415738356681,
        psi_v2=0.08125026853873074,
        ap_v1=0.5451518644645089,
        ap_v2=0.5482366354760353,
        verdict="measurably better",
    ),
}

# How to print each feature. A "z" turns -0.00 into 0.00.
FORMATS = {"money": "z,.2f", "frequency": ",.0f"}

CUSTOMERS = {}
CUSTOMERS["money"] = [
    #        id       bought v1        v2        score_v1  score_v2
    Customer("12346", 0,       -64.68, 77556.46, 0.10317,  0.167948),
    Customer("12448", 0,       449.45,   449.45, 0.183262, 0.183262),
    Customer("12555", 0,       129.23,   129.23, 0.069738, 0.069738),
    Customer("12664", 1,      4092.04,  4110.04, 0.289208, 0.289208),
    Customer("12767", 0,       949.82,   949.82, 0.076872, 0.076872),
    Customer("12868", 0,      2043.76,  2043.76, 0.270541, 0.270541),
    Customer("12973", 0,       385.55,   385.55, 0.024101, 0.024101),
    Customer("13078", 1,     25610.01, 26215.05, 0.934641, 0.934641),
    Customer("13183", 1,      6138.68,  6163.98, 0.428411, 0.428411),
    Customer("13286", 0,       734.91,   734.91, 0.050358, 0.050358),
    Customer("13391", 0,        59.8,     59.8,  0.065166, 0.065166),
    Customer("13495", 1,      3817.97,  3890.87, 0.168631, 0.168631),
    Customer("13600", 0,       518.42,   518.42, 0.066289, 0.066289),
    Customer("13704", 1,      1893.27,  1906.02, 0.740172, 0.740172),
    Customer("13806", 0,       256.38,   256.38, 0.148776, 0.148776),
    Customer("13909", 0,       286.6,    286.6,  0.070053, 0.070053),
    Customer("14013", 0,      1006.22,  1084.57, 0.183675, 0.161618),
    Customer("14116", 1,       956.32,   956.32, 0.494408, 0.494408),
    Customer("14218", 0,       169.48,   169.48, 0.115837, 0.115837),
    Customer("14319", 0,       476.95,   494.85, 0.034776, 0.041633),
    Customer("14425", 0,       635.89,   661.39, 0.043615, 0.043615),
    Customer("14526", 0,       262.4,    262.4,  0.051634, 0.051634),
    Customer("14629", 0,       604.83,   604.83, 0.229374, 0.229374),
    Customer("14734", 0,      1045.47,  1056.42, 0.099107, 0.099107),
    Customer("14838", 0,       773.67,   773.67, 0.051654, 0.051654),
    Customer("14941", 0,       182.1,    182.1,  0.045618, 0.045618),
    Customer("15047", 0,       343.62,   343.62, 0.070643, 0.070643),
    Customer("15149", 0,      1554.61,  1554.61, 0.224675, 0.224675),
    Customer("15253", 1,      1755.69,  1777.49, 0.196045, 0.253931),
    Customer("15356", 1,      3164.69,  3164.69, 0.464448, 0.464448),
    Customer("15459", 0,       202.83,   202.83, 0.082465, 0.082465),
    Customer("15566", 0,       227.87,   227.87, 0.072922, 0.072922),
    Customer("15672", 0,        45.3,     45.3,  0.045869, 0.045869),
    Customer("15777", 0,      1732.16,  1762.61, 0.069517, 0.069517),
    Customer("15881", 0,       438.24,   501.39, 0.07604,  0.060567),
    Customer("15983", 1,      2808.52,  2808.52, 0.078036, 0.078036),
    Customer("16086", 0,      2685.65,  2687.73, 0.325207, 0.325207),
    Customer("16186", 1,      8263.43,  8305.63, 0.553525, 0.553525),
    Customer("16287", 0,      1006.98,  1006.98, 0.164763, 0.164763),
    Customer("16392", 0,       763.05,   763.05, 0.063902, 0.063902),
    Customer("16495", 0,       246.51,   246.51, 0.078885, 0.078885),
    Customer("16600", 1,      1633.24,  1693.09, 0.386754, 0.386754),
    Customer("16700", 1,      8094.19,  8177.84, 0.499934, 0.499934),
    Customer("16805", 0,      1097.24,  1097.24, 0.137177, 0.137177),
    Customer("16906", 0,      1448.8,   1448.8,  0.181343, 0.181343),
    Customer("17011", 1,       265.8,    400.8,  0.059264, 0.045812),
    Customer("17114", 1,       542.19,   603.59, 0.261345, 0.261345),
    Customer("17216", 0,        65.05,    65.05, 0.021544, 0.021544),
    Customer("17321", 0,      1699.93,  1699.93, 0.174983, 0.174983),
    Customer("17425", 1,       688.97,   688.97, 0.233607, 0.233607),
    Customer("17530", 1,      2445.41,  2446.36, 0.261297, 0.261297),
    Customer("17634", 1,      2228.31,  2228.31, 0.451957, 0.451957),
    Customer("17738", 1,      3837.8,   3876.0,  0.350349, 0.350349),
    Customer("17844", 0,        51.56,    51.56, 0.09959,  0.09959),
    Customer("17952", 0,       819.61,   819.61, 0.113329, 0.113329),
    Customer("18055", 0,      9299.27,  9331.32, 0.422321, 0.422321),
    Customer("18160", 0,      1003.88,  1003.88, 0.154178, 0.154178),
    Customer("18265", 0,       801.51,   801.51, 0.281875, 0.281875),
]
CUSTOMERS["frequency"] = [
    #        id       bought v1  v2  score_v1  score_v2
    Customer("12346", 0,     12,  8, 0.10317,  0.080193),
    Customer("12448", 0,      1,  1, 0.183262, 0.183262),
    Customer("12555", 0,      1,  1, 0.069738, 0.069738),
    Customer("12664", 1,      8,  8, 0.289208, 0.289208),
    Customer("12767", 0,      1,  1, 0.076872, 0.076872),
    Customer("12868", 0,      8,  8, 0.270541, 0.270541),
    Customer("12973", 0,      1,  1, 0.024101, 0.024101),
    Customer("13078", 1,     52, 50, 0.934641, 0.934641),
    Customer("13183", 1,     13, 13, 0.428411, 0.428411),
    Customer("13286", 0,      1,  1, 0.050358, 0.050358),
    Customer("13391", 0,      1,  1, 0.065166, 0.065166),
    Customer("13495", 1,      8,  8, 0.168631, 0.168631),
    Customer("13600", 0,      2,  2, 0.066289, 0.066289),
    Customer("13704", 1,      7,  7, 0.740172, 0.740172),
    Customer("13806", 0,      1,  1, 0.148776, 0.148776),
    Customer("13909", 0,      2,  2, 0.070053, 0.070053),
    Customer("14013", 0,      5,  5, 0.183675, 0.183675),
    Customer("14116", 1,      3,  3, 0.494408, 0.494408),
    Customer("14218", 0,      1,  1, 0.115837, 0.115837),
    Customer("14319", 0,      1,  1, 0.034776, 0.034776),
    Customer("14425", 0,      3,  3, 0.043615, 0.043615),
    Customer("14526", 0,      1,  1, 0.051634, 0.051634),
    Customer("14629", 0,      1,  1, 0.229374, 0.229374),
    Customer("14734", 0,      4,  4, 0.099107, 0.099107),
    Customer("14838", 0,      2,  2, 0.051654, 0.051654),
    Customer("14941", 0,      1,  1, 0.045618, 0.045618),
    Customer("15047", 0,      1,  1, 0.070643, 0.070643),
    Customer("15149", 0,      5,  4, 0.224675, 0.151333),
    Customer("15253", 1,      6,  5, 0.196045, 0.200822),
    Customer("15356", 1,     12, 12, 0.464448, 0.464448),
    Customer("15459", 0,      2,  2, 0.082465, 0.082465),
    Customer("15566", 0,      2,  2, 0.072922, 0.072922),
    Customer("15672", 0,      1,  1, 0.045869, 0.045869),
    Customer("15777", 0,      7,  6, 0.069517, 0.065981),
    Customer("15881", 0,      5,  3, 0.07604,  0.092288),
    Customer("15983", 1,      7,  7, 0.078036, 0.078036),
    Customer("16086", 0,     10, 10, 0.325207, 0.325207),
    Customer("16186", 1,     25, 22, 0.553525, 0.531941),
    Customer("16287", 0,      5,  5, 0.164763, 0.164763),
    Customer("16392", 0,      3,  3, 0.063902, 0.063902),
    Customer("16495", 0,      2,  1, 0.078885, 0.06676),
    Customer("16600", 1,     10, 10, 0.386754, 0.386754),
    Customer("16700", 1,     23, 20, 0.499934, 0.495339),
    Customer("16805", 0,      5,  5, 0.137177, 0.137177),
    Customer("16906", 0,      7,  6, 0.181343, 0.180084),
    Customer("17011", 1,      2,  2, 0.059264, 0.059264),
    Customer("17114", 1,      6,  6, 0.261345, 0.261345),
    Customer("17216", 0,      1,  1, 0.021544, 0.021544),
    Customer("17321", 0,      5,  4, 0.174983, 0.142655),
    Customer("17425", 1,      1,  1, 0.233607, 0.233607),
    Customer("17530", 1,     10,  9, 0.261297, 0.261297),
    Customer("17634", 1,      8,  8, 0.451957, 0.451957),
    Customer("17738", 1,     12,  8, 0.350349, 0.419545),
    Customer("17844", 0,      1,  1, 0.09959,  0.09959),
    Customer("17952", 0,      4,  2, 0.113329, 0.093109),
    Customer("18055", 0,     13, 12, 0.422321, 0.412317),
    Customer("18160", 0,      3,  3, 0.154178, 0.154178),
    Customer("18265", 0,      2,  2, 0.281875, 0.281875),
]
# endregion

main()

# Written by Proofbox. To change this file, edit its template. Checksum: 1e309250a18b4859
