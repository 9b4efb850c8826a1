"""The Python that the site ships: building its files, and running jobs on them under Node."""

from proofbox.runtime.build import Runtime, build_runtime
from proofbox.runtime.jobs import Failure, Job, Outcome, Probe, each_outcome, run_jobs, start_ahead

__all__ = [
    "Failure",
    "Job",
    "Outcome",
    "Probe",
    "Runtime",
    "build_runtime",
    "each_outcome",
    "run_jobs",
    "start_ahead",
]
