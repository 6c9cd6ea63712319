"""Which folders are translations. `de/` is German, but `cs/` is more often computer science."""

from collections import defaultdict
from enum import Enum, auto

from chalkup.site.content import CONTENT, Folder, inside_content
from chalkup.site.language_names import name_of, primary, usual_spelling
from chalkup.source.faults import Diagnostic, Place, Report, quote
from chalkup.source.files import SiteFiles
from chalkup.source.names import front_pages
from chalkup.source.patterns import regex

CODE = regex(r"[a-z]{2,3}(?:[-_][A-Za-z]{4})?(?:[-_](?:[A-Za-z]{2}|\d{3}))?$")
FAMILIAR = {"ar", "de", "en", "es", "fr", "ja", "ko", "pt", "ru", "zh"}


class Reading(Enum):
    TRANSLATION = auto()
    SUBJECT = auto()
    EITHER = auto()


def find_translations(
    content: Folder, files: SiteFiles, site_language: str, report: Report
) -> dict[str, str]:
    """Each translation's language, by its folder. A folder in doubt stays a subject, and warns."""
    if not any(map(CODE.match, {path.split("/", 2)[1] for path in content.files})):
        return {}
    pages: dict[str, set[str]] = defaultdict(set)
    for page in content.pages():
        top, slash, rest = inside_content(page).partition("/")
        is_coded = slash and CODE.match(top)
        pages[top if is_coded else ""].add(rest if is_coded else inside_content(page))
    if not pages.keys() - {""}:
        return {}
    layout, found = _Layout(pages, files, site_language), {}
    for name in layout.stated:
        if (reading := layout.reading(name)) is Reading.TRANSLATION:
            found[f"{CONTENT}/{name}"] = layout.language(name)
        elif reading is Reading.EITHER:
            report.keep(_doubt(name, front_pages(pages[name]).get(""), layout.main))
    return found if set(found.values()) - {layout.main} else {}  # `en/` alone translates nothing


class _Layout:
    """The folders at the top whose names look like codes. `""` stands for all the other pages."""

    def __init__(self, pages: dict[str, set[str]], files: SiteFiles, site_language: str) -> None:
        self.main = _stated(CONTENT, files) or site_language
        self.stated = {name: _stated(f"{CONTENT}/{name}", files) for name in pages if name}
        self._pages = pages
        self._clear = set(filter(self._is_clearly_named, self.stated))
        self._originals = {name for name in self._clear if self._is_kind_of(self.main, name)}
        self._outside = _lessons(pages.get("", set())) | {
            f"{name}/{page}"
            for name in self.stated.keys() - self._clear
            for page in _lessons(pages[name])
        }

    def language(self, name: str) -> str:
        """In a `de-CH` site, `de/` is Swiss too."""
        is_main = name == primary(self.main)
        return self.stated[name] or (self.main if is_main else usual_spelling(name))

    def reading(self, name: str) -> Reading:
        if name in self._clear:
            return Reading.EITHER if self._stands_apart(name) else Reading.TRANSLATION
        if self.stated[name] or self._is_translated_itself(name):
            return Reading.SUBJECT
        if self._repeats(name, set().union(*(self._pages[other] for other in self._originals))):
            reading = Reading.TRANSLATION
        elif self._originals or self._repeats(name, self._outside):
            reading = Reading.EITHER
        else:
            return Reading.SUBJECT
        return reading if name_of(name) else Reading.SUBJECT

    def _stands_apart(self, name: str) -> bool:
        """Whether `de/` is as likely to be about differential equations."""
        if self.stated[name] or name not in FAMILIAR or self._originals or not self._outside:
            return False
        others = (self._pages[other] for other in self._clear - {name})
        return not self._repeats(name, self._outside.union(self._pages.get("", ()), *others))

    def _is_clearly_named(self, name: str) -> bool:
        if stated := self.stated[name]:
            return self._is_kind_of(stated, name)
        if self._is_translated_itself(name):
            return False
        return name in (*FAMILIAR, primary(self.main)) or (len(name) > 3 and bool(name_of(name)))

    def _is_translated_itself(self, name: str) -> bool:
        """`de/cs/` shows that `cs/` is a subject."""
        others = FAMILIAR.intersection(self._pages) - {name}
        return any(page.startswith(f"{name}/") for other in others for page in self._pages[other])

    def _repeats(self, name: str, originals: set[str]) -> bool:
        """Whether half of a folder's pages have the path of an original."""
        pages = _lessons(self._pages[name]) or self._pages[name]
        return 2 * len(pages & originals) >= len(pages)

    @staticmethod
    def _is_kind_of(language: str, name: str) -> bool:
        return primary(language) == primary(usual_spelling(name))


def _lessons(pages: set[str]) -> set[str]:
    """Any two folders may both have a front page, so those show nothing."""
    return pages - set(front_pages(pages).values())


def _stated(folder: str, files: SiteFiles) -> str:
    if not files.handed_down(folder):  # so that most builds need not load the YAML reader here
        return ""
    from chalkup.lesson.inherited import stated_language

    return stated_language(folder, files)


def _doubt(name: str, front: str | None, main: str) -> Diagnostic:
    path, code = f"{CONTENT}/{name}", usual_spelling(name)
    return Diagnostic(
        Place(f"{path}/{front}" if front else path),
        f"{quote(name + '/')} may be a translation into {name_of(code, 'en')} or a subject, "
        "and is built as a subject",
        f"in the front matter of {path}/{front or 'index.md'}, write `language: {code}` "
        f"for a translation, or `language: {main}` for a subject",
        "warning",
    )
