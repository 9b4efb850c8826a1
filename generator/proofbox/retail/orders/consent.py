"""The one rule for publishing a private shop's real records. `build` loads it: keep it light."""

from pathlib import Path

from proofbox.request import Results
from proofbox.retail.orders.settings import read_settings


def objection(results: Results, settings: Path | None) -> str | None:
    data = results["data"]
    if data["public"] or data.get("made_up") or read_settings(settings).real_records:
        return None
    return (
        f"The stored results show real customers of {data['name']}, with the times and amounts of "
        f"their orders. Run `proofbox lab --data ...` again to show made-up customers instead, or "
        f"to publish the real ones, write real_records = true in proofbox.toml."
    )
