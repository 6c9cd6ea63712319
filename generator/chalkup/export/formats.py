"""`chalkup export`: the ordinary build, written in another form."""

import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from chalkup.export.destination import SIGNATURE, check_destination, write_whole
from chalkup.pipeline.build import Outcome, Request, Site, compiled_site
from chalkup.pipeline.workers import Workers
from chalkup.site.content import CONTENT
from chalkup.site.recipes import PageRecipe
from chalkup.source.faults import Refusal, WrongUsage, quote, suggest
from chalkup.source.files import nfc


def export(form: str, request: Request, page: str | None, workers: Workers) -> Outcome:
    destination, outcome = request.destination or "", Outcome()
    if form == "zip" and page:
        raise WrongUsage("a zip holds the whole site", "leave out --page, or export html")
    if form != "svg":
        check_destination(destination, form)
    convert = _converter(form)
    with compiled_site(request, workers, outcome) as site:
        if site is None:
            return outcome
        pages = _chosen(site, request.site, page)
        if form == "svg":
            _write_figures(site, pages, destination, workers)
        else:
            write_whole(destination, convert(site, pages, workers))
        outcome.pages, outcome.changed = len(pages), 1
    return outcome


def _converter(form: str) -> Callable[[Site, dict[str, PageRecipe], Workers], bytes]:
    if form == "zip":
        return _zip
    from chalkup.export.book import Book

    if form != "pdf":
        return lambda site, pages, _: Book(site, pages).html().encode()
    from chalkup.export.pdf import find_browser, print_to_pdf

    browser = find_browser()
    return lambda site, pages, _: print_to_pdf(Book(site, pages).html(for_paper=True), browser)


def _zip(site: Site, pages: object, workers: Workers) -> bytes:
    from tempfile import TemporaryDirectory

    from chalkup.pipeline.archive import zipped

    with TemporaryDirectory(prefix="chalkup-") as scratch:
        files = enumerate(site.plan.files.items())
        orders = [(path, recipe, os.path.join(scratch, str(n))) for n, (path, recipe) in files]
        site.maker.make(orders, workers)
        return zipped(((path, Path(made).read_bytes()) for path, _, made in orders), SIGNATURE)


def _write_figures(site: Site, pages: dict[str, PageRecipe], folder: str, workers: Workers) -> None:
    from chalkup.export.drawings import figures_in
    from chalkup.export.figure_folder import write_figures

    style = site.theme.style() + site.theme.own(".css")
    figures = {
        output: list(figures_in(site.maker.pages.body(recipe.body), recipe, style))
        for output, recipe in pages.items()
    }
    if not any(figures.values()):
        raise Refusal("there are no figures to export")
    write_figures(site, figures, folder, workers)


def _chosen(site: Site, root: str, page: str | None) -> dict[str, PageRecipe]:
    pages = {o: recipe for o, recipe in site.plan.files.items() if isinstance(recipe, PageRecipe)}
    if page is None:
        return pages
    by_source = {recipe.body.source: output for output, recipe in pages.items()}
    for start in (".", root, os.path.join(root, CONTENT)):
        location = os.path.join(os.path.realpath(start), page)
        with suppress(ValueError):  # it is on another of Windows's drives
            path = os.path.relpath(location, os.path.realpath(root))
            if output := by_source.get(nfc(path).replace(os.sep, "/")):
                return {output: pages[output]}
    if namesakes := [source for source in by_source if source.endswith(f"/{page}")]:
        hint = f"did you mean {quote(namesakes[0])}?"
    else:
        hint = suggest(page, filter(None, by_source), "a draft needs --drafts")
    raise WrongUsage(f"{page} is not a published page of this site", hint)
