"""The files that stand at a page's old addresses."""

from typing import NamedTuple

from chalkup.site.links import Links, relative
from chalkup.site.navigation import SitePage
from chalkup.site.recipes import RedirectRecipe
from chalkup.source.aliases import alias_output
from chalkup.source.faults import Diagnostic, Fault, Place
from chalkup.source.files import PAGE_ENDINGS


class Redirect(NamedTuple):
    output: str
    recipe: RedirectRecipe
    owner: Place
    gives_way: bool  # to any file that wants its address


def redirects_to(page: SitePage, links: Links, diagnostics: list[Diagnostic]) -> list[Redirect]:
    """`links` learns each address. One with no ending, `a/b`, answers at `a/b/` too."""

    def redirect(output: str, owner: Place, gives_way: bool) -> Redirect:
        recipe = RedirectRecipe(relative(output, page.output), page.link)
        return Redirect(output, recipe, owner, gives_way)

    as_files: dict[str, Redirect] = {}
    as_folders: list[Redirect] = []
    for alias in page.outline.aliases:
        try:
            output = alias_output(alias.target)
        except Fault as fault:
            diagnostics.append(fault.diagnostic(alias.place))
            continue
        links.add_alias(output, page)
        as_files[output] = redirect(output, alias.place, gives_way=False)
        if not alias.target.strip().lower().endswith(("/", ".html", ".htm", *PAGE_ENDINGS)):
            inside = f"{output.removesuffix('.html')}/index.html"
            as_folders.append(redirect(inside, alias.place, gives_way=True))
    return [*as_files.values(), *as_folders]
