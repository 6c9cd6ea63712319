"""What belongs to Quarto, MyST or Jekyll alone: one warning, nothing lost, and nothing leaked."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from support import Lesson, lesson

MYST = "{math}`x`\n\n"


@pytest.mark.parametrize(
    ("source", "hint", "shown"),
    [
        ("::: {.panel-tabset}\nKept\n:::", '=== "Title"', "Kept"),
        ("::: {layout-ncol=2}\nKept\n:::", "<div", "Kept"),
        ('::: {.content-visible when-format="html"}\nKept\n:::', "remove", "Kept"),
        ('::: {.content-hidden when-format="pdf"}\nKept\n:::', "remove", "Kept"),
        (":::", "remove", ":::"),
        ("```{margin} Title\nKept\n```", "!!! note", "Title Kept"),
        (":::{novel}\n*Kept*\n:::", "Markdown", "Kept"),
        ("```{novel} this\n*Kept*\n```", "Markdown", "this *Kept*"),
        ("```{prf:criterion}\nKept\n```", "theorem", "Remark Kept"),
        ("```{toctree}\n:hidden:\nother\n```", "order", ""),
        ("```{only} html\nKept\n```", "every format", "Kept"),
        ("```{code-cell}\n:tags: [hide-input]\nx\n```", "`python`", "Python x"),
        ("```{bibliography}\n```", "fence named", ""),
        ("```{=latex}\n\\newpage\n```", "HTML", ""),
        ("```{python}\n#| warning: false\nx = 1\n```", "`python`", "x = 1"),
        ("```{r cars, fig.width=3}\nx <- 1\n```", "`r`", "x <- 1"),
        ("```{code-cell} ipython3\n:tags: [a]\n\nx = 1\n```", "`python`", "x = 1"),
        ("`{python} x`", "let", "{python} x"),
        ("{term}`recall`", "term:", "recall"),
        ("{kbd}`Esc`", "<kbd>", "Esc"),
        ("[*Kept*]{.smallcaps}", "<span", "Kept"),
        ('[Kept](//e){target="_blank"}', "HTML", "Kept"),
        ("Kept^[A short note.]", "[^name]", "Kept^[A short note.]"),
        ("@lst-query", "#lst-query", "@lst-query"),
        ("Term\n: Meaning", "def_list", "Term : Meaning"),
        ("+---+---+", "| a | b |", "+---+---+"),
        ("{{< include _a.qmd >}}", "paste", "{{< include _a.qmd >}}"),
        ('{% include a.html b="*c*" %}', "paste", '{% include a.html b="*c*" %}'),
        ("{% if a %}b{% else %}c{% endif %}", "published", "{% if a %}b{% else %}c{% endif %}"),
        ("{% raw %}{{ a }}{% endraw %}", "remove", "{{ a }}"),
        (
            "{% highlight c %}\n# a *b*\n\n{{ c }}\n{% endhighlight %}",
            "backticks",
            "# a *b* {{ c }}",
        ),
        ("[a]: {{site.url}}/a", "starts with `/`", "[a]: {{site.url}}/a"),
        ("{{ site.title }}", "let", "{{ site.title }}"),
        ("[a]({{ site.baseurl }}/a.html)", "starts with `/`", "[a]({{ site.baseurl }}/a.html)"),
        ("<img src=\"{{ '/a.png' | relative_url }}\">", "starts with `/`", ""),
        ("Kept\n{: .note }", "!!! note", "Kept"),
        ('[Kept](//e){:target="_blank"}', "HTML", "Kept"),
        ("% To do", "<!--", "% To do"),
        ('## Kept {visibility="hidden"}', "delete", "Kept"),
    ],
)
def test_one_warning_a_page_says_what_to_write(source, hint, shown):
    page = Lesson(f"Before.\n\n{source}\n\n{source}\n")
    (told,) = page.faults
    assert told.severity == "warning" and hint in told.hint
    assert 3 <= told.place.line <= 3 + source.count("\n")
    assert page.text == " ".join(f"Before. {shown} {shown}".split())


@pytest.mark.parametrize(
    "source",
    [
        "::: {.content-hidden}\n::: callout-note\nA\n:::\nSECRET\n:::",
        '::: {.content-visible when-profile="teacher"}\nSECRET\n:::',
        '::: {.content-hidden unless-format="pdf"}\nSECRET\n:::',
        "::: notes\nSECRET\n:::",
        "<div>\n::: hidden\nSECRET\n:::\n</div>",
        "A [SECRET]{.content-hidden}",
        "```{python}\n#| echo: false\nSECRET\n```",
        "```{r setup, include=FALSE}\nSECRET\n```",
        "```{code-cell}\n---\ntags:\n  - remove-cell\n---\nSECRET\n```",
        "```{only} teacher\nSECRET\n```",
        "```{solution} x\n:hidden:\nSECRET\n```",
        "```{solution-start} x\n:hidden:\n```\nSECRET\n```{solution-end}\n```",
        f"{MYST}A\n% SECRET\nB",
        "A {% comment %}SECRET{% endcomment %}",
        "{%- comment -%}\n\n# SECRET\n\n{% endcomment %}",
        "{::comment}\nSECRET\n\nSECRET\n{:/}",
        "SECRET\n{: .d-none}",
    ],
)
def test_hidden_content_is_left_out_with_a_warning(source):
    page = Lesson(f"{source}\n\nAfter.")
    assert [told.severity for told in page.faults] == ["warning"]
    assert "SECRET" not in repr(page.body) and page.text.endswith("After.")


@pytest.mark.parametrize(
    "source",
    [
        "::: {.solution}\nSECRET\n:::",
        "::: {#sol-a}\nSECRET\n:::",
        "```{solution} a\n:class: dropdown\nSECRET\n```",
        "```{admonition} Answer\n:class: dropdown\nSECRET\n```",
        "```{solution-start} a\n```\n\nSECRET\n\n```{solution-end}\n```",
        "> Why?\n> {: .a}\n> > SECRET\n> > {: .b}\n> {: .solution}",
    ],
)
def test_a_solution_is_folded_and_kept_from_handouts_and_search(source):
    page = Lesson(source := f"{source}\n\nAfter.")
    assert sum("solution" in told.message for told in page.faults) == 1
    assert page.texts("details:not([open])") in (["Solution SECRET"], ["Answer SECRET"])
    assert "SECRET" not in repr(page.body.passages)
    assert "SECRET" not in Lesson(source, handout=True).html


@pytest.mark.parametrize(
    "source", ["::: callout-note\nA", "{% comment %}\nA", "```{solution-start} a\n```"]
)
def test_a_block_that_never_ends_is_told(source):
    assert any("never" in told.message and told.place.line == 1 for told in Lesson(source).faults)


def test_a_comment_that_leaves_its_paragraph_is_an_error():
    page = Lesson("A {% comment %} b\n\nc {% endcomment %}")
    assert page.faults[0].severity == "error"


@pytest.mark.parametrize(
    "text",
    [
        "Write to help@example.org, or ask @ann and @def.",
        "The sets {a, b}, {x=1}, {.5}, {#} and {1}{2}; a[i]{j} and f(x){y}.",
        "Formats such as {:.2f}, {:>10}, {:d} and {: .3f}, or {:a 1}.",
        "From {5% to 10%}, 50\n% more.",
        "% of cases that pass",
        "(x-y)=",
        "(a) First, std::vector, a ::: b.",
        "+++",
        "Match ^[a-z ]+ or x^[1].",
        "Table: a piece of furniture.",
    ],
)
def test_ordinary_text_raises_no_alarm(text):
    assert lesson(text).text == " ".join(text.split())


def test_code_raises_no_alarm():
    marks = "::: {.a}\n{% b %} {{ site.c }} {eq}`d` @fig-e [@f]\n{: .g}"
    page = lesson(f"~~~\n{marks}\n~~~\n\n`{{% b %}}` `r = 1` `@fig-e`\n\n```{{.python}}\nx\n```")
    assert marks in page.soup.pre.text


def test_the_authors_own_names_win():
    source = "{{ site.best.total }}\n\n```cost-table site\ncosts: {fp: 4, fn: 1}\n"
    assert lesson(source + "rows: [{threshold: 1, fp: 2, fn: 0}]\n```").text == "8"


PIECES = """
    ::: :::: ``` ```` {note} {math} {.callout-tip} {#thm-a} {#fig-a} {figure} {list-table} {r}
    :label: --- $$ (a)= {#eq-a} @eq-a [ ] [@a] {eq}`a` {% %} comment endcomment {: .solution} %
    |a| |-| : > - {solution-start} {solution-end} {{ }} site.a #| a ## {cite}`` ^ {.a} 中
""".split()


@given(st.lists(st.sampled_from([*PIECES, " ", *["\n"] * 12]), max_size=25).map("".join))
def test_any_mixture_builds_or_is_told_where_it_is_wrong(source):
    page = Lesson(source)
    assert all(1 <= told.place.line <= source.count("\n") + 1 for told in page.faults)
    assert page.faults or "\ufdd1" not in page.html
