"""Exported quizzes, read and marked as each LMS's importer and question types would."""

import io
import re
import zipfile
from base64 import b64decode
from dataclasses import dataclass, field
from decimal import ROUND_HALF_UP, Decimal
from xml.etree import ElementTree

from bs4 import BeautifulSoup

from support import words


@dataclass
class Question:
    group: str
    name: str
    kind: str  # numeric, single or multiple
    marks: float
    html: str
    solution: str
    hint: str
    files: dict
    numbers: list = field(default_factory=list)  # (low, high, grade, feedback)
    choices: list = field(default_factory=list)  # (html, grade, feedback)

    @property
    def soup(self):
        return BeautifulSoup(self.html, "html.parser")

    @property
    def text(self):
        return text_of(self.html)

    def answer(self, typed):
        """The grade and the feedback."""
        found = ((g, f) for low, high, g, f in self.numbers if low <= Decimal(typed) <= high)
        return next(found, (0, ""))

    def takes(self, typed):
        return self.answer(typed)[0] == 100

    @property
    def right(self):
        return [text_of(html) for html, grade, _ in self.choices if grade > 0]


def text_of(html):
    return words(BeautifulSoup(html, "html.parser"))


def as_canvas_shows(typed):
    """Its answer box keeps four decimals."""
    return str(Decimal(float(typed)).quantize(Decimal("0.0001"), ROUND_HALF_UP))


def read_moodle(data):
    found, category = [], ""
    for node in ElementTree.fromstring(data):
        if node.get("type") == "category":
            category = node.findtext("category/text")
            continue
        several = {None: "numeric", "true": "single", "false": "multiple"}
        question = Question(
            category,
            node.findtext("name/text"),
            several[node.findtext("single")],
            float(node.findtext("defaultgrade")),
            *(node.findtext(f"{t}/text", "") for t in ("questiontext", "generalfeedback", "hint")),
            {file.get("name"): b64decode(file.text) for file in node.iter("file")},
        )
        for part in node.iter():  # a file is served only to the text that it stands beside
            named = re.findall(r'"@@PLUGINFILE@@/([^"]+)"', part.findtext("text", ""))
            assert set(named) == {file.get("name") for file in part.findall("file")}
        for answer in node.findall("answer"):
            text, grade = answer.findtext("text"), float(answer.get("fraction"))
            said = answer.findtext("feedback/text", "")
            if question.kind == "numeric":
                value, margin = (
                    Decimal(f"{float(text):.14g}"),
                    Decimal(answer.findtext("tolerance")),
                )
                margin += Decimal("1e-14") * max(1, abs(value))
                question.numbers.append((value - margin, value + margin, grade, said))
            else:
                question.choices.append((text, grade, said))
        found.append(question)
    return found


def read_qti(data):
    package = zipfile.ZipFile(io.BytesIO(data))

    def parsed(name):
        root = ElementTree.fromstring(package.read(name))
        for node in root.iter():
            node.tag = node.tag.rpartition("}")[2]
        return root

    manifest = parsed("imsmanifest.xml")
    listed = {file.get("href") for file in manifest.iter("file")}
    assert listed == set(package.namelist()) - {"imsmanifest.xml"}
    found = []
    for quiz in manifest.findall(".//resource[@type='imsqti_xmlv1p2']/file"):
        for group in parsed(quiz.get("href")).findall("assessment/section/section"):
            assert group.findtext(".//selection_number") == "1"
            found += [_item(item, group, package) for item in group.findall("item")]
    return found


def _item(item, group, package):
    about = {
        f.findtext("fieldlabel"): f.findtext("fieldentry") for f in item.iter("qtimetadatafield")
    }
    assert about["points_possible"] == group.findtext(".//points_per_item")
    kinds = {"numerical": "numeric", "multiple_choice": "single", "multiple_answers": "multiple"}
    said = {part.get("ident"): part.findtext(".//mattext") for part in item.iter("itemfeedback")}
    assert set(said) == {shown.get("linkrefid") for shown in item.iter("displayfeedback")}
    named = re.findall(r'"%24IMS-CC-FILEBASE%24/([^"]+)"', "".join(item.itertext()))
    question = Question(
        group.get("title"),
        item.get("title"),
        kinds[about["question_type"].removesuffix("_question")],
        float(about["points_possible"]),
        item.findtext("presentation/material/mattext"),
        said.get("general_fb", ""),
        said.get("general_incorrect_fb", ""),
        {name.rpartition("/")[2]: package.read(name) for name in named},
    )
    for between in item.findall(".//conditionvar/or/and"):  # each earns full marks in Canvas
        question.numbers.append((*(Decimal(end.text) for end in between), 100, ""))
    scoring = item.find(".//respcondition[setvar]/conditionvar")
    right = {tick.text for path in ("varequal", "and/varequal") for tick in scoring.findall(path)}
    for label in item.findall(".//render_choice/response_label"):
        name = label.get("ident")
        grade = 100 / len(right) * (1 if name in right else -1 * (question.kind == "multiple"))
        question.choices.append((label.findtext(".//mattext"), grade, said.get(f"{name}_fb", "")))
    return question


READERS = {"moodle": read_moodle, "qti": read_qti}


def exported(site, form, *options):
    site.printed = site.run("export", form, "-o", f"quiz.{form}", *options)
    return READERS[form]((site.root / f"quiz.{form}").read_bytes())
