"""`chalkup export`: the ordinary build, written in another form."""

import os
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import NamedTuple

from msgspec import structs

from chalkup.export.destination import SIGNATURE, check_destination, write_whole
from chalkup.export.job import Job, Order, PageRecipes
from chalkup.pipeline.build import Outcome, Request, Site, compiled_site
from chalkup.pipeline.workers import Workers
from chalkup.site.content import CONTENT
from chalkup.site.recipes import PageRecipe, Recipe
from chalkup.source.faults import Refusal, WrongUsage, quote, suggest
from chalkup.source.files import nfc


class Format(NamedTuple):
    """`make` gives a file's bytes. Without an `ending`, it writes a folder by itself."""

    make: Callable[[Job], bytes | None]
    ending: str
    options: tuple[str, ...]  # of those that only some formats take
    is_quiz: bool = False  # then it needs every page's keys, and no template


def export(form: str, request: Request, order: Order, workers: Workers) -> Outcome:
    destination, outcome, chosen = request.destination or "", Outcome(), FORMATS[form]
    _check_options(form, structs.asdict(request) | order._asdict())
    if chosen.ending:
        check_destination(destination, chosen.ending)
    if order.key and request.handout:
        raise WrongUsage("a handout has no answers, and a key has all", "export each by itself")
    if chosen.is_quiz or order.key:
        request = structs.replace(request, with_solutions=True)
    meanwhile = partial(import_module, f"chalkup.export.lms.{form}") if chosen.is_quiz else None
    with compiled_site(request, workers, outcome, meanwhile) as site:
        if site is None:
            return outcome
        pages = _chosen(site, request.site, order.page)
        outcome.pages = len(pages)
        data = chosen.make(Job(site, pages, request, order, workers, outcome))
        if not outcome.errors:
            if data is not None:
                write_whole(destination, data)
            outcome.changed = 1
    return outcome


def _check_options(form: str, given: dict[str, object]) -> None:
    for option, value in given.items():
        takers = [name for name, other in FORMATS.items() if option in other.options]
        if takers and form not in takers and value:
            hint = f"leave it out, or export {' or '.join(takers)}"
            raise WrongUsage(f"`export {form}` takes no --{option}", hint)


def _html(job: Job) -> bytes:
    from chalkup.export.book import Book

    return Book(job.site, job.pages).html().encode()


def _pdf(job: Job) -> bytes:
    from chalkup.export.pdf import find_browser
    from chalkup.export.worksheets import printer_for

    return printer_for(job, find_browser()).pdf(job.workers.count)


def _zip(job: Job) -> bytes:
    return _archive(job, job.site.plan.files)


def _scorm(job: Job) -> bytes:
    from chalkup.export.scorm.package import package

    if job.order.page is not None and len(job.pages) > 1:
        raise WrongUsage("a SCORM package holds one lesson or the whole site", "name a file")
    return _archive(job, package(job.site, job.pages, is_one_page=job.order.page is not None))


def _archive(job: Job, recipes: dict[str, Recipe]) -> bytes:
    from tempfile import TemporaryDirectory

    from chalkup.pipeline.archive import zipped

    with TemporaryDirectory(prefix="chalkup-") as scratch:
        files = enumerate(recipes.items())
        orders = [(path, recipe, os.path.join(scratch, str(n))) for n, (path, recipe) in files]
        job.site.maker.make(orders, job.workers)
        return zipped(((path, Path(made).read_bytes()) for path, _, made in orders), SIGNATURE)


def _svg(job: Job) -> None:
    from chalkup.export.drawings import figures_in
    from chalkup.export.figure_folder import write_figures

    site = job.site
    style = site.theme.style() + site.theme.own(".css")
    figures = {
        output: list(figures_in(site.maker.pages.body(recipe.body), recipe, style))
        for output, recipe in job.pages.items()
    }
    if not any(figures.values()):
        raise Refusal("there are no figures to export")
    write_figures(site, figures, job.request.destination or "", job.workers)


def _moodle(job: Job) -> bytes:
    from chalkup.export.lms.moodle import moodle_xml

    return moodle_xml(job)


def _qti(job: Job) -> bytes:
    from chalkup.export.lms.qti import qti_zip

    return qti_zip(job)


FORMATS = {
    "html": Format(_html, "html", ("page", "handout")),
    "zip": Format(_zip, "zip", ("handout",)),
    "pdf": Format(_pdf, "pdf", ("page", "handout", "key", "paper", "variants", "seed")),
    "svg": Format(_svg, "", ("page", "handout")),
    "scorm": Format(_scorm, "zip", ("page",)),
    "moodle": Format(_moodle, "xml", ("page", "variants", "seed"), is_quiz=True),
    "qti": Format(_qti, "zip", ("page", "variants", "seed"), is_quiz=True),
}


def _chosen(site: Site, root: str, page: str | None) -> PageRecipes:
    pages = {o: recipe for o, recipe in site.plan.files.items() if isinstance(recipe, PageRecipe)}
    if page is None:
        return pages
    by_source = {recipe.body.source: output for output, recipe in pages.items()}
    for start in (".", root, os.path.join(root, CONTENT)):
        location = os.path.join(os.path.realpath(start), page)
        with suppress(ValueError):  # it is on another of Windows's drives
            path = nfc(os.path.relpath(location, os.path.realpath(root))).replace(os.sep, "/")
            if output := by_source.get(path):
                return {output: pages[output]}
            if inside := {
                o: r for o, r in pages.items() if f"{CONTENT}/{o}".startswith(f"{path}/")
            }:
                return inside
    if namesakes := [source for source in by_source if source.endswith(f"/{page}")]:
        hint = f"did you mean {quote(namesakes[0])}?"
    else:
        hint = suggest(page, filter(None, by_source), "a draft needs --drafts")
    raise WrongUsage(f"{page} is not a published page of this site", hint)
