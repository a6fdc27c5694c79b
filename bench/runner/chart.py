"""Draws ratios as an SVG bar chart, fastest first, with a line at 1."""

from html import escape
from pathlib import Path
from statistics import geometric_mean

from .tables import Figures

WIDTH, LEFT, RIGHT, TOP, ROW = 640, 150, 50, 56, 15
FASTER, SLOWER, INK = "#2a7f62", "#b5651d", "#222222"


def text(x: float, y: float, words: str, style: str = "") -> str:
    return f'<text x="{x:.0f}" y="{y:.0f}" fill="{INK}" {style}>{escape(words)}</text>'


def write_chart(path: Path, ratios: Figures, device: str) -> None:
    bottom = TOP + ROW * len(ratios)
    unit = (WIDTH - LEFT - RIGHT) / max(1.0, *ratios.values())
    mean = geometric_mean(ratios.values())
    shapes = [
        '<rect width="100%" height="100%" fill="white"/>',
        text(12, 22, f"cocl's time ÷ nvcc -O3's on an {device}", 'font-size="15"'),
        text(12, 40, f"Shorter is faster. Geometric mean of {len(ratios)}: {mean:.2f}"),
        f'<path d="M{LEFT + unit:.0f} {TOP - 4}V{bottom + 2}" stroke="#999999"/>',
    ]
    for row, (label, ratio) in enumerate(sorted(ratios.items(), key=lambda item: item[1])):
        y, length = TOP + ROW * row, ratio * unit
        colour = FASTER if round(ratio, 2) <= 1 else SLOWER
        shapes += [
            text(LEFT - 6, y + 10, label, 'text-anchor="end"'),
            f'<rect x="{LEFT}" y="{y}" width="{length:.0f}" height="{ROW - 3}" fill="{colour}"/>',
            text(LEFT + length + 4, y + 10, f"{ratio:.2f}"),
        ]
    style = f'width="{WIDTH}" height="{bottom + 12}" font-family="sans-serif" font-size="11"'
    opening = f'<svg xmlns="http://www.w3.org/2000/svg" {style}>'
    path.write_text("\n".join([opening, *shapes, "</svg>\n"]), encoding="utf-8")
