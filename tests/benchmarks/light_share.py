"""How many small programs run without the full edition.

python tests/benchmarks/light_share.py [FOLDER ...]

It runs the standard library's docstring examples, and each .py file in the folders.
"""

import sys
from pathlib import Path

from proofbox.runtime import Job, run_jobs

sys.path.append(str(Path(__file__).parents[1]))
from runtime.programs import docstring_examples


def main():
    groups = {"The standard library's docstrings": list(docstring_examples())}
    for folder in map(Path, sys.argv[1:]):
        groups[folder.name] = [path.read_text("utf-8") for path in sorted(folder.glob("*.py"))]
    print("| Programs | Count | On the light edition |\n|---|--:|--:|")
    for name, sources in groups.items():
        outcomes = run_jobs([Job(source, echo=True) for source in sources], timeout=10)
        light = sum(not outcome.needed_full for outcome in outcomes)
        print(f"| {name} | {len(sources)} | {light}, or {light / len(sources):.1%} |")


if __name__ == "__main__":
    main()
