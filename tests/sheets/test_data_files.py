import io

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from support import Lesson, block, fault, lesson

COUNTS = (
    block("cost-table t", "costs: {fp: 1, fn: 10}", "rows: d.csv")
    + "{{ t.threshold }}: {{ t.total }}"
)
SCORES = block("roc-curve s", "scores: d.csv") + "{{ s.auc }} {{ s.threshold }}"
GENERAL = block("table g", "rows: d.csv") + "{{ g.item }}: {{ sum(g.unit_price) }}"
CLEAN = "threshold,fp,fn\n0.25,1300,2\n0.5,12,7\n"


def workbook(*sheets):
    book = openpyxl.Workbook()
    for index, rows in enumerate(sheets):
        sheet = book.create_sheet() if index else book.active
        for row in rows:
            sheet.append(row)
    book.save(buffer := io.BytesIO())
    return buffer.getvalue()


@pytest.mark.parametrize(
    "data",
    [
        CLEAN,
        CLEAN.encode("utf-8-sig"),
        CLEAN.replace(",", "\t").replace("\n", "\r\n").encode("utf-16"),
        CLEAN.replace("\n", "\r"),
        "sep=;\nCut-off;False Positives;False negatives (FN)\n0,25;1.300;2\n0,5;12;7\n;;\n",
        "Threshold;FP;FN\n0,25;1\xa0300;2\n0,5;12;7\n".encode("cp1252"),
        "Report, March\nExported:,2024-03-01\n\n"
        'threshold,fp,fn,\n0.25,"1,300",2,\n\n0.5,12,7,\nTotal,1312,9,\n',
        ",threshold,fp,fn\n0,2.5e-1,1300.0,2\n1,5E-01,12.0,7\n",
        '"","fn","threshold","fp"\n"1",2,0.25,1.3e+03\n"2",7,0.5,12\n',
        '"threshold"\t"fp"\t"fn"\n"1"\t0.25\t1300\t2\n"2"\t0.5\t12\t7\n',
        'threshold,fp,fn,note\n25%,1300,2,"two\nlines"\n50%,12,7,x\n',
        workbook(
            [["Notes"]],
            [["Title"], [], ["Threshold", "FP", "FN"], [0.25, 1300, 2], [0.7 - 0.2, "12", 7]],
        ),
    ],
)
def test_counts_as_people_save_them(data):
    assert lesson(COUNTS, {"d.csv": data}).text == "0.25, 0.5: 1320, 82"


@pytest.mark.parametrize(
    "data",
    [
        "score,label\n0.8,1\n0.35,1\n0.4,0\n",
        "Label;Score\nTRUE;0,8\nTrue;0,35\nFALSE;0,4\n",
        ",y_true,y_score\n0,1.0,8e-1\n1,1.0,0.350\n2,0.0,.4\n",
        "id,score,label\na,0.8,Yes\nb,0.35,yes\nc,0.4,NO\n",
        workbook([["score", "label"], [0.8, True], [0.35, True], [0.4, False]]),
    ],
)
def test_scores_as_people_save_them(data):
    assert lesson(SCORES, {"d.csv": data}).text == "1/2 0.8, 0.4, 0.35"


@pytest.mark.parametrize(
    "data",
    [
        "item,unit_price\nthé,1.10\nrice,1200.5\n",
        "Prices\n\nItem;Unit Price (€)\nthé;1,10 €\nrice;1.200,50 €\nTotal;1201,60\n".encode(
            "cp1252"
        ),
        ',item,unit price\n0,the\u0301,$1.10\n1,rice,"$1,200.50"\n',
    ],
)
def test_general_rows_as_people_save_them(data):
    assert lesson(GENERAL, {"d.csv": data}).text == "thé, rice: 1201.6"


@pytest.mark.parametrize(
    ("page", "data", "place", "message"),
    [
        (COUNTS, "threshold,fp,fn\n1,,2\n", "d.csv:2:3", "is empty"),
        (COUNTS, "threshold,fp,fn\n1,2\n", "d.csv:2", "is empty"),
        (COUNTS, "x\n\nthreshold,fp,fn\n1,1,1\n2,NA,2\n", "d.csv:5:3", "not a number"),
        (COUNTS, "threshold,fp,fn\n1,2.5,2\n", "d.csv:2:3", "cannot be a fraction"),
        (COUNTS, "threshold,fp,fn\n1,1,1\n1.0,2,2\n", "d.csv:3:1", "earlier row"),
        (COUNTS, "threshold,fp,fn\n0,25,30,2\n", "d.csv:2:1", "has 4 cells"),
        (COUNTS, "threshold;fp;fn\n1,250;3;2\n", "d.csv:2:1", "ambiguous"),
        (COUNTS, "threshold,fp,FP,fn\n1,1,1,1\n", "d.csv:1:1", "could both be"),
        (COUNTS, "threshold,fp\n1,1\n", "d.csv:1:1", "no column for `fn`"),
        (COUNTS, 'threshold,fp,fn\n1,"1,1\n2,2,2\n', "d.csv:2:1", "never closed"),
        (COUNTS, "threshold,fp,fn\n", "d.csv:1:1", "no rows"),
        (COUNTS, "", "lesson.md:3:7", "is empty"),
        (COUNTS, b"PK\x03\x04broken", "lesson.md:3:7", "cannot be read"),
        (
            COUNTS,
            workbook([["threshold", "fp", "fn"], [1, 1, 1], [2, None, 1]]),
            "d.csv:3",
            "is empty",
        ),
        (SCORES, "score,label\n1,1\n2,\n", "d.csv:3", "label is empty"),
        (SCORES, "score,label\nNaN,1\n", "d.csv:2:1", "not a number"),
        (SCORES, "score,label\n1,a\n2,b\n3,b\n4,a\n5,c\n", "d.csv:6:3", "third kind"),
        (SCORES, "p,label\n1,1\n", "lesson.md:2:9", "score-column"),
        (GENERAL, "item,unit_price\na,1\nb,\n", "d.csv:3:3", "cell is empty"),
        (GENERAL, "item,unit_price\na,1\nTotal,5\n", "d.csv:3:1", "row of totals"),
    ],
)
def test_a_fault_is_located_in_the_file(page, data, place, message):
    found = fault(page, {"d.csv": data})
    assert found.startswith(f"content/{place}:")
    assert message in found


def test_a_last_row_that_is_no_total_is_kept():
    data = {"d.csv": "model,fp,fn\nMax,1,1\nSum,2,2\n"}
    assert lesson(COUNTS.replace("threshold", "name"), data).text == "Max, Sum: 11, 22"


def test_a_workbook_keeps_a_long_scores_digits():
    data = workbook([["score", "label"], [0.6786210539946287, 1], [0.1, 0]])
    page = block("data d", "scores: d.csv") + "{{ d.threshold * 1 }}"
    assert lesson(page, {"d.csv": data}).text == "0.6786210539946287, 0.1"


def test_named_columns_and_a_positive_label():
    keys = "scores: d.csv", "score-column: P(spam)", "label-column: kind", "positive: Spam"
    data = {"d.csv": "kind,P(spam)\nspam,0.9\nham,0.2\n"}
    assert lesson(block("roc-curve s", *keys) + "{{ s.auc }}", data).text == "1"


def test_a_file_is_named_with_its_exact_case():
    assert "did you mean `D.csv`" in fault(COUNTS, {"D.csv": CLEAN})


CELLS = st.sampled_from(
    ["", "1", "0", "0,5", "1.000", "-2", "1e999", "a", '"', "fp", "total", "\x00", "½", "²", "١"]
)
ROWS = st.lists(st.lists(CELLS, max_size=4), max_size=5)
HEADERS = ["", "threshold,fp,fn\n", "score;label\n", ",item,unit_price\n"]


@given(
    st.sampled_from([COUNTS, SCORES, GENERAL]),
    st.sampled_from(HEADERS),
    st.sampled_from(",;\t"),
    ROWS,
    st.binary(max_size=4),
)
def test_any_file_gives_a_page_or_a_located_fault(page, header, separator, rows, tail):
    data = (header + "\n".join(separator.join(row) for row in rows)).encode() + tail
    compiled = Lesson(page, {"d.csv": data})
    assert compiled.faults or compiled.soup.select("figure svg")
    assert all(
        found.place.path in ("content/d.csv", "content/lesson.md") for found in compiled.faults
    )
