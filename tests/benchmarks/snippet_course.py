"""Lessons that are made of many snippets, all different."""

SNIPPETS = 30
SECTION = """
## Step {step}

The mean of the first $n = {count}$ squares is $\\frac{{1}}{{n}} \\sum_{{i<n}} i^2$.

```python run
squares = [number**2 for number in range({count})]
print("lesson {lesson}, step {step}:", round(sum(squares) / len(squares), 2))
```
"""


def write_snippet_course(folder, size):
    for lesson in range(size):
        sections = (SECTION.format(lesson=lesson, step=n, count=n + 2) for n in range(SNIPPETS))
        path = folder / f"lessons/snippets{lesson}/lesson.md"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(f"# Lesson {lesson}\n{''.join(sections)}", "utf-8")
