"""A theme's `words.toml` and `words.de.toml`, checked against the English that they replace."""

from chalkup.language.catalogue import UNNAMED, Phrases, general_key
from chalkup.language.words import BLANK
from chalkup.source.faults import Fault, Report, did_you_mean, quote
from chalkup.source.names import language_code
from chalkup.source.patterns import regex
from chalkup.source.text import Source, printable
from chalkup.source.toml_reader import read_toml, span_of

WORDS_FILE = regex(r"words(?:[._-]([^/]+))?\.toml")


def language_of_file(name: str) -> str:
    """For a name that matches `WORDS_FILE`."""
    code = name.removeprefix("words").removesuffix(".toml")
    if code and not code.startswith("."):
        raise Fault("these words would not be used", f"name the file `words.{code[1:]}.toml`")
    return language_code(code[1:]).lower() if code else UNNAMED


def read_words(source: Source, english: Phrases, report: Report) -> Phrases:
    phrases = {}
    for key, phrase in read_toml(source).items():
        with report.catching(span := span_of(source, key)):
            if not isinstance(phrase, str):
                hint = f"a plural form has a key of its own, such as `{key}_one`"
                raise Fault(f"{quote(key)} takes text in quotes", hint * isinstance(phrase, dict))
            phrases[key] = printable(phrase)
            if (original := _original(key, english)) is not None:
                _check_blanks(phrase, original)
            elif not key.startswith(("column_", "callout_")):
                hint = did_you_mean(key, english)
                report.warn(f"chalkup does not use {quote(key)}", hint, span)
    return phrases


def _original(key: str, english: Phrases) -> str | None:
    """A phrase that counts has plural forms too, unless a script prints it."""
    general = english.get(general_key(key), "")
    has_forms = "{count}" in general and not key.startswith("script_")
    return english.get(key, general if has_forms else None)


def _check_blanks(phrase: str, original: str) -> None:
    for blank in BLANK.findall(phrase):
        if blank not in BLANK.findall(original):
            raise Fault(f"this phrase has no `{{{blank}}}` to fill", f"the original is: {original}")
