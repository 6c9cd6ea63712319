"""The people in a BibTeX field."""

from collections.abc import Callable

from bibtexparser.middlewares import names

from chalkup.bibliography.record import OTHERS, Person
from chalkup.source.faults import Fault, quote
from chalkup.source.patterns import regex

NAMED_PART = regex(r'(\w[\w-]*)\s*=\s*((?:\{[^{}]*\}|[^,"])*)')
ET_AL = regex(r",?\s+(?:and\s+)?\{?et\.?[ ~]al\.?\}?\s*$")


def people_in(tex: str, read: Callable[[str], str]) -> list[Person]:
    """`read` turns TeX into text."""
    typed = names.split_multiple_persons_names(ET_AL.sub(" and others", tex))
    people = [OTHERS if name == "others" else _person(name, read) for name in typed]
    return [person for person in people if person.family]


def _person(name: str, read: Callable[[str], str]) -> Person:
    if "=" in name and "family" in (named := dict(NAMED_PART.findall(name))):
        return _from_named_parts({part: read(tex) for part, tex in named.items()})
    try:
        parts = names.parse_single_name_into_parts(name.rstrip(", "))
    except names.InvalidNameError:
        hint = "put `and` between people, and braces around the name of an organisation"
        raise Fault(f"the name {quote(name)} cannot be read", hint) from None
    family, given, suffix = (
        read(" ".join(words)) for words in (parts.von + parts.last, parts.first, parts.jr)
    )
    return Person(family, given, suffix) if family else Person(given)


def _from_named_parts(parts: dict[str, str]) -> Person:
    """Better BibTeX writes `family=Berg, given=Anna, prefix=van der, useprefix=true`."""
    person = Person(parts["family"], parts.get("given", ""), parts.get("suffix", ""))
    particle = parts.get("prefix", "")
    is_dropped = parts.get("useprefix") == "false"
    return person._replace(particle=particle) if is_dropped else person.led_by(particle)
