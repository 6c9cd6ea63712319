"""The HTML of what a reader can try: exercises and sliders."""

from html import escape
from typing import TYPE_CHECKING

from msgspec import json

from chalkup.document import marking
from chalkup.document.nodes import Answer, Choice, Controls, Exercise, Figure, Question, Slider
from chalkup.language.words import Words

if TYPE_CHECKING:
    from chalkup.render.html import HtmlWriter


def exercise(writer: "HtmlWriter", node: Exercise) -> str:
    about = {"class": "exercise", "autocomplete": "off"}
    if node.identity:
        about |= {"data-exercise": node.identity, "data-progress": node.progress}
        about["data-marks"] = f"{node.marks:g}"
    if node.stored_at:
        about["data-variants"] = "{}{} {}".format(writer.prefix, *node.stored_at)
    if node.following:
        about["data-follows"] = str(node.following.group)
    return f"{writer.start('form', about)}\n{variant(writer, node, node)}</form>\n"


def variant(writer: "HtmlWriter", node: Exercise, first: Exercise) -> str:
    """What the form holds. `first` is the variant that stands in the page."""
    words, parts, html = writer.words, node.children, ""
    for question in (part for part in parts if isinstance(part, Question)):
        html += f'<div class="ask">\n{writer.html(question.children)}</div>\n'
    html += writer.html([part for part in parts if isinstance(part, Figure)])
    how = [instruction(node, words), marks_of(node, words) if node.marks != 1 else ""]
    if any(how):
        html += f'<p class="how">{" ".join(f"<span>{escape(s)}</span>" for s in how if s)}</p>\n'
    html += _choices(writer, node) or _answer_box(writer, node)
    if first.identity:
        html += f'<button type="submit">{escape(words("check"))}</button>'
    if first.others:
        html += f'<button class="another" type="button">{escape(words("another"))}</button>'
    if first.identity:
        html += '<p class="verdict" role="status"></p>\n'
    for part in (part for part in parts if isinstance(part, Answer)):
        if part.role == "mistake":
            html += f'<p class="feedback" hidden>{writer.html(part.children)}</p>\n'
        elif part.role != "feedback":
            html += writer.start("details", {"class": part.role})
            html += f"<summary>{escape(words(part.role))}</summary>\n"
            html += f"{writer.html(part.children)}</details>\n"
    return html


def instruction(node: Exercise, words: Words) -> str:
    """The sentence that says how to answer. A single choice needs none."""
    if any(isinstance(part, Choice) for part in node.children):
        return words("how_several") if node.takes_several else ""
    kind, digits = node.precision.kind, node.precision.digits
    if kind in ("places", "tolerance"):
        kind_of_words = {0: "how_whole", 1: "how_one_place"}.get(digits, "how_places")
        return words(kind_of_words, count=digits)
    return words(f"how_{kind}", count=digits)


def marks_of(node: Exercise, words: Words) -> str:
    count = f"{node.marks:g}".replace(".", node.decimal_mark)
    return words("one_mark" if node.marks == 1 else "marks", count=count)


def _answer_box(writer: "HtmlWriter", node: Exercise) -> str:
    key = f" data-decimal=\"{node.decimal_mark}\" data-key='{_bands(node)}'" if node.key else ""
    unit = node.unit and f' <span class="unit">{escape(node.unit)}</span>'
    return (
        f'<label class="answer">{escape(writer.words("your_answer"))} '
        f'<input type="text" name="answer" spellcheck="false" dir="ltr"{key}>{unit}</label>\n'
    )


def _bands(node: Exercise) -> str:
    """Each is its verdict or its mistake's position, its ranges, and its need of a `%` sign."""
    listed = [
        (
            band.mistake if band.verdict == "mistake" else band.verdict,
            " ".join(":".join(dict.fromkeys(map(str, ends))) for ends in band.ranges),
            band.percent,
        )
        for band in marking.bands(node)
        if band.ranges
    ]
    return json.encode(listed).decode()


def _choices(writer: "HtmlWriter", node: Exercise) -> str:
    kind, html, count = "checkbox" if node.takes_several else "radio", "", 0
    for part in node.children:
        if isinstance(part, Choice):
            key = " data-right" if part.is_right else ""
            html += f'<label><input type="{kind}" name="choice" value="{count}"{key}>\n'
            html += f"<span>{writer.html(part.children)}</span></label>\n"
            count += 1
        elif isinstance(part, Answer) and part.role == "feedback":
            html += f'<p class="feedback" hidden>{writer.html(part.children)}</p>\n'
    legend = f'<legend class="spoken">{escape(writer.words("choices"))}</legend>'
    return html and f"<fieldset>\n{legend}\n{html}</fieldset>\n"


def controls(writer: "HtmlWriter", node: Controls) -> str:
    sliders = "".join(_slider(writer, part) for part in node.children if isinstance(part, Slider))
    states = node.states and writer.prefix + node.states
    return (
        f'<form class="explore" autocomplete="off" data-group="{node.group}" '
        f'data-states="{states}" data-on-paper="{escape(writer.words("sliders_on_paper"))}">'
        f"\n{sliders}"
        f'<button type="reset">{escape(writer.words("reset"))}</button>'
        '<p class="spoken" role="status"></p></form>\n'
    )


def _slider(writer: "HtmlWriter", node: Slider) -> str:
    """Its input has no `name`, which would hide the form's own property of that name."""
    scale, setting = (
        'min="{}" max="{}" step="{}" value="{}"'.format(*node.scale),
        escape(node.setting),
    )
    scale += ' dir="ltr"' * (writer.words.direction == "rtl")  # numbers rise to the right
    return (
        f"<label><span>{writer.html(node.children)}</span> "
        f'<input type="range" data-name="{node.name}" {scale} aria-valuetext="{setting}"> '
        f'<span class="setting" aria-hidden="true" style="width:{node.width + 1}ch">'
        f"{setting}</span></label>\n"
    )
