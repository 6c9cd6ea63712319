"""The search index: each page's words as they stand. The browser does the rest on first use."""

import zlib
from collections.abc import Callable

from msgspec import json

from chalkup.lesson.page import Body
from chalkup.site.language_names import primary
from chalkup.site.navigation import SitePage
from chalkup.site.recipes import Compiled, SearchRecipe

PAGES_PER_SHARD = 64  # so that an edit rewrites little of the index


def shards_of(
    pages: list[SitePage], compiled: Callable[[SitePage], Compiled]
) -> list[SearchRecipe]:
    count = 1 << (len(pages) // PAGES_PER_SHARD).bit_length()
    shards = [SearchRecipe(count, [], {}) for _ in range(count)]
    for node in pages:
        chapter = node.parent.link.title if node.parent else ""
        entry = compiled(node), node.link.href, node.link.title, node.outline.summary, chapter
        shard = shards[zlib.crc32(node.output.encode()) % count]
        shard.pages.append(entry)
        if (language := primary(node.language)) != "en":
            shard.languages[node.link.href] = language
    return shards


def shard_script(shard: SearchRecipe, load: Callable[[Compiled], Body]) -> str:
    entries = [
        (href, title, chapter, _passages(load(body), summary))
        for body, href, title, summary, chapter in shard.pages
    ]
    given = [shard.shards, entries, *filter(None, [shard.languages])]
    return f"chalkup.addToIndex({json.encode(given).decode()[1:-1]})\n"


def _passages(body: Body, summary: str) -> list[tuple[str, str, str]]:
    """Anchor, heading and text. The first is the top of the page, which its title heads."""
    top, below = [summary], []
    for passage in body.passages:
        if passage.anchor in ("", body.title_anchor):
            top.append(passage.text)
        else:
            below.append((passage.anchor, passage.heading, passage.text))
    return [("", "", " ".join(filter(None, top))), *below]
