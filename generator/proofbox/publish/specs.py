"""What the page's scripts are told about a lesson, its boxes and its tasks."""

import re
from collections import Counter
from collections.abc import Iterable

from proofbox.course.model import Box, Choice, Page, Task
from proofbox.plumbing.files import digest

OPENING_LENGTH = 200  # as in site/box/lesson.ts
NAMED_BY_POSITION = re.compile(r"snippet-\d+")

type Spec = dict[str, object]


def lesson_spec(page: Page | None) -> Spec:
    """`LessonSpec` in site/box/spec.ts. Code that a host page brings has no lesson."""
    if page is None:
        return {"slug": "", "openings": {}}
    texts = {key: box.source for key, box in zip(_box_keys(page), page.boxes, strict=True)}
    for key, task in zip(_task_keys(page), page.tasks, strict=True):
        if not task.choices:
            texts[key] = f"{task.title}\n{task.starter}"
    openings = {key: text[:OPENING_LENGTH] for key, text in texts.items()}
    return {"slug": page.slug, "openings": openings}


def box_specs(page: Page) -> dict[str, Spec]:
    """By name, each `BoxSpec` in site/box/spec.ts. The script reads the source from the page."""
    return {
        box.name: _box_spec(box, key) for key, box in zip(_box_keys(page), page.boxes, strict=True)
    }


def ticks(page: Page) -> list[Spec]:
    """Each task's `Tick` in site/box/ticks.ts."""
    sources = {box.name: box.source for box in page.boxes}
    return [
        {
            "lesson": page.slug,
            "key": key,
            "title": task.title,
            "digest": digest(*map(sources.__getitem__, task.after), *_own_code(task)),
            "right": right_choice(task).literal if task.choices else None,
        }
        for key, task in zip(_task_keys(page), page.tasks, strict=True)
    ]


def task_specs(page: Page) -> list[Spec]:
    """Each `TaskSpec` in site/page/task-card.ts."""
    return [
        {
            **tick,
            "number": number,
            "after": task.after,
            "setup": task.setup,
            "check": task.check,
            "starterDigest": digest(task.starter),
        }
        for number, (tick, task) in enumerate(zip(ticks(page), page.tasks, strict=True), 1)
    ]


def right_choice(task: Task) -> Choice:
    return next(choice for choice in task.choices if choice.as_answer == task.solution)


def _box_spec(box: Box, key: str) -> Spec:
    return {
        "name": box.name,
        "key": key,
        "fileName": box.file_name,
        "digest": digest(box.source),
        "proof": box.proof,
        "after": box.after,
        "raises": box.raises,
        "parameters": [
            {"name": parameter.name, "literals": [choice.literal for choice in parameter.choices]}
            for parameter in box.parameters
        ],
        "variants": [vars(variant) for variant in box.variants],
        "bytecode": box.bytecode,
    }


def _own_code(task: Task) -> list[str]:
    return [code for code in (task.setup, task.check) if code]


def _box_keys(page: Page) -> list[str]:
    """A snippet without an id is known by its code, since its position may change."""
    return _numbered(
        digest(box.source) if NAMED_BY_POSITION.fullmatch(box.name) else box.name
        for box in page.boxes
    )


def _task_keys(page: Page) -> list[str]:
    return _numbered(f"task:{task.title}" for task in page.tasks)


def _numbered(names: Iterable[str]) -> list[str]:
    """A name that comes again gets its count in front."""
    seen, numbered = Counter[str](), []
    for name in names:
        seen[name] += 1
        numbered.append(name if seen[name] == 1 else f"{seen[name]}:{name}")
    return numbered
