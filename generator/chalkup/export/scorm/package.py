"""The files of a package, beside the site's own."""

from collections.abc import Iterator
from pathlib import Path

from msgspec import json

from chalkup.document.nodes import Exercise
from chalkup.document.walk import find
from chalkup.export.book import Book
from chalkup.export.scorm.course import Task, exercise_task, location_of, reading_task
from chalkup.export.scorm.manifest import MANIFEST, manifest
from chalkup.pipeline.build import Site
from chalkup.site.recipes import CodeRecipe, PageRecipe, Recipe, RedirectRecipe, TextRecipe
from chalkup.site.renderer import inline_script
from chalkup.site.theme import ASSETS
from chalkup.source import limits
from chalkup.source.faults import Refusal

HOME, LAUNCHER, SCRIPT = "index.html", f"{ASSETS}/scorm.html", f"{ASSETS}/chalkup.js"
FOR_WEB_HOSTS = (".nojekyll", "404.html", "CNAME", "robots.txt", "sitemap.xml")


def package(site: Site, pages: dict[str, PageRecipe], is_one_page: bool) -> dict[str, Recipe]:
    languages = sorted({recipe.language for recipe in pages.values()} | {""})
    warnings = {one: site.theme.words.in_language(one)("scorm_outside") for one in languages}
    bridge = _script("page.js", {"unrecorded": warnings})
    language = next(iter(pages.values())).language
    if is_one_page:
        book = Book(site, pages)
        (chapter,) = book.chapters
        title = chapter.view.title
        html = book.html(f"{chapter.html}<script>{inline_script(bridge)}</script>")
        files: dict[str, Recipe] = {HOME: TextRecipe(html)}
        addresses = [HOME]
    else:
        title = site.plan.title
        files = {at: recipe for at, recipe in site.plan.files.items() if at not in FOR_WEB_HOSTS}
        files[SCRIPT] = CodeRecipe(f"{site.theme.script()}\n{bridge}", is_script=True)
        addresses = [at for at in files if isinstance(files[at], PageRecipe | RedirectRecipe)]
    if any(path.casefold() in (MANIFEST, LAUNCHER) for path in files):
        raise Refusal(f"a package needs the names {MANIFEST} and {LAUNCHER}", "rename your file")

    exercises = list(_exercises(site, pages))
    tasks = exercises or list(map(reading_task, [HOME] if is_one_page else pages))
    if len(tasks) > limits.SCORM_TASKS:
        message = f"{len(tasks):,} exercises are past a package's limit of {limits.SCORM_TASKS:,}"
        raise Refusal(message, "export one --page at a time, or split the site")
    course = {
        "tasks": tasks,
        "isScored": bool(exercises),
        "locations": [(page, location_of(page)) for page in addresses],
    }
    script = inline_script(_script("record.js") + _script("session.js", course))
    launcher = site.maker.renderer().render(
        "scorm.html", "../", language, title=title, script=script
    )
    files[LAUNCHER] = TextRecipe(launcher)
    return {MANIFEST: TextRecipe(manifest(title, LAUNCHER, files).decode()), **files}


def _exercises(site: Site, pages: dict[str, PageRecipe]) -> Iterator[Task]:
    """Those on a page with `solutions: false` cannot be marked, so they do not count."""
    for page, recipe in pages.items():
        if recipe.link.exercises:
            found = find(site.maker.pages.body(recipe.body).content, Exercise)
            yield from (exercise_task(exercise, page) for exercise in found if exercise.progress)


def _script(name: str, given: object = None) -> str:
    """A script of this folder, which knows what it is `given` by that name."""
    text = Path(__file__).with_name(name).read_text("utf-8")
    return f"{{const given = {json.encode(given).decode()};\n{text}}}\n" if given else text
