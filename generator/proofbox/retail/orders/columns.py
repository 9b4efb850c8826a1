"""Which layout a file has, and which of its columns to read."""

import json
from pathlib import Path

from proofbox.plumbing.errors import InputError
from proofbox.retail.orders.layouts import LAYOUTS, LINE_TOTALS, Layout
from proofbox.retail.orders.settings import Settings
from proofbox.tables import Column, Header, read_headers
from proofbox.tables.columns import Kind

KINDS: dict[str, Kind] = {
    "time": "time",
    **dict.fromkeys(("customer", "invoice", "stock_code"), "key"),
    **dict.fromkeys(("amount", "quantity", "price", "subtotal", "refund"), "number"),
}
CLOCK_NAMES = ("Order time", "Invoice time")
HINTS = {
    "customer": "who ordered",
    "time": "when",
    "amount": "the line's total; or name both quantity and price",
}


def layout_of(path: Path, settings: Settings) -> Layout:
    layouts = [LINE_TOTALS] if "amount" in settings.columns else LAYOUTS
    wanted = {
        f"{layout.name} {key}": column
        for layout in layouts
        for key, column in columns_of(layout, settings).items()
    }
    headers = read_headers(path, wanted)
    pairs = [(layout, header) for layout in layouts for header in headers]
    for layout, header in pairs:
        if not header.missing(columns_of(layout, settings)):
            return layout
    layout, header = max(reversed(pairs), key=lambda pair: _nearness(settings, *pair))
    raise _missing(header, list(header.missing(columns_of(layout, settings))), settings)


def columns_of(layout: Layout, settings: Settings) -> dict[str, Column]:
    named = {key: (name,) for key, name in settings.columns.items()}
    return {
        key: Column(
            names,
            KINDS.get(key, "text"),
            blanks=True,
            optional=key not in layout.needed and key not in named,
            wall_clock=key == "time",  # the cutoffs are at the shop's own midnight
            clocks=CLOCK_NAMES,
        )
        for key, names in {**layout.columns, **named}.items()
    }


def _nearness(settings: Settings, layout: Layout, header: Header) -> tuple[int, int]:
    columns = columns_of(layout, settings)
    return -len(header.missing(columns)), header.count(columns)


def _missing(header: Header, keys: list[str], settings: Settings) -> InputError:
    wanted = [
        repr(settings.columns[key]) if key in settings.columns else f"for {key}" for key in keys
    ]
    lines = [f'{key} = "..."' + (f"  # {HINTS[key]}" if key in HINTS else "") for key in keys]
    lines += [
        f"{key} = {json.dumps(name, ensure_ascii=False)}"
        for key, name in settings.columns.items()
        if key not in keys
    ]
    return InputError(
        f"{header.place} has no column {', and none '.join(wanted)}. {header.listed()}\n"
        f"Fill in the names, and make this the last part of proofbox.toml:\n\n[columns]\n"
        + "\n".join(lines)
    )
