"""The questions about true and apparent size, with their solutions."""

from grip_datasets.generation import OPEN, Question, Step, Stream, Template, facts, on

from .scenes import LINE_FIGURES, RELATIONS, TARGET_COLOUR, TARGETS, Scene

_SIZE = "A red target's size is its length if it is a line and its diameter if it is a circle. "
SHAPES = Template("target_shapes", 1, "Are the two red targets, A and B, lines or circles?")
FAVOURED = Template(
    "favoured_by_context",
    2,
    "The grey shapes create a size illusion. Whatever the true sizes of the red targets, which one do its grey "
    "surroundings tend to make look larger than it is?",
)
RELATION = Template("truly_larger", 3, _SIZE + "Measured on the page, which target is larger, or are they equal?")
DIFFERENCE = Template(
    "size_difference",
    4,
    _SIZE + "Measured on the page, by how many percent of the smaller target's size do the two differ? Give 0 if they "
    "are equal.",
)
# It names no target, since the one that can catch up is never the larger.
AFTER_GROWTH = Template(
    "larger_after_smaller_grows",
    5,
    _SIZE + "Take the target that is smaller on the page or, if they are equal, the one that its grey surroundings "
    "tend to make look {look}. If its size grew by {percent}%, which target would be larger on the page, or would they "
    "be equal? Count sizes within 4% of each other as equal.",
)
OPEN_ILLUSION = Template(
    "open_illusion",
    OPEN,
    "Look at the red targets A and B and the grey shapes around them: measure the targets alone, then consider "
    "separately how the grey shapes bias the eye, and conclude with which target is truly larger, or that they are "
    "equal, and which one its context favours, meaning that it tends to look larger than it is. Justify both by "
    "describing the targets' ends or edges and the shapes around each, and give your confidence from 0 to 1.",
)


TEMPLATES = (SHAPES, FAVOURED, RELATION, DIFFERENCE, AFTER_GROWTH, OPEN_ILLUSION)
_SAME = 1.04
_CONTEXTS = {
    "mueller_lyer": "The fins of {favoured} spread out beyond its ends, and those of {other} fold back. Spreading fins",
    "ponzo": "The rails converge toward {favoured}, and are far apart at {other}. Close rails",
    "ebbinghaus": "Small circles stand close round {favoured}, and large ones round {other}. Small neighbours",
    "delboeuf": "The ring round {favoured} is close, and the ring round {other} is wide. Close rings",
}


def ask(rng: Stream, scene: Scene) -> list[Question]:
    targets, are_lines = dict(zip(TARGETS, scene.targets, strict=True)), scene.figure in LINE_FIGURES
    centres = {name: on(TARGET_COLOUR, target.centre) for name, target in targets.items()}
    shapes = "lines" if are_lines else "circles"
    looks = Step(
        f"Both red targets are {'straight, level lines' if are_lines else 'filled circles'}.",
        [*centres["A"], *centres["B"]],
    )
    favoured, other = sorted(targets, key=lambda name: not targets[name].favoured)
    context = _CONTEXTS[scene.figure].format(favoured=favoured, other=other)
    biased = Step(f"{context} make a target look larger, so the surroundings favour {favoured}.", centres[favoured])

    sizes, measured = {name: round(target.size) for name, target in targets.items()}, []
    for name, target in targets.items():
        (x, y), half = target.centre, target.size / 2 - 1
        text = (
            f"Leaving the grey shapes aside, {name} is about {sizes[name]} pixels {'long' if are_lines else 'across'}."
        )
        measured.append(Step(text, on(TARGET_COLOUR, (x - half, y), (x + half, y))))
    small, large = sorted(sizes.values())
    larger = "equal" if small == large else max(sizes, key=sizes.__getitem__)
    compared = [*measured, Step("So the two are equal." if small == large else f"So {larger} is truly the larger.")]
    percent, grown = round(100 * (large - small) / small), round(small * (1 + scene.growth / 100))
    differ = Step(f"They differ by 100 × ({large} - {small}) / {small}, about {percent}% of the smaller size.")
    look = favoured if scene.tie_break == "larger" else other
    grower, fixed = sorted(sizes, key=lambda name: (sizes[name], name != look))
    after = grower if grown > _SAME * large else fixed if large > _SAME * grown else "equal"
    verdict = "they count as equal" if after == "equal" else f"{after} would be the larger"
    growing = [
        *([biased] if small == large else []),
        Step(f"It is {grower} that grows, to {small} × {1 + scene.growth / 100:g}, about {grown}.", centres[grower]),
        Step(f"That is {'within' if after == 'equal' else 'not within'} 4% of {fixed}'s {large}, and {verdict}."),
    ]
    relation, bias = facts.label(larger, RELATIONS), facts.label(favoured, TARGETS)
    return [
        SHAPES.ask(facts.label(shapes, ("lines", "circles")), [looks]),
        FAVOURED.ask(bias, [biased]),
        RELATION.ask(relation, compared),
        DIFFERENCE.ask(facts.number(percent, 5), [*measured, differ] if percent else compared),
        AFTER_GROWTH.ask(
            facts.label(after, RELATIONS), [*compared, *growing], percent=scene.growth, look=scene.tie_break
        ),
        OPEN_ILLUSION.ask({"truly_larger": relation, "context_favours": bias}, [*compared, biased]),
    ]
