"""What each format of export is given to work from."""

from typing import NamedTuple

from chalkup.pipeline.build import Outcome, Request, Site
from chalkup.pipeline.workers import Workers
from chalkup.site.recipes import PageRecipe

PageRecipes = dict[str, PageRecipe]  # by address


class Order(NamedTuple):
    """What only an export is asked for."""

    page: str | None = None
    paper: str | None = None
    key: bool = False


class Job(NamedTuple):
    site: Site
    pages: PageRecipes
    request: Request
    order: Order
    workers: Workers
    outcome: Outcome  # an error added here keeps the file from being written
