"""Totals, subtotals and means, which would be counted twice if they were read as data.

A row is one when its formula says so, or when its label does and its numbers bear that out. The
first to sum up the whole table ends it. Where the signs could be chance, the author is asked.
"""
