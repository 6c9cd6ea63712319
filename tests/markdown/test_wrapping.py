"""Line breaks in scripts that put no spaces between words."""

import pytest

from support import lesson


@pytest.mark.parametrize(
    ("source", "shown"),
    [
        ("混淆\n矩阵", "混淆矩阵"),
        ("混淆 \n  矩阵\nです。\nカタ\nカナ", "混淆矩阵です。カタカナ"),
        ("**混淆**\n**矩阵**\n[链接](//e)\n*很*\n<b>好</b>", "混淆矩阵链接很好"),
        ("好，\nROC\n（曲线）", "好，ROC（曲线）"),
        ("他说\n“好”\n了……\n𠀀", "他说“好”了……𠀀"),
        ("> - 混淆\n>   矩阵", "混淆矩阵"),
        ("<p>混淆\n矩阵</p>", "混淆矩阵"),
        ("混淆[^a]\n矩阵\n\n[^a]: 注\n    释", "混淆1矩阵 注释 ↩"),
        ("曲线\nROC\n曲线 和\n{{ 1 + 1 }}\n个", "曲线 ROC 曲线 和 2 个"),
        ("혼동\n행렬。\n한국\n漢字", "혼동 행렬。 한국 漢字"),
        ("中 “a”\n“b” α\nβ", "中 “a” “b” α β"),
        ("- 混淆\n- 矩阵\n\n混淆\n\n矩阵", "混淆 矩阵 混淆 矩阵"),
    ],
)
def test_a_break_adds_a_space_only_where_words_have_them(source, shown):
    assert lesson(source).text == shown


@pytest.mark.parametrize(
    "source", ["```\n混淆\n矩阵\n```", "<pre>混淆\n矩阵</pre>", "    混淆\n    矩阵"]
)
def test_code_keeps_its_lines(source):
    assert "混淆\n矩阵" in lesson(source).html


def test_search_finds_a_word_across_the_break():
    assert lesson("混淆\n矩阵\n\n<p>混淆\n矩阵</p>").body.passages[0].text == "混淆矩阵 混淆矩阵"
