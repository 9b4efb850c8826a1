import numpy as np

from proofbox.figures import Stored


def compare(results, request):
    yield Stored("temperatures", results["temperatures"], np.loadtxt(request.data[0]))
