"""Steps, and the ids that GitHub would give a page's headings."""

import re
import unicodedata
from collections import Counter
from html import unescape

from chalkup.lesson.page import Passage
from chalkup.lesson.pieces import Pieces
from chalkup.markdown.html_tags import balance
from chalkup.markdown.tree import Block, Box, Heading, RawHtml
from chalkup.source.files import nfc

HEADING = re.compile(r'<h([1-6]) ([^<>]*?)data-id="([^"]*)"([^<>]*)>(.*?)</h\1>', re.DOTALL)
ANCHOR = re.compile(r"""=(?:(?<=\sid=)|(?<=\sname=))(?:"([^"]*)"|'([^']*)'|([^\s>]+))""")
ANSWERS = re.compile(r'<button type="submit">.*?</form>|<p class="feedback".*?</p>', re.DOTALL)
STEP = '<section class="step">'


def into_steps(blocks: list[Block]) -> list[Block]:
    """Each `##` opens a step, unless raw HTML around it is still open."""
    grouped: list[Block] = []
    current, depth = grouped, 0
    for block in blocks:
        if isinstance(block, Heading) and block.level <= 2 and depth <= 0:
            current = grouped
            if block.level == 2:
                grouped.append(step := Box("section", {"class": "step"}))
                current = step.children
        elif isinstance(block, RawHtml):
            depth += balance(block.text.text, "div|details|section|aside|blockquote|table")
        current.append(block)
    return grouped


def slug(text: str) -> str:
    lowered = nfc(text).strip().lower()
    kept = (c for c in lowered if c in " -_" or unicodedata.category(c)[0] in "LMN")
    return "".join(kept).replace(" ", "-")


def anchors_in(html: str) -> list[str]:
    found = []
    for anchor in ANCHOR.finditer(html):
        at = anchor.start()
        tag = html.rfind("<", max(0, at - 2000), at)
        in_tag = tag >= 0 and html.find(">", tag, at) < 0
        if in_tag and (html.endswith("id", 0, at) or html.startswith("<a ", tag)):
            found.append(nfc(unescape(anchor[1] or anchor[2] or anchor[3] or "")))
    return found


def name_headings(template: str, pieces: Pieces) -> tuple[str, list[Passage]]:
    """Give each heading its id, and cut the page's words into a passage for each."""
    repeats: Counter[str] = Counter()
    parts, passages = [], []
    anchor, heading, level, done = "", "", 0, 0
    taken = {*anchors_in(pieces.html(template)), *(h[3] for h in HEADING.finditer(template))}

    def close_passage(end: int) -> None:
        passages.append(
            Passage(anchor, heading, level, pieces.text(ANSWERS.sub("", template[done:end])))
        )

    for found in HEADING.finditer(template):
        close_passage(found.start())
        level, anchor, heading = int(found[1]), found[3], pieces.text(found[5])
        if not anchor:
            anchor = base = slug(pieces.raw_text(found[5], as_typed=True)) or "section"
            while anchor in taken:
                repeats[base] += 1
                anchor = f"{base}-{repeats[base]}"
            taken.add(anchor)
        opening = f'<h{level} id="{anchor}" {found[2]}{found[4]}'.rstrip()
        parts += [template[done : found.start()], f"{opening}>{found[5]}</h{level}>"]
        done = found.end()
    close_passage(len(template))
    return "".join(parts) + template[done:], passages
