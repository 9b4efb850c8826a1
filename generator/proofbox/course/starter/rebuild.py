"""What the box must print, worked out another way."""

from collections.abc import Iterator

import numpy as np

from proofbox.figures import Expectation, Prints, Unrounded
from proofbox.request import Results


def expect(results: Results, window: int) -> Iterator[Expectation]:
    temperatures = np.array(results["temperatures"])
    smooth = np.convolve(temperatures, np.ones(window) / window, mode="valid")
    yield Prints("Warmest day:     {:.1f}", temperatures.max())
    yield Prints("Warmest average: {:.1f} over {} days", smooth.max(), window)
    yield Unrounded("moving_average(TEMPERATURES, WINDOW)", smooth)
