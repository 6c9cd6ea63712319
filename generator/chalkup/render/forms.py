"""The HTML of what a reader can try: exercises and sliders."""

from html import escape
from typing import TYPE_CHECKING

from chalkup.document.nodes import Answer, Choice, Controls, Exercise, Question, Slider

if TYPE_CHECKING:
    from chalkup.render.html import HtmlWriter


def exercise(writer: "HtmlWriter", node: Exercise) -> str:
    words, parts = writer.words, node.children
    identity = f' data-exercise="{node.identity}"' if node.identity else ""
    html = f'<form class="exercise" autocomplete="off"{identity}>\n'
    for question in (part for part in parts if isinstance(part, Question)):
        html += f'<div class="ask">\n{writer.html(question.children)}</div>\n'
    html += _choices(writer, node) or _answer_box(writer, node)
    if node.identity:
        html += f'<button type="submit">{escape(words("check"))}</button>'
        html += '<p class="verdict" role="status"></p>\n'
    for part in parts:
        if isinstance(part, Answer) and part.role != "feedback":
            html += writer.start("details", {"class": part.role})
            html += f"<summary>{escape(words(part.role))}</summary>\n"
            html += f"{writer.html(part.children)}</details>\n"
    return html + "</form>\n"


def _answer_box(writer: "HtmlWriter", node: Exercise) -> str:
    key = ' data-low="{}" data-high="{}"'.format(*node.right) if node.right else ""
    return (
        f'<label class="answer">{escape(writer.words("your_answer"))} '
        f'<input type="text" name="answer" spellcheck="false"{key}></label>\n'
    )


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
    return (
        f"<label><span>{writer.html(node.children)}</span> "
        f'<input type="range" data-name="{node.name}" {scale} aria-valuetext="{setting}"> '
        f'<span class="setting" aria-hidden="true" style="width:{node.width + 1}ch">'
        f"{setting}</span></label>\n"
    )
