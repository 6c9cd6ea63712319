"""The script that holds a page's exercises under their other numbers."""

from msgspec import json

from chalkup.document.labels import note_anchor
from chalkup.document.nodes import Exercise, Node, Note
from chalkup.document.walk import find
from chalkup.lesson.packing import Pool, pack
from chalkup.render import forms
from chalkup.render.html import HtmlWriter


def variants_script(content: list[Node], writer: HtmlWriter) -> str:
    """Each exercise lists its variants at its sliders' first setting, then at the next."""
    name, pool, packed = "", Pool(), []
    for first in find(content, Exercise):
        if first.stored_at:
            name, following = first.stored_at[0], first.following
            settings = following.settings if following else [first]
            drawn = [_html(v, first, writer) for setting in settings for v in setting.variants]
            counts = [len(setting.variants) for setting in settings]
            uses, own = (following.uses, following.own) if following else ([], 0)
            packed.append({"uses": uses, "own": own, "counts": counts, **pack(drawn, pool)})
    data = json.encode({"pieces": packed, "strings": [*pool.numbers]}).decode()
    return name and f'chalkup.addStates("{writer.prefix}{name}",{data});\n'


def _html(variant: Exercise, first: Exercise, writer: HtmlWriter) -> str:
    """With its footnotes, which the page's script puts in their places."""
    return forms.variant(writer, variant, first) + "".join(
        writer.start("template", {"data-note": writer.prefix + note_anchor(note.name)})
        + f"{writer.html(note.children)}</template>"
        for note in find(variant.children, Note)
    )
