"""Things to refer to, for the tests of numbers, references and exports."""

SQUARE = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><rect width="9"/></svg>'
BAYES = '!!! theorem "Bayes" {#bayes}\n    $P(A)$ is *known*.\n\n'
TOTAL = "$$c = 4a + b \\label{total}$$\n\n"
BIB = {"../refs.bib": "@book{ann, author={Lee, Ann}, title={Sums}, year=2001}"}


def definition(title, text="Its meaning.", anchor=""):
    return f'!!! definition "{title}" {anchor and f"{{#{anchor}}}"}\n    {text}\n\n'
