"""Where chalkup's own files are."""

import os

PACKAGE = os.path.dirname(os.path.dirname(os.path.abspath(__file__)))
KATEX = os.path.join(PACKAGE, "katex")
THEMES = os.path.join(PACKAGE, "themes")
if not os.path.isdir(THEMES):  # a checkout keeps them at its top level
    THEMES = os.path.normpath(os.path.join(PACKAGE, "..", "..", "themes"))


def files_under(folder: str) -> dict[str, str]:
    """Each file's place on disk, by its path inside `folder`, in a fixed order."""
    found = {}
    for parent, folders, names in os.walk(folder):
        folders[:] = [name for name in folders if name != "__pycache__"]
        for name in names:
            location = os.path.join(parent, name)
            found[location[len(folder) + 1 :].replace(os.sep, "/")] = location
    return dict(sorted(found.items()))
