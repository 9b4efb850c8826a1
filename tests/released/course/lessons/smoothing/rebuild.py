"""What the box must print, worked out another way."""

from collections.abc import Iterator

import numpy as np

from proofbox.figures import Line, Unrounded
from proofbox.request import Results


def expect(results: Results, window: int) -> Iterator[Line | Unrounded]:
    temperatures = np.array(results["temperatures"])
    smooth = np.convolve(temperatures, np.ones(window) / window, mode="valid")
    yield Line("Warmest day", temperature=temperatures.max())
    yield Line("Warmest average", temperature=smooth.max(), days=window)
    yield Unrounded("moving_average(TEMPERATURES, WINDOW)", smooth)
