"""Ways in which the tables may hide a leak from the measure.

Each function rewrites the loaded tables for the worse case, and says what it supposed; or says
nothing, if the tables leave no such doubt. A field that leaks in the worse case gets no GO.
"""

from proofbox.audit.doubts import of_keys, of_times, of_values

# Each adds to those before it.
DOUBTS = (
    of_keys.match_keys_loosely,
    of_values.count_blank_lines,
    of_values.reorder_tied_versions,
    of_times.read_the_repeated_hour_early,
    of_times.date_changes_late,
    of_times.date_placeholders_last,
    of_keys.swap_bridges,
)
