"""The whole build: read everything, check everything, and only then write."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from msgspec import Struct, structs

from chalkup.lesson.page import Options
from chalkup.pipeline.cache import FOLDER, Cache, open_cache
from chalkup.pipeline.disk import refuse_overlap
from chalkup.pipeline.locks import locked
from chalkup.pipeline.output import Output
from chalkup.pipeline.pages import Pages
from chalkup.pipeline.staging import Maker, Unrenderable
from chalkup.pipeline.workers import Workers
from chalkup.site.content import CONTENT, Folder
from chalkup.site.frame import Frame
from chalkup.site.language_folders import find_translations
from chalkup.site.plan import Plan
from chalkup.site.recipes import CopyRecipe
from chalkup.site.settings import Settings, read_settings
from chalkup.site.theme import Theme, load_theme, theme_names
from chalkup.source.faults import Diagnostic, Place, Report, WrongUsage, quote, suggest
from chalkup.source.files import SiteFiles


class Request(Struct, frozen=True):
    site: str
    destination: str | None = None
    theme: str | None = None
    drafts: bool = False
    keep_going: bool = False
    strict: bool = False
    handout: bool = False
    variants: int | None = None  # these three are as in `Options`
    seed: str = ""
    with_solutions: bool = False


class Outcome(Struct):
    diagnostics: list[Diagnostic] = []
    pages: int = 0
    relations_checked: int = 0
    changed: int | None = None  # None if nothing was written
    url: str = ""

    @property
    def errors(self) -> int:
        return sum(found.severity == "error" for found in self.diagnostics)


class Site(Struct):
    plan: Plan
    theme: Theme
    maker: Maker
    cache: Cache


def build(request: Request, workers: Workers) -> Outcome:
    """Write the site to `request.destination` or, without one, only check it."""
    outcome = Outcome()
    with compiled_site(request, workers, outcome) as site:
        if site and request.destination is not None:
            output = Output(request.destination, site.cache)
            outcome.changed = output.update(site.plan.files, site.maker, workers)
            for path in output.spared:
                place = Place(os.path.join(request.destination, path))
                message = "this is no longer part of the site, but was edited, so it stays"
                outcome.diagnostics.append(Diagnostic(place, message, "delete it", "warning"))
        elif site and site.theme.has_own_templates:
            files = site.plan.files.items()
            site.maker.make(
                [(p, r, os.devnull) for p, r in files if not isinstance(r, CopyRecipe)], workers
            )
    return outcome


@contextmanager
def compiled_site(
    request: Request,
    workers: Workers,
    outcome: Outcome,
    meanwhile: Callable[[], object] | None = None,
) -> Iterator[Site | None]:
    """The site ready to be written, or None if its faults forbid that. They go in `outcome`.

    While workers compile, this process loads the templates, or does `meanwhile` instead.
    """
    check_usage(request)
    files = SiteFiles(request.site)
    with locked(files.root), open_cache(files.root) as cache:
        report = Report()
        settings = read_settings(files, theme_names(files.root), report)
        theme = theme_for(request, settings, files, report)
        content = Folder(files, CONTENT, report)
        if request.destination is not None:
            kept = (os.path.join(files.root, name) for name in (CONTENT, "themes", FOLDER, ".git"))
            refuse_overlap(request.destination, [*kept, *content.linked_folders])

        translations = find_translations(content, files, settings.language, report)
        options = Options(
            theme.words,
            settings.macros,
            settings.extensions,
            request.handout,
            settings.language,
            settings.plugins,
            settings.numbers,
            variants=request.variants,
            seed=request.seed,
            translations=translations,
            numbered=settings.numbered,
            bibliography=settings.bibliography,
            with_solutions=request.with_solutions,
        )
        is_quiz = request.variants or request.seed or request.with_solutions
        shelf = "handout" if request.handout else "quiz" if is_quiz else "pages"
        pages = Pages(files.root, options, cache.shelf(shelf))
        warm_up = meanwhile or (lambda: _load_templates(request, theme))
        entries = pages.update(content, workers, warm_up)
        outlines = {path: (entry.key, entry.outline) for path, entry in entries.items()}
        plan = Plan(content, outlines, settings, theme, request.drafts, translations)

        found = sorted({*report.found, *plan.diagnostics})
        if request.strict:
            found = [structs.replace(diagnostic, severity="error") for diagnostic in found]
        outcome.diagnostics = found
        outcome.pages, outcome.url = len(plan.navigation.pages), settings.url
        outcome.relations_checked = sum(
            node.outline.relations_checked for node in plan.navigation.pages
        )
        frame = Frame.of(plan.title, settings, theme, has_icon="favicon.ico" in plan.files)
        site = Site(plan, theme, Maker(frame, pages), cache)
        try:
            yield site if request.keep_going or not outcome.errors else None
        except Unrenderable as failure:
            outcome.diagnostics += failure.diagnostics


def theme_for(request: Request, settings: Settings, files: SiteFiles, report: Report) -> Theme:
    name = request.theme or settings.theme
    return load_theme(name, files, settings.directive_words, report, settings.language)


def _load_templates(request: Request, theme: Theme) -> None:
    if request.destination is not None:
        from chalkup.site.renderer import warm_up

        warm_up(theme)


def check_usage(request: Request) -> None:
    themes = theme_names(request.site)
    if not os.path.isdir(os.path.join(request.site, CONTENT)):
        where = "this folder" if request.site == "." else request.site
        hint = "name the folder that holds content/, or start a site with `chalkup new PATH`"
        raise WrongUsage(f"there is no {CONTENT}/ in {where}", hint)
    if request.theme is not None and request.theme not in themes:
        raise WrongUsage(
            f"there is no theme {quote(request.theme)}", suggest(request.theme, themes)
        )
