"""Draws the benchmark's --json lines, from standard input, as an SVG chart on standard output."""

import json
import math
import sys

WORKLOADS = {"W1": "one clip", "W2": "four clips mixed", "W3": "W2, aim and IK", "W4": "random seeks"}
CROWDS = {1: "#9ecae1", 1000: "#4292c6", 10000: "#08519c"}
WIDTH, HEIGHT, LEFT, TOP, BOTTOM, BAR = 720, 320, 44, 48, 272, 42


def read_ratios() -> dict[tuple[str, int], float]:
    cells = [json.loads(line) for line in sys.stdin]
    ratios = {(c["workload"], c["characters"]): c["ozz_ns"] / c["sinew_ns"] for c in cells if c["ozz_ns"]}
    wanted = [(workload, crowd) for workload in WORKLOADS for crowd in CROWDS]
    for workload, crowd in wanted:
        if (workload, crowd) not in ratios:
            sys.exit(f"chart: there is no time of ozz for {workload} with {crowd}; is SINEW_OZZ_DIR set?")
    return {cell: ratios[cell] for cell in wanted}


def text(x: float, y: float, words: str, anchor: str = "middle") -> str:
    return f'<text x="{x:.0f}" y="{y:.0f}" text-anchor="{anchor}">{words}</text>'


def box(x: float, y: float, width: float, height: float, colour: str) -> str:
    return f'<rect x="{x:.0f}" y="{y:.0f}" width="{width:.0f}" height="{height:.0f}" fill="{colour}"/>'


def chart(ratios: dict[tuple[str, int], float]) -> list[str]:
    most = 2 * math.ceil(max(ratios.values()) / 2)
    unit = (BOTTOM - TOP) / most
    parts = [box(0, 0, WIDTH, HEIGHT, "white"), text(LEFT, 22, "Times as fast as ozz-animation", "start")]
    for index, (crowd, colour) in enumerate(CROWDS.items()):
        x = 350 + 115 * index
        parts += [box(x, 11, 12, 12, colour), text(x + 17, 22, f"{crowd:,}" if index else "1 character", "start")]
    for level in range(0, most + 1, 2):
        y = BOTTOM - level * unit
        parts += [box(LEFT, y, WIDTH - LEFT - 12, 1, "#ddd"), text(LEFT - 8, y + 5, str(level), "end")]
    for column, (workload, caption) in enumerate(WORKLOADS.items()):
        middle = LEFT + (WIDTH - LEFT - 12) * (column + 0.5) / len(WORKLOADS)
        parts += [text(middle, BOTTOM + 19, workload), text(middle, BOTTOM + 36, caption)]
        for index, (crowd, colour) in enumerate(CROWDS.items()):
            ratio, x = ratios[workload, crowd], middle + BAR * (index - 1)
            height = round(ratio * unit)
            parts += [box(x - BAR / 2 + 1, BOTTOM - height, BAR - 2, height, colour)]
            parts += [text(x, BOTTOM - height - 5, f"{ratio:.1f}")]
    return parts


print(
    f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{HEIGHT}" font-family="sans-serif" font-size="13">',
    *chart(read_ratios()),
    "</svg>",
    sep="\n",
)
