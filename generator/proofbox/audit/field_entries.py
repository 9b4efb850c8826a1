"""Reads an audit file's [[field]] entries."""

from collections.abc import Collection

from proofbox.audit.plan import SIDES, Field
from proofbox.plumbing.errors import did_you_mean
from proofbox.plumbing.toml import Section

FIELD = ("name", "history", "history_name", "features", "rebuilt_as_of", "gated_in", "snapshot")


def read_fields(
    top: Section, histories: Collection[str], snapshots: Collection[str]
) -> tuple[Field, ...]:
    listed = top.values.get("field")
    if not listed or not isinstance(listed, list):
        top.refuse("lists no fields. Add a [[field]], in double brackets, for each one.")
    fields: dict[str, Field] = {}
    for number, values in enumerate(listed, 1):
        section = Section(f"{top.place}: [[field]] number {number}", values, FIELD)
        field = _field(section, histories, snapshots)
        if field.name in fields:
            section.refuse(f"repeats the name {field.name!r}. Rename or remove one of the two.")
        fields[field.name] = field
    return tuple(fields.values())


def _field(section: Section, histories: Collection[str], snapshots: Collection[str]) -> Field:
    if not set(section.texts("gated_in")) <= set(SIDES):
        section.refuse_value("gated_in", '"training", "serving" or a list of both')
    return Field(
        name=section.text("name").strip(),
        history=_reference(section, "history", histories),
        history_names=section.texts("history_name"),
        features=section.texts("features") if "features" in section.values else None,
        rebuilt_as_of=section.flag("rebuilt_as_of"),
        gated_in=section.texts("gated_in"),
        snapshot=_reference(section, "snapshot", snapshots),
    )


def _reference(section: Section, kind: str, names: Collection[str]) -> str | None:
    name = section.optional_text(kind)
    if name is not None and name not in names:
        section.refuse(
            f"has {kind} = {name!r}, but there is no [{kind}.{name}].{did_you_mean(name, names)} "
            "Correct the name, or add that table."
        )
    return name
