"""One polyhedron in a random view, with its hidden edges dashed and one corner marked."""

from grip_datasets.generation import Domain, Ladder

from .questions import TEMPLATES, ask
from .scenes import Settings, draw, load, sample
from .solids import catalogue

DOMAIN = Domain(
    family="solids_and_surfaces",
    standard=Settings(),
    hard=Settings(faces=(8, 20), most_sides=6),
    sample=sample,
    draw=draw,
    ask=ask,
    templates=TEMPLATES,
    conditions=lambda scene: {
        "family": scene.solid.split()[-1] if " " in scene.solid else "regular",
        "convex": "yes" if catalogue()[scene.solid].is_convex else "no",
        "faces": load(scene),
    },
    ladder=Ladder(
        "faces",
        load,
        below=(
            Settings(faces=(4, 9), most_sides=6, in_sight=(2, 4)),
            Settings(faces=(5, 11), most_sides=6, in_sight=(3, 5)),
        ),
    ),
    version=2,
)
