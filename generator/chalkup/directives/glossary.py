"""`glossary`: every titled definition of the site."""

from chalkup.directives.protocol import directive
from chalkup.document.labels import GLOSSARY
from chalkup.document.nodes import Listing


@directive()
def glossary() -> Listing:
    return Listing(GLOSSARY)
