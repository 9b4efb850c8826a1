"""The one rule for publishing a private shop's real records. `build` loads it: keep it light."""

from pathlib import Path

from proofbox.request import Refusal, Results
from proofbox.retail.orders.settings import read_settings


def require_consent(results: Results, settings: Path | None) -> None:
    data = results["data"]
    if not (data["public"] or data.get("made_up") or read_settings(settings).real_records):
        raise Refusal(
            f"The stored results show real customers of {data['name']}, with the times and amounts "
            f"of their orders. Run `proofbox lab --data ...` again to show made-up customers "
            f"instead, or to publish the real ones, write real_records = true in proofbox.toml."
        )
