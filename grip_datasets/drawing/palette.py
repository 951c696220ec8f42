"""The house colours. Readers may know them, as a person would after a few examples."""

Colour = tuple[int, int, int]

PAPER: Colour = (252, 252, 250)
NIGHT: Colour = (26, 26, 26)
WHITE: Colour = (255, 255, 255)
INK: Colour = (28, 32, 40)
MUTED: Colour = (120, 126, 136)
GRID: Colour = (218, 222, 228)

NAMED: dict[str, Colour] = {
    "red": (220, 38, 38),
    "orange": (250, 140, 20),
    "yellow": (245, 210, 30),
    "green": (40, 165, 60),
    "teal": (0, 150, 145),
    "blue": (35, 100, 235),
    "purple": (128, 56, 200),
    "magenta": (236, 40, 190),
    "brown": (135, 82, 40),
    "grey": (145, 145, 145),
}


def mix(colour: Colour, other: Colour, share: float) -> Colour:
    """`colour` moved `share` of the way to `other`."""
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(colour, other, strict=True))
    return red, green, blue
