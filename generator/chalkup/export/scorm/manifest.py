"""The imsmanifest.xml of a package that is one SCO."""

from collections.abc import Iterable
from urllib.parse import quote
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from chalkup.source.files import digest
from chalkup.source.text import printable

MANIFEST = "imsmanifest.xml"
NAMESPACES = {
    "xmlns": "http://www.imsproject.org/xsd/imscp_rootv1p1p2",
    "xmlns:adlcp": "http://www.adlnet.org/xsd/adlcp_rootv1p2",
}
TITLE_LENGTH = 200  # the schema's limit


def manifest(title: str, launcher: str, files: Iterable[str]) -> bytes:
    """An LMS files students' records under the item's identifier, so that never changes."""
    name = f"chalkup-{digest(title.encode())[:16]}"
    title = printable(title)[:TITLE_LENGTH]
    root = Element("manifest", NAMESPACES, identifier=name, version="1")
    about = SubElement(root, "metadata")
    SubElement(about, "schema").text = "ADL SCORM"
    SubElement(about, "schemaversion").text = "1.2"
    courses = SubElement(root, "organizations", default="course")
    course = SubElement(courses, "organization", identifier="course")
    SubElement(course, "title").text = title
    item = SubElement(course, "item", identifier="lessons", identifierref="site")
    SubElement(item, "title").text = title
    kind = {"identifier": "site", "type": "webcontent", "adlcp:scormtype": "sco"}
    resource = SubElement(SubElement(root, "resources"), "resource", kind, href=launcher)
    for path in files:
        SubElement(resource, "file", href=quote(path))
    indent(root)
    return bytes(tostring(root, "UTF-8", xml_declaration=True)) + b"\n"
