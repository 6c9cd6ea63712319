"""The people in a BibTeX field."""

from collections.abc import Callable, Iterator
from functools import lru_cache

from bibtexparser.middlewares import names

from chalkup.bibliography.record import OTHERS, UNSPACED, Person
from chalkup.source.faults import Fault, quote
from chalkup.source.patterns import regex

NAMED_PART = regex(r'(\w[\w-]*)\s*=\s*((?:⟦[^⟧]*⟧|[^,"])*)')
BRACE = regex(r"(?<!\\)[{}]")
WORDS = regex(r"(?<!\\)\b\w+\W*[ ,~]")  # which the space in `{\\c c}` does not part
AS_BRACES, UNMARKED = str.maketrans("⟦⟧", "{}", "{}"), str.maketrans("", "", "⟦⟧{}")
AND = regex(r"(?i) and (?![^⟦]*⟧)")  # the library's own splitter cuts into `and \L{}ukasz`
SUFFIX = regex(r"[JS]r\.?|I{2,3}|IV")
INITIALS_LAST = regex(r"([^,{}.]*[a-z][^,{}.]*) ((?:[A-Z][.-]? ?){1,3})")  # PubMed's "Smith JK"
PARTICLES = "Van|Von|De|Del|Della|Der|Den|Di|Da|Dos|Du|La|Le|El|Al|Ben|San|St"
_FULL_NAME = rf"(?!(?:{PARTICLES})\b)[^\Wa-z\d][\w.-]* (?:[^\Wa-z\d][\w.-]* )*[^\Wa-z\d][^\WA-Z]\S*"
TWO_PEOPLE = regex(f"{_FULL_NAME}, {_FULL_NAME}")
ET_AL = regex(r",? (?:and )?\{?et\.?[ ~]al\.?\}?$")


def people_in(tex: str, read: Callable[[str], str]) -> tuple[list[Person], list[Fault]]:
    """The people, and any doubts about them. `read` turns TeX into text."""
    tex = ET_AL.sub(" and others", " ".join(tex.split())).removesuffix(" and")
    typed = AND.split(_with_groups_marked(tex))
    people = [OTHERS if name == "others" else _person(name, read) for name in typed]
    return [person for person in people if person.family], list(_doubts(typed, people))


def _doubts(typed: list[str], people: list[Person]) -> Iterator[Fault]:
    commas = sum("," in name for name in typed)  # in several names, they are surely BibTeX's
    for name, (family, given, *_) in zip(typed, people, strict=True):
        if commas == 1 and TWO_PEOPLE.fullmatch(f"{family}, {given}") and "⟦" not in name:
            message = f"{quote(name)} is read as one person, but may be two"
            yield Fault(message, f"write `{{{family}}}, {given}` or `{family} and {given}`")
        elif "," not in name and given.isalpha() and name.endswith(f" {given}"):
            message = f"{quote(given)} is read as the initials of {quote(family)}, not as a surname"
            yield Fault(message, f"write `{family}, {given}` or `{given}, {family}`")


def _person(name: str, read: Callable[[str], str]) -> Person:
    if "=" in name and "family" in (named := dict(NAMED_PART.findall(name))):
        return _from_named_parts(
            {part: read(tex).translate(UNMARKED) for part, tex in named.items()}
        )
    # The TeX is read first, or `Fran\\c cois` would be two words and `{\\o}` would have no case.
    text = read(name).replace("\xa0", " ").rstrip(", ")
    if person := _split(text.translate(AS_BRACES)):
        return person
    hint = "put `and` between people, and braces around the name of an organisation"
    raise Fault(f"the name {quote(name)} cannot be read", hint)


def _with_groups_marked(name: str) -> str:
    """Braces that keep words together get marks that outlast the reading of TeX."""
    marked, depth, start = "", 0, 0
    for brace in BRACE.finditer(name):
        if brace[0] == "{" and not depth:
            marked, start = marked + name[start : brace.start()], brace.start()
        depth += 1 if brace[0] == "{" else -1
        if not depth and WORDS.search(group := name[start : brace.end()]):
            marked, start = f"{marked}⟦{group}⟧", brace.end()
    return marked + name[start:]


@lru_cache(maxsize=4096)
def _split(name: str) -> Person | None:
    if UNSPACED.fullmatch(name.replace(" ", "")):
        return Person(name.replace(" ", ""))
    rest, _, last = name.rpartition(" ")
    if "," not in name and " " in rest and SUFFIX.fullmatch(last):
        return (person := _split(rest)) and person._replace(suffix=last)
    if turned := INITIALS_LAST.fullmatch(name):
        return Person(*turned.groups())
    try:
        parts = names.parse_single_name_into_parts(name)
    except names.InvalidNameError:
        return None
    family, given, suffix = (
        " ".join(words).translate(UNMARKED)
        for words in (parts.von + parts.last, parts.first, parts.jr)
    )
    if SUFFIX.fullmatch(given) and suffix:  # "King, Martin Luther, Jr." is the wrong way round
        given, suffix = suffix, given
    if " " in suffix:  # three people, with commas between them
        return None
    return Person(family, given, suffix) if family else Person(given)


def _from_named_parts(parts: dict[str, str]) -> Person:
    """Better BibTeX writes `family=Berg, given=Anna, prefix=van der, useprefix=true`."""
    person = Person(parts["family"], parts.get("given", ""), parts.get("suffix", ""))
    particle = parts.get("prefix", "")
    is_dropped = parts.get("useprefix") == "false"
    return person._replace(particle=particle) if is_dropped else person.led_by(particle)
