"""A box's bytecode, with which its first run need not wait for Python's compiler."""

from proofbox.check.running import in_pyodide
from proofbox.runtime import Job


def checked_bytecode(source: str, output: str) -> str | None:
    """None unless it prints that output on the light edition."""
    (made,) = in_pyodide(iter([Job(f"import _harness; print(_harness.bytecode_of({source!r}))")]))
    bytecode = made.output.strip()
    if not bytecode.isalnum():  # the compiler warned, or the limit on output was passed, at 50 kB
        return None
    (ran,) = in_pyodide(iter([Job(source, bytecode=bytecode)]))
    return bytecode if (ran.output, ran.failure, ran.needs.full) == (output, "", False) else None
