"""Graph paper with both axes through its middle, and their numbers."""

from grip_datasets.generation import INK, MUTED, PAPER, Canvas, mix

from ..shared.graph_paper import GraphPaper


def draw_axes(paper: GraphPaper, numbered_every: int, overhang: float, *, darken_numbered: bool = False) -> Canvas:
    """`overhang` is about how many squares the arrows and their names stand out from the grid."""
    reach, (left, top, right, bottom) = paper.columns // 2, paper.box
    canvas = Canvas(int(right) + 56, int(bottom) + 50)
    paper.draw(canvas)
    # The numbers stand outside the grid, where no point or letter can meet them.
    for value in range(-reach, reach + 1, numbered_every):
        x, y = paper.at(value + reach, value + reach)
        number = str(value).replace("-", "−")
        canvas.text((x, bottom + 20), number, 16)
        canvas.text((left - 12, y), number, 16, align="right")
        if darken_numbered:
            for line in ((x - 0.5, top, x + 0.5, bottom + 1), (left, y - 0.5, right + 1, y + 0.5)):
                canvas.rectangle(line, mix(MUTED, PAPER, 0.1))
    for name, start, end, label in (
        ("x", (0, reach), (2 * reach + 0.7 * overhang, reach), (2 * reach + 1.15 * overhang, reach - 0.05)),
        ("y", (reach, 0), (reach, 2 * reach + 0.7 * overhang), (reach, 2 * reach + 1.25 * overhang)),
    ):
        canvas.arrow(paper.at(*start), paper.at(*end), INK, 2, 12)
        canvas.text(paper.at(*label), name, 18)
    return canvas
