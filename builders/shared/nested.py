"""Nested regular polygons, each smaller than the last and turned by the same angle. One domain per side count."""

from functools import partial

from grip_datasets.generation import Domain, Ladder

from .nested_questions import ask, shrinking_of, templates_for
from .nested_scenes import Settings, draw, sample


def nested_domain(sides: int, shape: str) -> Domain:
    templates = templates_for(shape, 360 // sides)
    return Domain(
        family="transformations_and_induction",
        # Eight triangles on this canvas have room for so little turn that a few more would not move the answer.
        standard=Settings(shapes=(3, 7 if sides == 3 else 9)),
        hard=Settings(shapes=(6, 9), change=(1.22, 1.32), least_gap=5, zoom=1.3, more=(5, 7)),
        sample=partial(sample, sides),
        draw=draw,
        ask=partial(ask, shape, templates),
        templates=templates,
        conditions=lambda scene: {
            "shapes": len(scene.radii),
            "shrink_factor": shrinking_of(scene),
            "step": "clockwise" if scene.step > 0 else "anticlockwise",
        },
        ladder=Ladder(
            unit="outlines",
            load=lambda scene: len(scene.radii),
            below=(
                Settings(shapes=(3, 4), change=(1.5, 1.8), least_gap=10, more=(3, 4)),
                Settings(shapes=(3, 5), change=(1.45, 1.8), least_gap=7, more=(3, 4)),
            ),
        ),
        version=3,
    )
