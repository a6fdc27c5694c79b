"""Prints figures as Markdown tables. A figure that is missing prints as a dash."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from statistics import geometric_mean

Figures = Mapping[str, float]


@dataclass
class Column:
    title: str
    figures: Figures
    is_ratio: bool = False


def amounts(title: str, figures: Figures, factor: float = 1) -> Column:
    return Column(title, {label: figure * factor for label, figure in figures.items()})


def milliseconds(title: str, seconds: Figures) -> Column:
    return amounts(f"{title} ms", seconds, 1000)


def ratio(title: str, ours: Figures, theirs: Figures) -> Column:
    figures = {label: ours[label] / theirs[label] for label in ours if label in theirs}
    return Column(title, figures, is_ratio=True)


def cell(column: Column, label: str) -> str:
    return f"{column.figures[label]:.2f}" if label in column.figures else "-"


def summary(column: Column, labels: list[str]) -> tuple[str, str]:
    """A ratio's geometric mean, which says so if it lacks a row, and its worst."""
    if not column.is_ratio:
        return "", ""
    figures = [column.figures[label] for label in labels if label in column.figures]
    lacking = f" (of {len(figures)})" if len(figures) < len(labels) else ""
    return f"{geometric_mean(figures):.2f}{lacking}", f"{max(figures):.2f}"


def print_rows(title: str, rows: list[list[str]]) -> None:
    widths = [max(3, *map(len, cells)) for cells in zip(*rows)]
    rule = ["-" * widths[0], *("-" * (width - 1) + ":" for width in widths[1:])]
    print(f"\n## {title}\n")
    for first, *rest in [rows[0], rule, *rows[1:]]:
        cells = [first.ljust(widths[0]), *map(str.rjust, rest, widths[1:])]
        print(f"| {' | '.join(cells)} |", flush=True)


def print_table(
    title: str, labels: Iterable[str], columns: list[Column], summarise: bool = True
) -> None:
    """Leaves out the columns that have no figure."""
    labels = list(labels)
    columns = [column for column in columns if any(label in column.figures for label in labels)]
    if not labels:
        return
    rows = [["", *(column.title for column in columns)]]
    rows += [[label, *(cell(column, label) for column in columns)] for label in labels]
    if summarise and len(labels) > 1 and any(column.is_ratio for column in columns):
        means, worst = zip(*(summary(column, labels) for column in columns))
        rows += [["geometric mean", *means], ["worst", *worst]]
    print_rows(title, rows)


def print_means(title: str, labels: list[str], columns: list[Column]) -> None:
    """The summary of each ratio alone."""
    rows = [
        [column.title, *summary(column, labels)]
        for column in columns
        if column.is_ratio and labels and all(label in column.figures for label in labels)
    ]
    if rows:
        print_rows(title, [["", "geometric mean", "worst"], *rows])
