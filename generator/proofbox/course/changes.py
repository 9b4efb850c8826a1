"""What a lab rerun changed: the figures that moved and the verdicts that flipped."""

from collections.abc import Iterator

from proofbox.course.lesson import Lesson
from proofbox.course.results import ENVELOPE
from proofbox.request import Results
from proofbox.wording import counted

MOST_FIGURES = 20


def report(lesson: Lesson, before: Results | None, after: Results) -> str:
    if before is None:
        return f"{lesson.name}: there were no earlier results to compare with."
    old_leaves, new_leaves = _leaves_of(before), _leaves_of(after)
    differing = _differing(old_leaves, new_leaves)
    if not differing:
        return f"{lesson.name}: nothing changed."
    old, new = old_leaves, new_leaves
    if lesson.defines("findings", "headlines"):
        old, new = (lesson.call("findings", "headlines", each) for each in (before, after))
    moves = {name: (old.get(name), new.get(name)) for name in _differing(old, new)}
    verdicts = [name for name, pair in moves.items() if any(map(_is_verdict, pair))]
    figures = [name for name in moves if name not in verdicts]
    lines = [f"{lesson.name}: {counted(len(differing), 'stored value')} changed."]
    for title, names in (("Verdicts that flipped", verdicts), ("Figures that moved", figures)):
        most = len(names) if names is verdicts else MOST_FIGURES
        lines.append(f"  {title}:" if names else f"  {title}: none")
        lines += [f"    {name}: {' -> '.join(map(_shown, moves[name]))}" for name in names[:most]]
        lines += [f"    ... and {len(names) - most} more"] * (len(names) > most)
    return "\n".join(lines)


def _leaves_of(results: Results) -> dict[str, object]:
    return {
        name: value
        for key in results
        if key not in ENVELOPE
        for name, value in _leaves(key, results[key])
    }


def _leaves(name: str, value: object) -> Iterator[tuple[str, object]]:
    if isinstance(value, dict | list):
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _leaves(f"{name}.{key}", item)
    else:
        yield name, value


def _differing(old: dict[str, object], new: dict[str, object]) -> list[str]:
    return [name for name in new | old if old.get(name) != new.get(name)]


def _is_verdict(value: object) -> bool:
    return isinstance(value, str | bool)


def _shown(value: object) -> str:
    return "absent" if value is None else f"{value:.6g}" if isinstance(value, float) else str(value)
