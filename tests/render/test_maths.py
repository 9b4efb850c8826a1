import re

import pytest


@pytest.mark.parametrize(
    "text",
    [
        "$5 and $6",
        "$5-$6",
        "$HOME/$USER",
        "from 5$ to 6$",
        "a $ b $ c",
        "$5, or US$6",
        "in $$ or $",
        "$5\nand\n$6",
    ],
)
def test_prices_stay_text(writer, text):
    assert writer.html(text) == f"<p>{text}</p>"


def test_a_formula_never_reaches_into_code_or_past_an_escape(writer):
    assert writer.html(r"$5, see `$HOME`, \$x$") == "<p>$5, see <code>$HOME</code>, $x$</p>"


@pytest.mark.parametrize(
    ("text", "display"),
    [
        ("$a*b*c$", "inline"),
        ("$`a*b*c`$", "inline"),
        ("so $$a*b*c$$ holds", "block"),
        ("so\n$$\na\n* b*c\n$$\nholds", "block"),
        ("so $$\na*b*c\n$$", "block"),
        ("```math\na*b*c\n```", "block"),
        ("> [!NOTE]\n> $$\n> a*b*c\n> $$", "block"),
        ("| x |\n|---|\n| $a*b*c$ |", "inline"),
    ],
)
def test_each_way_to_write_a_formula(writer, text, display):
    [(shown, body)] = re.findall(r'<math display="(\w+)">(.*?)</math>', writer.html(text))
    assert (shown, re.sub("<.*?>", "", body)) == (display, "a*b*c")


@pytest.mark.parametrize(
    ("latex", "mathml"),
    [
        (r"a - b = -1", '<mo>−</mo><mi>b</mi><mo>=</mo><mo form="prefix">−</mo>'),
        (r"a<b", "<mo>&lt;</mo>"),
        (r"\text{<b>5\%}", "<mtext>&lt;b&gt;5%</mtext>"),
        (r"\mathbf{w1} \mathcal{LN} \boldsymbol\beta", "<mi>𝐰</mi><mn>𝟏</mn>"),
        (r"\mathcal{LN}", "<mi>ℒ</mi><mi>𝒩</mi>"),
        (r"\boldsymbol\beta", "𝜷"),
        (r"\begin{aligned} a &= b \\ c &= d \end{aligned}", '<mtd columnalign="right">'),
        (r"\frac{{ results.n }}{{ -0.5 }}", "<mfrac><mn>1200</mn><mn>−0.5</mn></mfrac>"),
        (r"x^{{{ results.n | number }}}", "<mrow><mn>1,200</mn></mrow>"),
        (r"p={{ 0.5 | percent }}", "<mn>50%</mn>"),
        (r"\arg\max_k", '<munder><mo movablelimits="true">arg\u2009max</mo><mi>k</mi></munder>'),
        (r"\operatorname*{arg\,min}_k \label{a}", "min</mo><mi>k</mi></munder></mrow>"),
        (r"\text{a{b}c}", "<mtext>abc</mtext>"),
        (r"`\text{a$x$b}`", "<mtext>a</mtext><mi>x</mi><mtext>b</mtext>"),
        (r"$a \\ b$", "</mtr><mtr><mtd><mi>b</mi>"),
        (r"\{ a \} \& \backslash", "<mi>a</mi>"),
    ],
)
def test_what_a_formula_becomes(writer, latex, mathml):
    assert mathml in writer.html(f"${latex}$", n=1200)


@pytest.mark.parametrize(
    ("latex", "cause"),
    [
        (r"\fraq{a}{b}", r"the command \fraq is not known"),
        (r"\frac{a}{b", "a { is never closed"),
        (r"a}", "a } has no {"),
        (r"\frac{a}", "lacks its argument"),
        (r"\sqrt", "lacks its argument"),
        (r"x^", "lacks its argument"),
        (r"x_a_b", "two subscripts"),
        (r"\left( x", r"each \left needs one \right"),
        (r"\begin{cases} x", r"lacks its \end"),
        (r"\begin{nope} x \end{nope}", "the environment nope is not known"),
        (r"p = 50% + x", r"write \%"),
        (r"a &= b", "belongs in an environment"),
    ],
)
def test_bad_latex_is_a_mistake(writer, latex, cause):
    [said] = writer.mistakes(f"One `long\nline`, and\n${latex}$.")
    assert said.startswith("lesson.md:4: mend the formula: ")
    assert cause in said


def test_a_mistake_in_a_long_formula_has_its_own_line(writer):
    assert writer.mistakes("$$\na +\n\\nope\n$$")[0].startswith("lesson.md:4: ")
