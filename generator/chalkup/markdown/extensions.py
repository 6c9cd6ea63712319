"""Which Python-Markdown extensions a site may add."""

# Their syntax is always on, and their own processors would never see it.
BUILT_IN = set(
    """
    admonition codehilite fenced_code footnotes md_in_html meta sane_lists tables toc
    pymdownx.arithmatex pymdownx.details pymdownx.highlight pymdownx.magiclink
    pymdownx.superfences pymdownx.tabbed pymdownx.tasklist
    """.split()
)
# These would read files from anywhere on the disk, unseen by the cache.
READS_FILES = {"pymdownx.b64", "pymdownx.pathconverter", "pymdownx.snippets"}
BUNDLES = dict.fromkeys(("extra", "pymdownx.extra"), ("abbr", "attr_list", "def_list"))


def short_name(name: str) -> str:
    return name.partition(":")[0].removeprefix("markdown.extensions.")


def to_load(name: str) -> tuple[str, ...]:
    return () if short_name(name) in BUILT_IN else BUNDLES.get(short_name(name), (name,))
