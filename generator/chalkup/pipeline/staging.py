"""Making output files in a folder of their own, before any of them is put in place."""

import shutil
from collections.abc import Sequence
from typing import TYPE_CHECKING

from msgspec import Struct

from chalkup.pipeline.pages import Pages
from chalkup.pipeline.progress import with_progress
from chalkup.pipeline.workers import Workers
from chalkup.site.frame import Frame
from chalkup.site.recipes import CopyRecipe, Recipe, TextRecipe
from chalkup.source.faults import Diagnostic, Fault, Place, Refusal
from chalkup.source.files import digest, file_digest

if TYPE_CHECKING:
    from chalkup.site.renderer import Renderer

Order = tuple[str, Recipe, str]  # an output's path, its recipe, and the file to make
WORTH_SHARING = 150  # fewer files than this are made sooner than workers can load Jinja
WORTH_FORKING = range(50, 500)  # past these, this process is large and the saving is slight


class Unrenderable(Exception):
    def __init__(self, diagnostics: list[Diagnostic]) -> None:
        self.diagnostics = diagnostics


class Maker(Struct, frozen=True):
    frame: Frame
    pages: Pages

    def renderer(self) -> "Renderer":
        from chalkup.site.renderer import Renderer

        return Renderer(self.frame, self.pages.body)

    def make(self, orders: Sequence[Order], workers: Workers) -> list[str]:
        """The digest of each file made."""
        if self._ready_to_share(orders, workers):
            shared = workers.map(make_batch, self, orders, _crashed)
            results = list(with_progress(shared, len(orders), "Writing"))
        else:
            results = make_batch(self, orders)
        if faults := {result for result in results if isinstance(result, Diagnostic)}:
            raise Unrenderable(sorted(faults))
        return [result for result in results if isinstance(result, str)]

    def _ready_to_share(self, orders: Sequence[Order], workers: Workers) -> bool:
        count = sum(not isinstance(recipe, CopyRecipe) for _, recipe, _ in orders)
        if workers.count > 1 and workers.method == "fork" and count in WORTH_FORKING:
            self.renderer().templates.warm_up()
            workers.stop()  # their successors are born with the templates
            return True
        return workers.count > 1 and count >= WORTH_SHARING


def make_batch(maker: Maker, orders: Sequence[Order]) -> list[str | Diagnostic]:
    results: list[str | Diagnostic] = []
    renderer = None
    for output, recipe, location in orders:
        if isinstance(recipe, CopyRecipe):
            shutil.copyfile(recipe.location, location)
            results.append(file_digest(location))
            continue
        try:
            if isinstance(recipe, TextRecipe):
                data = recipe.text.encode()
            else:
                renderer = renderer or maker.renderer()
                data = renderer.text(output, recipe).encode()
        except Fault as fault:
            results.append(fault.diagnostic(Place(output)))
            continue
        with open(location, "wb") as file:
            file.write(data)
        results.append(digest(data))
    return results


def _crashed(order: Order) -> str | Diagnostic:
    raise Refusal(f"the process that was writing {order[0]} died")
