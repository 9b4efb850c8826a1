"""What all three lessons say of the shop behind their results."""

from dataclasses import dataclass

from proofbox.request import Results


@dataclass(frozen=True)
class Shop:
    name: str
    made_up: bool  # the customers who are shown one by one; figures about the whole shop are real
    dates_only: bool

    @property
    def shown(self) -> str:
        return "made-up" if self.made_up else "real"


def shop_of(results: Results) -> Shop:
    data = results["data"]
    return Shop(
        name="an online shop" if data["public"] else data["name"],
        made_up=data.get("made_up", False),
        dates_only=data.get("dates_only", False),
    )
