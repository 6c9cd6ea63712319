"""A long XML file, a few elements at a time."""

from collections.abc import Callable, Collection, Iterator
from functools import cache
from typing import IO
from xml.etree.ElementTree import Element, TreeBuilder, XMLParser

CHUNK = 65_536  # bytes


def elements_in(stream: IO[bytes], names: Collection[str]) -> Iterator[Element]:
    """Each is forgotten once it has been seen. `iterparse` would stop at all that they hold too."""
    builder = TreeBuilder()
    top, parser = builder.start("top", {}), XMLParser(target=builder)
    is_wanted = cache(lambda tag: local_name(tag) in names)
    while chunk := stream.read(CHUNK):
        parser.feed(chunk)
        yield from _taken(top, is_wanted, is_growing=True)
    parser.close()
    yield from _taken(top, is_wanted, is_growing=False)


def _taken(
    parent: Element, is_wanted: Callable[[str], bool], is_growing: bool
) -> Iterator[Element]:
    """The last child of a growing element may be unfinished, so it stays."""
    finished = parent[: -1 if is_growing else None]
    del parent[: len(finished)]
    for child in finished:
        if is_wanted(child.tag):
            yield child
        else:
            yield from _taken(child, is_wanted, is_growing=False)
    if len(parent) and not is_wanted(parent[0].tag):
        yield from _taken(parent[0], is_wanted, is_growing=True)


def local_name(tag: str) -> str:
    return tag.rpartition("}")[2]
