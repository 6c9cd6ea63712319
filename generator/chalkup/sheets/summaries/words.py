"""What spreadsheets, pandas and people call a row that sums up other rows."""

import re
from enum import Enum


class Kind(Enum):
    """Each with its names, of which the first is used in messages."""

    TOTAL = """total, totals, grand total, total result, total sum, gesamt, gesamtergebnis,
        gesamtsumme, insgesamt, summe, total général, totaux, total résultat, total general,
        totales, total resultado, total geral, totale, totale complessivo, totale risultato,
        totaal, eindtotaal, totalt, totalsumma, i alt, hovedtotal, yhteensä, kaikki yhteensä,
        razem, ogółem, suma końcowa, celkem, celkový součet, összesen, végösszeg, toplam,
        genel toplam, σύνολο, итого, итог, всего, общий итог, разом, усього, 合计, 总计, 總計,
        合計, 総計, 합계, 총합계, المجموع, الإجمالي, المجموع الكلي, الإجمالي الكلي, कुल, कुल योग"""
    SUBTOTAL = """subtotal, subtotals, sub total, zwischensumme, teilergebnis, sous total,
        subtotale, subtotaal, 小计, 小計, 소계"""
    SUM = """sum, result, ergebnis, somme, résultat, suma, soma, resultado, somma, risultato, som,
        summa, сумма, 汇总, 总和, 集計, 요약, σ, ∑"""
    ALL = "all, overall, alle, tous, ensemble, todos, tutti, 全部"
    MEAN = """mean, average, avg, grand average, grand mean, class average, overall average,
        macro avg, micro avg, weighted avg, weighted average, mittelwert, gesamtmittelwert,
        durchschnitt, moyenne, moyenne générale, promedio, promedio general, media, média,
        gemiddelde, średnia, среднее, 平均, 平均值, 평균, المتوسط, m"""
    MEDIAN = "median, médiane, mediana, 中位数"
    MINIMUM = "minimum, min, mínimo, minimo, 最小值, lowest, smallest"
    MAXIMUM = "maximum, max, máximo, massimo, 最大值, highest, largest"
    RANGE = "range, spannweite, étendue, rango"
    COUNT = "count, grand count, anzahl, nombre, cuenta, contagem, 计数, n"
    SPREAD = """standard deviation, sd, std, stdev, std dev, stddev, standardabweichung, écart type,
        desviación estándar, desvio padrão, 标准差"""
    VARIANCE = "variance, var, varianz, varianza, variância, 方差"
    ERROR = "standard error, se, sem, std error, standardfehler"

    @property
    def word(self) -> str:
        return self.value.partition(",")[0]


KINDS = {" ".join(name.casefold().split()): kind for kind in Kind for name in kind.value.split(",")}
WORDS = frozenset(word for name in KINDS for word in name.split()[-1:])
# Means that are also a rating or a size, and the answers beside which "All" is one more.
EVERYDAY = frozenset("average m media média moyenne promedio średnia среднее المتوسط".split())
SHARES = frozenset("none some most keine einige aucun certains ninguno algunos nenhum".split())
PUNCTUATION = str.maketrans(dict.fromkeys(":：-–_.,*()（）\xa0", " "))


def words_in(text: str) -> list[str]:
    return text.casefold().translate(PUNCTUATION).split()


def kind_of(label: str) -> Kind | None:
    """For a label that says no more than `Total:` or `Mean (n = 4)` does."""
    return KINDS.get(" ".join(words_in(re.sub(r"\([^()]*\)$", "", label))))


def kind_and_rest(label: str) -> tuple[Kind, list[str]] | None:
    """For those too that name their subject, as `North Total` and `Total Nord` do."""
    if kind := kind_of(label):
        return kind, []
    words = words_in(label)
    if not words or words[0] in ("above", "below"):
        return None
    for word, rest in ((words[-1], words[:-1]), (words[0], words[1:])):
        if word in KINDS and (len(word) > 1 or not word.isascii()):  # unlike an initial
            return KINDS[word], rest
    return None
