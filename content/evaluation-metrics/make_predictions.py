"""Write the predictions that the lessons use, from data that comes with scikit-learn.

Each case is predicted by a model that was fitted without it, in five-fold cross-validation.
"""

import csv
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from sklearn import datasets
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import StratifiedKFold, cross_val_predict
from sklearn.naive_bayes import GaussianNB
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

FOLDS = StratifiedKFold(5, shuffle=True, random_state=0)


def logistic() -> Any:
    return make_pipeline(StandardScaler(), LogisticRegression())


def scores(model: Any, features: Any, labels: Any) -> list[str]:
    """To three places, but never 0 or 1, which would claim certainty."""
    chances = cross_val_predict(model, features, labels, cv=FOLDS, method="predict_proba")[:, 1]
    return [f"{min(max(chance, 0.001), 0.999):.3f}" for chance in chances]


def write(name: str, **columns: Iterable[object]) -> None:
    with Path(__file__).with_name(name).open("w", encoding="utf-8", newline="") as file:
        rows = zip(*columns.values(), strict=True)
        csv.writer(file, lineterminator="\n").writerows([list(columns), *rows])


def main() -> None:
    features, progress = datasets.load_diabetes(return_X_y=True, scaled=False)
    is_fast = (progress > 140).astype(int)  # above the median, a year later
    write(
        "diabetes.csv",
        label=is_fast,
        logistic=scores(logistic(), features, is_fast),
        bayes=scores(GaussianNB(), features, is_fast),
        age=["older" if years >= 50 else "younger" for years in features[:, 0]],
    )
    images, digits = datasets.load_digits(return_X_y=True)
    guesses = cross_val_predict(GaussianNB(), images, digits, cv=FOLDS)
    write("digits.csv", actual=digits, predicted=guesses)


if __name__ == "__main__":
    main()
