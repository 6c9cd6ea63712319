"""Names as they are printed: in full in a list, and short in the text."""

from chalkup.bibliography.markup import plain
from chalkup.bibliography.record import OTHERS, UNSPACED, Person
from chalkup.language.words import Words
from chalkup.source.patterns import regex

MOST_LISTED = 10
GIVEN_NAME = regex(r"(-?)([^\s.-]+)")
LETTER = regex(r"[^\W\d_][\u0300-\u036f]*")


def surnames(people: list[Person]) -> list[str]:
    """All that the text tells of them: one name, two, or one and then nothing for "et al."."""
    names = [plain(_whole(person) or person.family) for person in people[:2]]
    return [names[0], ""] if len(people) > 2 or OTHERS in people[1:] else names


def first_initial(people: list[Person]) -> str:
    """Of the first of them, to tell two with one surname apart."""
    return _initials(people[0].given)[:1] if people else ""


def in_text(people: list[Person], words: Words, with_initials: bool = False) -> str:
    names = surnames(people)
    if with_initials and not _whole(people[0]):
        names[0] = f"{_initials(people[0].given)}\xa0{names[0]}".strip()
    return words.series(names) if all(names) else words("cite_et_al", names=names[0])


def in_list(people: list[Person], words: Words, is_inverted: bool = True) -> str:
    """Such as "Hand, D. J. and Till, R. J.", or else "D. J. Hand and R. J. Till"."""
    named = [person for person in people if person != OTHERS][:MOST_LISTED]
    names = [plain(_whole(person) or _with_initials(person, is_inverted)) for person in named]
    if len(named) < len(people):
        return words("cite_et_al", names=", ".join(names))
    return words.series(names)


def _whole(person: Person) -> str:
    """A name whose script has no initials, and which begins with the family's."""
    name = person.family + person.given
    return name if UNSPACED.fullmatch(name) else ""


def _with_initials(person: Person, is_inverted: bool) -> str:
    given = f"{_initials(person.given)} {person.particle}".strip()
    parts = [person.family, given] if is_inverted else [f"{given} {person.family}".strip()]
    return ", ".join(filter(None, [*parts, person.suffix]))


def _initials(given: str) -> str:
    if given.upper() == given.lower():  # its script has no capitals
        return given
    initials = ""
    for hyphen, name in GIVEN_NAME.findall(plain(given)):
        letters = LETTER.findall(name)
        if name.islower() and initials and not hyphen:  # the "de" of "Maria de Fátima"
            initials += f" {name}"
        elif name.isupper() and len(letters) <= 3:  # Google Scholar runs them together: "DJ"
            initials += (hyphen or " ") + " ".join(f"{letter}." for letter in letters)
        elif letters:
            initials += f"{hyphen or ' '}{letters[0].upper()}."
    return initials.lstrip(" -")
