"""All that a lesson's templates make, before any of it is checked."""

from dataclasses import dataclass, replace
from pathlib import Path

from proofbox.course.project import Unit
from proofbox.plumbing.errors import Mistakes
from proofbox.render.boxes import as_on_disk, generate
from proofbox.render.drafts import BoxDraft, Draft, SnippetDraft
from proofbox.render.exercises import Exercise, exercise_of
from proofbox.render.task_table import task_tables
from proofbox.render.text import Text, text_of
from proofbox.runtime.packages import Package


@dataclass(frozen=True)
class LessonDraft:
    unit: Unit
    text: Text
    drafts: dict[str, Draft]  # its boxes and snippets, by name
    exercises: list[Exercise]

    @property
    def boxes(self) -> list[BoxDraft]:
        return [draft for draft in self.drafts.values() if isinstance(draft, BoxDraft)]

    @property
    def texts(self) -> list[Text]:
        return [self.text, *(*each.table.texts for each in self.exercises)]


def render_lesson(
    unit: Unit, boxes: Path, mistakes: Mistakes, *, on_disk: bool, offer: tuple[Package, ...] = ()
) -> LessonDraft:
    """What could be made. With `on_disk`, each box is taken as its file has it."""
    drafts: dict[str, Draft] = {}
    for name in unit.lesson.templates:
        with mistakes.noting():
            draft = generate(unit, boxes, name)
            drafts[name] = replace(as_on_disk(draft) if on_disk else draft, offer=offer)
    if len(drafts) < len(unit.lesson.templates):  # the text and the tasks lean on the boxes
        return LessonDraft(unit, Text(anchors=None), drafts, [])
    parameters = {name: draft.parameters for name, draft in drafts.items()}
    tables = task_tables(unit, mistakes)
    text = text_of(unit, parameters, bool(tables), mistakes)
    for snippet in text.snippets:
        after = drafts[snippet.after] if snippet.after else None
        drafts[snippet.name] = SnippetDraft(
            name=snippet.name,
            source=snippet.source,
            earlier=(*after.earlier, after) if after else (),
            offer=offer,
            raises=snippet.raises,
            expected=snippet.expected,
            place=snippet.place,
        )
    exercises = []
    for table in tables:
        if text.has_lost_snippets and "box" in table:  # its own may be among them
            continue
        with mistakes.noting():
            exercises.append(exercise_of(table, drafts, offer))
    return LessonDraft(unit, text, drafts, exercises)
