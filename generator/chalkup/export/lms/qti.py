"""A QTI 1.2 package for Canvas: a quiz for each lesson, drawing one variant of each exercise."""

from chalkup.export.destination import SIGNATURE
from chalkup.export.job import Job
from chalkup.export.lms.bank import Group, Quiz, quizzes
from chalkup.export.lms.qti_items import CANVAS, FOLDER, ItemWriter, Written, metadata
from chalkup.export.lms.xml import Xml, document, element
from chalkup.pipeline.archive import zipped

QUESTIONS = "http://www.imsglobal.org/xsd/ims_qtiasiv1p2"
PACKAGE = "http://www.imsglobal.org/xsd/imsccv1p1/imscp_v1p1"
SETTINGS = "http://canvas.instructure.com/xsd/cccv1p0"
SETTINGS_TYPE = "associatedcontent/imscc_xmlv1p1/learning-application-resource"


def qti_zip(job: Job) -> bytes:
    files: dict[str, bytes] = {}
    embedded: dict[str, bytes] = {}
    resources = []
    found = quizzes(job, CANVAS, lambda item: ItemWriter(item).written())
    for quiz in found:
        name = quiz.identity
        questions, settings = f"{name}/{name}.xml", f"{name}/assessment_meta.xml"
        files |= {questions: document(_assessment(quiz)), settings: document(_settings(quiz))}
        needs = element("dependency", identifierref=f"{name}s")
        resources += [
            _resource(name, "imsqti_xmlv1p2", questions, needs),
            _resource(f"{name}s", SETTINGS_TYPE, settings, href=settings),
        ]
        for variant in (variant for group in quiz.groups for variant in group.variants):
            embedded |= {f"{FOLDER}/{file}": data for file, data in variant.files.items()}
    resources += [
        _resource(f"file{at}", "webcontent", path, href=path) for at, path in enumerate(embedded)
    ]
    manifest = element(
        "manifest",
        element("metadata", element("schema", "IMS Content"), element("schemaversion", "1.1.3")),
        element("organizations"),
        element("resources", *resources),
        identifier=f"{found[0].identity}m",
        xmlns=PACKAGE,
    )
    return zipped({"imsmanifest.xml": document(manifest), **files, **embedded}.items(), SIGNATURE)


def _resource(name: str, kind: str, path: str, *more: Xml, **attributes: str) -> Xml:
    file = element("file", href=path)
    return element("resource", file, *more, identifier=name, type=kind, **attributes)


def _assessment(quiz: Quiz[Written]) -> Xml:
    section = element("section", *map(_group, quiz.groups), ident="root_section")
    about = metadata(cc_maxattempts="1")
    assessment = element("assessment", about, section, ident=quiz.identity, title=quiz.path[-1])
    return element("questestinterop", assessment, xmlns=QUESTIONS)


def _group(group: Group[Written]) -> Xml:
    marks = element("selection_extension", element("points_per_item", f"{group.marks:g}"))
    draw = element(
        "selection_ordering", element("selection", element("selection_number", "1"), marks)
    )
    items = (variant.xml for variant in group.variants)
    return element("section", draw, *items, ident=group.identity, title=group.title)


def _settings(quiz: Quiz[Written]) -> Xml:
    """It arrives unpublished, with its choices in the author's order."""
    settings = {
        "title": quiz.path[-1],
        "description": "",
        "shuffle_answers": "false",
        "quiz_type": "assignment",
        "points_possible": f"{sum(group.marks for group in quiz.groups):g}",
        "show_correct_answers": "true",
        "allowed_attempts": "1",
        "available": "false",
    }
    fields = (element(name, value) for name, value in settings.items())
    return element("quiz", *fields, identifier=quiz.identity, xmlns=SETTINGS)
