"""Every file that the site consists of, as a recipe."""

import os
import posixpath
from typing import TYPE_CHECKING

from msgspec import json

from chalkup.document.labels import LESSON
from chalkup.lesson.page import Outline
from chalkup.site import recipes
from chalkup.site.content import CONTENT, Folder
from chalkup.site.drafts import Drafts
from chalkup.site.links import Links, Target, previews_name
from chalkup.site.navigation import Navigation, SitePage
from chalkup.site.passed_over import warnings_about
from chalkup.site.recipes import Compiled, Recipe
from chalkup.site.search import shards_of
from chalkup.site.settings import Settings
from chalkup.site.styles import without_light_dark
from chalkup.site.theme import ASSETS, Theme
from chalkup.site.translations import Translations
from chalkup.source.faults import Diagnostic, Fault, Place, quote
from chalkup.source.files import LFS_POINTER_BYTES, file_digest, read_bytes
from chalkup.source.package import KATEX, files_under

if TYPE_CHECKING:
    from chalkup.site.redirects import Redirect

ALWAYS_PUBLISHED = ("CNAME", "robots.txt", "favicon.ico")
OWN = Place("chalkup")


class Plan:
    def __init__(
        self,
        content: Folder,
        pages: dict[str, tuple[str, Outline]],
        settings: Settings,
        theme: Theme,
        with_drafts: bool,
        translations: dict[str, str] | None = None,
    ) -> None:
        self.files: dict[str, Recipe] = {}
        self.diagnostics: list[Diagnostic] = []
        self._owners: dict[str, Place] = {}
        self._folders: dict[str, tuple[str, Place]] = {}
        self._keys = {source: key for source, (key, _) in pages.items()}
        outlines = {source: outline for source, (_, outline) in pages.items()}
        drafts = Drafts({} if with_drafts else outlines, content)
        outlines = {s: outline for s, outline in outlines.items() if not drafts.cause(s)}
        self.diagnostics += drafts.diagnostics
        self.navigation = Navigation(
            outlines,
            settings.title or theme.words("contents"),
            settings.language,
            translations or {},
        )
        self._translations = Translations(self.navigation, settings.title)
        self.title = self._translations.title
        self._links = Links(content, self.navigation, drafts, theme.words)

        self._add_shared_files(theme)
        self._add_theme_files(theme)
        self._add_search()
        self._add_exercise_list()
        if settings.url:
            from chalkup.site.sitemap import sitemap

            text = sitemap(settings.url, self.navigation.pages, self._translations)
            self._add("sitemap.xml", recipes.TextRecipe(text), OWN)
        redirects = self._redirects()
        for index, node in enumerate(self.navigation.pages):
            self._add_page(index, node)
        self.diagnostics += warnings_about(content, outlines, self._links.linked_files)
        self._add_previews()
        for redirect in redirects:
            if not redirect.gives_way:
                self._add(redirect.output, redirect.recipe, redirect.owner)
        special = {name: content.files.get(f"{CONTENT}/{name}") for name in ALWAYS_PUBLISHED}
        for output, location in (special | self._links.linked_files).items():
            if location:
                self._add_copy(output, location, Place(f"{CONTENT}/{output}"))
        for redirect in redirects:
            if redirect.gives_way and not self._rival(redirect.output, redirect.owner):
                self._add(redirect.output, redirect.recipe, redirect.owner)

    def _rival(self, output: str, owner: Place) -> Place | None:
        """Two files clash if any file system would give them, or a folder of theirs, one name."""
        folded, folder = output.casefold(), output.rpartition("/")[0]
        rival = self._owners.get(folded) or self._folders.get(folded, ("", None))[1]
        while folder and not rival:
            spelling, first = self._folders.setdefault(folder.casefold(), (folder, owner))
            rival = first if spelling != folder else self._owners.get(folder.casefold())
            folder = folder.rpartition("/")[0]
        return rival

    def _add(self, output: str, recipe: Recipe, owner: Place) -> None:
        if rival := self._rival(output, owner):
            other = "a file of chalkup's own" if rival == OWN else quote(rival.path)
            message = f"{quote(owner.path)} and {other} both need the address {quote(output)}"
            self.diagnostics.append(Diagnostic(owner, message, "rename one"))
        else:
            self.files[output], self._owners[output.casefold()] = recipe, owner

    def _add_copy(self, output: str, location: str, owner: Place) -> None:
        try:
            if os.path.getsize(location) < LFS_POINTER_BYTES:
                read_bytes(location, LFS_POINTER_BYTES)  # which refuses a pointer
            self._add(output, recipes.CopyRecipe(location, file_digest(location)), owner)
        except Fault as fault:
            self.diagnostics.append(fault.diagnostic(owner))
        except OSError as error:
            self.diagnostics.append(
                Diagnostic(owner, f"this file cannot be read: {error.strerror}")
            )

    def _add_shared_files(self, theme: Theme) -> None:
        style, script = theme.style(with_parts=False), theme.script()
        self._add(".nojekyll", recipes.TextRecipe(""), OWN)
        self._add("404.html", recipes.NotFoundRecipe(style + theme.own(".css")), OWN)
        self._add(f"{ASSETS}/chalkup.css", recipes.CodeRecipe(style, is_script=False), OWN)
        self._add(f"{ASSETS}/chalkup.js", recipes.CodeRecipe(script, is_script=True), OWN)
        languages = (node.language for node in self.navigation.pages)
        for name, text in theme.words_scripts(languages).items():
            self._add(f"{ASSETS}/parts/{name}.js", recipes.TextRecipe(text), OWN)
        for name, location in files_under(KATEX).items():
            if name != "VERSION":
                self._add_copy(f"{ASSETS}/katex/{name}", location, OWN)

    def _add_theme_files(self, theme: Theme) -> None:
        for name, location in theme.assets.items():
            output, owner = f"{ASSETS}/{name}", Place(f"themes/…/assets/{name}")
            if name in theme.built_in and name.endswith((".css", ".js")):
                if "/" in name:  # the others are in the joined files
                    code = recipes.CodeRecipe(theme.text(name), is_script=name.endswith(".js"))
                    self._add(output, code, OWN)
            elif name.endswith(".css"):
                self._add(output, recipes.TextRecipe(without_light_dark(theme.text(name))), owner)
            else:
                self._add_copy(output, location, owner)

    def _compiled(self, node: SitePage) -> Compiled:
        number = node.number if node.outline.is_numbered else None
        return Compiled(node.source, self._keys.get(node.source, ""), number)

    def _add_search(self) -> None:
        for folder, pages in self._translations.searched().items():
            for number, shard in enumerate(shards_of(pages, self._compiled)):
                self._add(f"{ASSETS}/search/{folder}{number}.js", shard, OWN)

    def _add_exercise_list(self) -> None:
        """By which a reader clears one course's progress, however many pages it has."""
        pages = {n.link.href: n.link.exercises for n in self.navigation.pages if n.link.exercises}
        if pages:
            script = f"chalkup.exercises={json.encode(pages).decode()};\n"
            self._add(f"{ASSETS}/exercises.js", recipes.TextRecipe(script), OWN)

    def _redirects(self) -> list["Redirect"]:
        """Links may use an old address, so these are known before any page is planned."""
        if not (moved := [node for node in self.navigation.pages if node.outline.aliases]):
            return []
        from chalkup.site.redirects import redirects_to

        return [one for node in moved for one in redirects_to(node, self._links, self.diagnostics)]

    def _listing(self, name: str, reader: SitePage) -> list[recipes.Borrowed]:
        return [
            recipes.Borrowed(
                self._compiled(page),
                item.anchor,
                Target.of(page, item.anchor, reader),
                self._links.resolve_all(page, item.links, reader)[0],  # that page tells any faults
            )
            for page, item in self._links.references(reader.edition).listing(name)
        ]

    def _add_previews(self) -> None:
        for page, anchors in self._links.previewed.items():
            if isinstance(own := self.files.get(page.output), recipes.PageRecipe):
                name = previews_name(page)
                recipe = recipes.PreviewsRecipe(own.body, name, sorted(anchors), own.targets)
                self._add(f"{ASSETS}/previews/{name}.js", recipe, OWN)

    def _add_page(self, index: int, node: SitePage) -> None:
        outline = node.outline
        targets, faults = self._links.resolve_all(node, outline.links, node)
        faults += outline.diagnostics
        self.diagnostics += faults
        listings = {name: self._listing(name, node) for name in outline.listings}
        shown = [fault.headline for fault in sorted(faults) if fault.severity == "error"]
        body = self._compiled(node)
        owner = Place(node.source or f"{CONTENT}/{posixpath.dirname(node.output)}")
        nav = self.navigation.around(
            index, self._translations.around(node), self._translations.listed_on(node)
        )
        self._add(
            node.output,
            recipes.PageRecipe(
                body, node.link, outline.summary, nav, targets, shown, node.language, listings
            ),
            owner,
        )
        for name in (name.replace(LESSON, node.number) for name in outline.states):
            if (path := f"{ASSETS}/states/{name}.js") not in self.files:
                self._add(path, recipes.StatesRecipe(body, name), OWN)
        if outline.variants:
            recipe = recipes.VariantsRecipe(body, targets)
            self._add(f"{ASSETS}/states/{outline.variants}.js", recipe, OWN)
        for name in outline.assets:
            if (path := f"{ASSETS}/parts/{name}") not in self.files:
                self._add(path, recipes.AssetRecipe(body, name), OWN)
