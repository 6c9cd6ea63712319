"""A BibTeX or BibLaTeX file, split into its entries."""

import logging

from bibtexparser import model
from bibtexparser.splitter import Splitter

from chalkup.bibliography.bibtex_record import BibtexFile, BibtexRecord, line_span
from chalkup.bibliography.record import Record
from chalkup.source.faults import Fault
from chalkup.source.patterns import regex
from chalkup.source.text import Source

COMMENT = regex(r"\n[ \t]*%.*")
OPENING = regex(r"(?m)^[ \t]*@\w+")

logging.getLogger("bibtexparser").addHandler(logging.NullHandler())  # its faults are told here


def read_bibtex(source: Source) -> list[Record]:
    file, records = BibtexFile(source, {}, {}), []
    for block in Splitter(COMMENT.sub("\n", f"\n{source.text}")[1:]).split().blocks:
        # A repeated key or field matters only if it is cited.
        while isinstance(block, model.ParsingFailedBlock) and block.ignore_error_block:
            block = block.ignore_error_block
        if isinstance(block, model.Entry):
            records.append(BibtexRecord(block, file))
            file.records.setdefault(block.key.casefold(), records[-1])
        elif isinstance(block, model.String):
            file.define(block)
        elif isinstance(block, model.ParsingFailedBlock):
            hint = "look in it for a brace or a quote that is not closed, or a missing `,` or `=`"
            raise Fault("this entry cannot be read", hint, line_span(source, block.start_line))
        elif isinstance(block, model.ImplicitComment) and (lost := OPENING.search(block.comment)):
            line = (block.start_line or 0) + block.comment.count("\n", 0, lost.start())
            hint = "write `@article{key,` on one line"
            raise Fault("this entry has no opening brace", hint, line_span(source, line))
    return [*records]
