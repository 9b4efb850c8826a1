"""Times `proofbox audit` on 10 million training rows, 10 million changes and 20 fields.

python tests/benchmarks/audit.py [--rows N] [--keys N] [--history csv] [--ids text]
                                 [--values | --versions]
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

FIELDS = 20
IDS = {"number": "{}", "text": "'CUST-' || lpad(({})::VARCHAR, 10, '0')"}


def write_tables(folder, options):
    key = IDS[options.ids].format(f"draw(i, {{}}) % {options.keys}")
    rows = f"""
        SELECT {key.format(0)} AS customer_id,
               DATE '2020-01-01' + (draw(i, 1) % 1000)::INT AS cutoff
        FROM range({options.rows}) AS t(i)"""
    # The last fields change rarely, so that the scorecard has both verdicts.
    changes = f"""
        SELECT {key.format(2)} AS customer_id,
               'field_' || floor(-2.5 * ln((draw(i, 3) % 9999 + 1) / 10000))::INT % {FIELDS}
                   AS field,
               TIMESTAMP '2019-01-01' + to_seconds(draw(i, 4) % 130000000) AS changed_at,
               'v' || draw(i, 5) % 4 AS old, 'v' || draw(i, 6) % 4 AS new
        FROM range({options.rows}) AS t(i)"""
    if options.versions:
        # Each record starts before the rows. Its later versions seldom differ in the last fields.
        record = IDS[options.ids].format(f"i % {options.keys}")
        values = (
            f"'v' || (draw(i, {n}) % {2 ** (n + 1)} = 0)::INT AS field_{n}" for n in range(FIELDS)
        )
        changes = f"""
            SELECT {record} AS customer_id, {", ".join(values)},
                   TIMESTAMP '2019-01-01'
                       + to_seconds(draw(i, 4) % if(i < {options.keys}, 30000000, 130000000))
                       AS changed_at
            FROM range({options.rows}) AS t(i)"""
    script = f"""
        CREATE MACRO draw(i, stream) AS hash(100 * i + stream);
        COPY ({rows}) TO 'rows.parquet'; COPY ({changes}) TO 'history.{options.history}'"""
    # In a process of its own: a child's peak memory starts from its parent's.
    program = "import duckdb, sys; duckdb.execute('SET enable_progress_bar = false;' + sys.argv[1])"
    subprocess.run([sys.executable, "-c", program, script], cwd=folder, check=True)


def audit_file(options):
    text = (
        '[rows]\nfile = "rows.parquet"\nkey = "customer_id"\ndate = "cutoff"\n'
        f'[history.customer]\nfile = "history.{options.history}"\nkey = "customer_id"\n'
    )
    if options.versions:
        text += 'valid_from = "changed_at"\n'
    else:
        text += 'field = "field"\nchanged_at = "changed_at"\n'
    if options.values:
        text += 'old_value = "old"\nnew_value = "new"\n'
    return text + "".join(f'[[field]]\nname = "field_{n}"\n' for n in range(FIELDS))


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--rows", type=int, default=10_000_000, help="and as many changes")
    parser.add_argument("--keys", type=int, default=1_000_000)
    parser.add_argument("--history", choices=("parquet", "csv"), default="parquet")
    parser.add_argument("--ids", choices=IDS, default="number")
    shape = parser.add_mutually_exclusive_group()
    shape.add_argument("--values", action="store_true", help="also count what really differs")
    shape.add_argument("--versions", action="store_true", help="a whole row for each version")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        write_tables(folder, options)
        Path(folder, "audit.toml").write_text(audit_file(options))
        command = [sys.executable, "-m", "proofbox", "audit", "audit.toml"]
        started = time.perf_counter()
        with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, text=True) as process:
            scorecard = process.stdout.read()
            _, _, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - started
    print(next(line for line in scorecard.splitlines() if "self-check agrees" in line))
    peak = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    print(f"{seconds:.1f} s, {usage.ru_utime + usage.ru_stime:.1f} s of CPU, {peak / 1e9:.2f} GB")


if __name__ == "__main__":
    main()
