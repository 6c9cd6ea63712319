"""Where a work can be read. Only an address on the web becomes a link."""

from urllib import parse

from chalkup.bibliography.record import Record
from chalkup.source.patterns import regex

DOI = regex(r"10\.\d{4,9}/\S+")
ON_THE_WEB = regex(r"(?i)https?://[^\s/\\@]+([/?#]\S*)?")  # with no name or password in it


def address_of(record: Record) -> str:
    """Its DOI, or else its place in arXiv, or else its URL. Empty if it has none of them."""
    if doi := DOI.search(parse.unquote(record.text("doi"))):
        return f"https://doi.org/{parse.quote(doi[0], safe='/():;,')}"
    if number := record.text("arxiv"):
        return f"https://arxiv.org/abs/{parse.quote(number.split()[0].removeprefix('arXiv:'))}"
    url = record.text("url").partition(" ")[0]  # Mendeley lists several
    url = f"https://{url}" if url.startswith("www.") else url
    return url if ON_THE_WEB.fullmatch(url) else ""
