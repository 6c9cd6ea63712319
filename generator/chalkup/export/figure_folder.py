"""A folder of exported figures, which several exports can share."""

import os

from chalkup.pipeline.build import Site
from chalkup.pipeline.output import Output
from chalkup.pipeline.record import Record, read_record
from chalkup.pipeline.workers import Workers
from chalkup.site.recipes import Recipe, TextRecipe
from chalkup.source.faults import Refusal, quote

RECORD = ".chalkup-figures.json"
Figures = dict[str, list[tuple[str, str]]]  # by page's address, each figure's name and SVG


def write_figures(site: Site, figures: Figures, folder: str, workers: Workers) -> None:
    """Replaces these pages' figures. The whole site's export also drops those of pages now gone."""
    output = Output(folder, site.cache, RECORD)
    is_part = len(figures) < len(site.plan.navigation.pages)
    old = read_record(output.disk.at(RECORD))
    kept = {
        path: page
        for path in old.files
        if (page := old.pages.get(path, "")) not in figures and is_part
    }
    files: dict[str, Recipe] = {}
    pages = dict(kept)
    taken = {path.casefold() for path, page in kept.items() if page}
    for page, drawn in figures.items():
        stem = page.removesuffix(".html")
        short = stem.rpartition("/")[2]
        is_free = not any(f"{short}-{name}.svg".casefold() in taken for name, _ in drawn)
        if is_part and len(figures) == 1 and is_free:
            stem = short
        for name, text in drawn:
            if (path := f"{stem}-{name}.svg").casefold() in taken:
                message = f"two figures would both be {quote(os.path.join(folder, path))}"
                raise Refusal(message, "give one another `id`, or choose another folder")
            if path in old.files and output.disk.digest(path) not in (None, *old.files[path]):
                message = f"{os.path.join(folder, path)} has been edited since it was exported"
                raise Refusal(message, "move it away, or choose another folder")
            taken.add(path.casefold())
            files[path], pages[path] = TextRecipe(text), page
    besides = Record(files={path: old.files[path] for path in kept}, pages=pages)
    output.update(files, site.maker, workers, besides)
