"""The factors that a unit or a scale word can account for, as in `2 · 60 = 2 hours`."""

import math
import re
from fractions import Fraction
from itertools import product

from chalkup.numbers.number import Rational

METRE, LITRE = "met(?:er|re|ro)", "lit(?:er|re|ro)"
# The sizes that one kind of unit comes in, and the words for them.
KINDS = {
    "0.001 1 60 3600 86400 604800": """ms s secs? (?:milli)?seconds? mins? minutes? h hrs? hours? d
        days? weeks? sekunden? minuten stunden? std tage? wochen? secondes? heures? jours? semaines?
        segundos? minutos? horas? d[ií]as? semanas? 秒 分钟 小时 天 mph kph rpm""",
    "1 7 30 360 364 365 365.25": "days? weeks? months? years? yrs? tage? jahre? ans? a[ñn]os? 年",
    "1 3 12 120 1200": "months? years? yrs? decades? century centuries monate? jahre? mois meses",
    "1 1e3 1e6 1e9 1e12": rf"""[nµμmcdhkMGT]?(?:m³?|g|[lL]|mol|W|Wh|J|V|A|Hz|N|Pa|B) t k M bn ‰ ppm
        (?:nano|micro|milli|kilo|mega|giga)?(?:{METRE}|{LITRE}|gram(?:me|m)?|mole|watt|joule)s?
        tonnes? tons? dollars? euros? pounds? thousands? [mb]illi[oa]\w+ trillions? tausend mio mrd
        mil mille millones thousandths?""",
    "1 100": rf"""m h?Pa ct ¢ pp bp (?:{METRE}|{LITRE})s? cents? pence dollars? euros? pounds?
        rupees? paise percent(?:age)? prozent pourcent ciento cento hundreds? hundredths?""",
    "1 10": rf"mm ‰ (?:milli{METRE})s? tens tenths?",
    "1 10 100 1e3 1e5": rf"[cd][mlL] (?:[cz]enti|deci)(?:{METRE}|{LITRE})s?",
    "1 1e5": rf"km kilo{METRE}s? lakhs? rupees?",
    "1 100 1e4 1e6": "[mcdk]?m² ha bp hectares?",
    "1 1e4 1e8": "万 亿",
    "1 100 1e7": "crores?",
    "1 12 36 63360": "inch(?:es)? ft foot feet yd yards? mi miles?",
    "1 16 224 32000": "oz ounces? lbs? pounds? tons?",
    "1 2 4 16": "cups? pints? quarts? gallons?",
    "1 8 8192 8388608 8589934592": "bits? (?:kilo|mega|giga)?bytes? [kKMGT]i?B",
    "1 2": "pairs? half halves",
    "1 3": "thirds?",
    "1 4": "quarters? fourths?",
    "1 12": "dozens? dutzend",
}
MOST_UNITS = 2  # as in km/h


def factors_of(words: str) -> set[Rational]:
    """Just 1 for words that name no unit."""
    found = [ratios for word in re.findall(r"[\w¢‰]+", words) if (ratios := _ratios(word))]
    if words.strip() == "in":
        found.append(_ratios("inch"))
    return {math.prod(each) for each in product(*found[:MOST_UNITS])}


def _ratios(word: str) -> set[Fraction]:
    spellings = {word, word.lower()} if len(word) > 2 else {word}
    return {
        Fraction(one) / Fraction(other)
        for sizes, names in KINDS.items()
        if any(re.fullmatch("|".join(names.split()), spelling) for spelling in spellings)
        for one, other in product(sizes.split(), repeat=2)
    }
