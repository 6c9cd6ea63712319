"""This installation of chalkup, packed again as a wheel.

chalkup is on no package index, so a new site's workflow installs it from this copy.
"""

from base64 import urlsafe_b64encode
from hashlib import sha256
from importlib.metadata import distribution
from pathlib import Path

from chalkup import __version__
from chalkup.pipeline.archive import zipped
from chalkup.source.package import PACKAGE, THEMES, files_under

NAME = f"chalkup-{__version__}-py3-none-any.whl"
INFO = f"chalkup-{__version__}.dist-info"
TAGS = "Wheel-Version: 1.0\nGenerator: chalkup\nRoot-Is-Purelib: true\nTag: py3-none-any\n"


def wheel() -> bytes:
    files = {
        f"{prefix}/{path}": Path(location).read_bytes()
        for prefix, folder in (("chalkup", PACKAGE), ("chalkup/themes", THEMES))
        for path, location in files_under(folder).items()
    }
    installed = distribution("chalkup")
    for name in ("METADATA", "entry_points.txt", "licenses/LICENSE"):
        files[f"{INFO}/{name}"] = (installed.read_text(name) or "").encode()
    files[f"{INFO}/WHEEL"] = TAGS.encode()
    record = "".join(
        f"{path},sha256={urlsafe_b64encode(sha256(data).digest()).rstrip(b'=').decode()},{len(data)}\n"
        for path, data in files.items()
    )
    files[f"{INFO}/RECORD"] = f"{record}{INFO}/RECORD,,\n".encode()
    return zipped(files.items())
