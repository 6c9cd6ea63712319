"""A recipe is everything that one output file is made from. Equal recipes give equal bytes."""

from typing import TypeAlias

from msgspec import Struct

from chalkup.site.links import Target
from chalkup.site.navigation import Link, Nav


class Compiled(Struct, frozen=True, array_like=True, gc=False):
    """A page's body, by its key in the cache. The key is empty if it has no body."""

    source: str
    key: str
    number: str | None = None  # what `labels.LESSON` stands for, on a page that may hold it


class Borrowed(Struct, frozen=True, array_like=True, gc=False):
    """An item of a site-wide list, with its links as they are from the page that shows the list."""

    body: Compiled
    anchor: str
    home: Target
    targets: dict[str, Target]


class PageRecipe(Struct, frozen=True, tag=True, gc=False):
    body: Compiled
    link: Link
    summary: str
    nav: Nav
    targets: dict[str, Target]
    faults: list[str]
    language: str
    listings: dict[str, list[Borrowed]] = {}


class PreviewsRecipe(Struct, frozen=True, tag=True):
    """The parts of a page that other pages refer to."""

    body: Compiled
    name: str
    anchors: list[str]
    targets: dict[str, Target]


class SearchRecipe(Struct, frozen=True, tag=True):
    shards: int
    pages: list[tuple[Compiled, str, str, str, str]]  # with its address, title, summary and chapter
    languages: dict[str, str]  # of the pages that are not in English, by address


class StatesRecipe(Struct, frozen=True, tag=True):
    body: Compiled
    name: str


class VariantsRecipe(Struct, frozen=True, tag=True):
    body: Compiled
    targets: dict[str, Target]


class AssetRecipe(Struct, frozen=True, tag=True):
    body: Compiled
    name: str


class RedirectRecipe(Struct, frozen=True, tag=True):
    href: str
    to: Link


class NotFoundRecipe(Struct, frozen=True, tag=True):
    style: str


class CodeRecipe(Struct, frozen=True, tag=True):
    text: str
    is_script: bool


class CopyRecipe(Struct, frozen=True, tag=True):
    location: str
    digest: str


class TextRecipe(Struct, frozen=True, tag=True):
    text: str


Recipe: TypeAlias = (
    PageRecipe
    | PreviewsRecipe
    | SearchRecipe
    | StatesRecipe
    | VariantsRecipe
    | AssetRecipe
    | RedirectRecipe
    | NotFoundRecipe
    | CodeRecipe
    | CopyRecipe
    | TextRecipe
)
