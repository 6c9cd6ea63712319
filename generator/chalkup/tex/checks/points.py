"""The values at which an identity is tried: the same on every build, and the plainest first."""

from collections.abc import Callable, Collection, Iterator, Sequence
from fractions import Fraction
from random import Random

from chalkup.numbers.number import Number, Rational, quotient
from chalkup.tex.checks.calculator import Point

TRIES = 2_000
Draw = Callable[[Random], Rational]

# Whole numbers show a slip most plainly. The rest reach what they miss: probabilities, the far
# side of zero, and the edges at which an inequality fails.
KINDS: list[Draw] = [
    lambda random: random.randint(1, 9),
    lambda random: Fraction(random.randint(1, 19), 20),
    lambda random: random.randint(-9, 9),
    lambda random: random.randint(-1, 1),
    lambda random: Fraction(random.randint(1, 999), random.randint(89, 113)),
    lambda random: Fraction(random.randint(-999, 999), random.randint(89, 113)),
    lambda random: -Fraction(random.randint(1, 40), 10),
    lambda random: random.choice((-1, 1, 1)) * Fraction(10) ** random.randint(-4, 6),
]
NUDGES = (0, 0, 1, -1, Fraction(1, 100), Fraction(-1, 100))


def points(
    letters: Sequence[str],
    whole: Collection[str],
    counts: Collection[str],
    landmarks: Sequence[Rational],
) -> Iterator[Point]:
    """`landmarks` are the numbers in the identity, near which its behaviour may change."""
    random = Random(0)

    def near_landmark(random: Random) -> Rational:
        return random.choice((1, 1, -1)) * random.choice([0, *landmarks]) + random.choice(NUDGES)

    kinds = [*KINDS, near_landmark]
    yield {letter: Number(count) for count, letter in enumerate(letters, 2)}
    for turn in range(TRIES if letters else 0):
        kind, is_mixed = kinds[turn % len(kinds)], turn // len(kinds) % 3 == 2
        values = [(random.choice(kinds) if is_mixed else kind)(random) for _ in letters]
        if turn % 7 == 6:
            values = values[:1] * len(letters)
        point = {}
        for letter, value in zip(letters, values, strict=True):
            is_free = letter not in whole and letter not in counts
            fits = value.denominator == 1 and (0 if letter in counts else -50) <= value <= 50
            point[letter] = quotient(value if is_free or fits else random.randint(0, 12), 1)
        yield point
