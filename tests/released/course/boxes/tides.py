"""What a moving average does to a peak."""

import sys
from statistics import fmean

# How many days go into each average.
WINDOW = 3


def moving_average(values, window):
    """The mean of every run of `window` values."""
    return [fmean(values[i : i + window]) for i in range(len(values) - window + 1)]


def main():
    if WINDOW not in WINDOWS:
        sys.exit(f"WINDOW must be one of {WINDOWS}.")
    smooth = moving_average(TEMPERATURES, WINDOW)
    print(f"Warmest day:     {max(TEMPERATURES):.1f}")
    print(f"Warmest average: {max(smooth):.1f} over {WINDOW} days")


# region Data: noon temperatures in degrees Celsius
WINDOWS = [1, 3]
TEMPERATURES = [10.0, 12.5, 20.0, 11.0, 9.0]
# endregion

main()

# Written by Proofbox. To change this file, edit its template. Checksum: c4f93b48d182c08c
