"""The questions about beams. The designs share levels 1 to 3."""

from collections.abc import Sequence

from grip_datasets.generation import OPEN, Question, Step, Stream, Template, facts

from . import heap, trellis
from .beams import Crossing, reverse
from .working import Notes

_FLAT = (
    "Each beam is straight and lies flat at one depth, parallel to the page, so it cannot tilt, bend or pass through "
    "another. "
)
BEAMS = Template("beam_count", 1, "How many beams are in the picture?")
IN_FRONT = Template("beam_in_front", 2, "Where beams {first} and {second} cross, which one is in front?")
CROSSINGS = Template("crossing_count", 3, "At how many places does one beam cross another?")
POSSIBLE = Template("is_possible", 4, _FLAT + "Could real beams be arranged so that every crossing looks as drawn?")
REVERSED = Template(
    "possible_after_reversal",
    5,
    _FLAT + "Suppose the crossing of beams {first} and {second} were redrawn with the other beam in front, and the "
    "rest left as they are. Could real beams then be arranged to match the picture?",
)
OPEN_BEAMS = Template(
    "open_crossings_and_possible",
    OPEN,
    "Follow the lettered beams, each of which is straight and lies flat at one depth: find every crossing, note which "
    "beam is in front at each, try to put all the beams in one order from front to back, and conclude with the number "
    "of crossings and whether real beams could be arranged as drawn. Justify the verdict by describing that order or a "
    "loop of crossings that rules one out, and give your confidence from 0 to 1.",
)
_LOOP = (
    "A loop is a chain of beams in which each is in front of the next where they cross, and the last is in front of "
    "the first. "
)
LOOP = Template(
    "beams_in_loop",
    4,
    _LOOP + "Flat beams cannot form one. The picture has one loop or none. Which beams, by the number at one end of "
    "each, belong to it?",
)
BURIED = Template(
    "beams_before_after_reversal",
    5,
    "Suppose the crossing of beams {first} and {second} were redrawn with the other beam in front, and the rest left "
    "as they are. A beam covers those that it is in front of at a crossing, and also all that they cover in turn. How "
    "many other beams would then cover beam {beam}?",
)
OPEN_LOOP = Template(
    "open_crossings_and_loop",
    OPEN,
    "Follow the numbered beams: find every crossing, note which beam is in front at each, look for a loop in which "
    "each beam is in front of the next and the last is in front of the first, and conclude with the number of "
    "crossings and the beams of the only such loop, or none if there is no loop. Justify the verdict by describing the "
    "loop in order or an order from front to back that rules one out, and give your confidence from 0 to 1.",
)
HEAP_TEMPLATES = (BEAMS, IN_FRONT, CROSSINGS, POSSIBLE, REVERSED, OPEN_BEAMS)
TRELLIS_TEMPLATES = (BEAMS, IN_FRONT, CROSSINGS, LOOP, BURIED, OPEN_LOOP)


def _named(crossing: Crossing, names: Sequence[str]) -> list[str]:
    return [names[beam] for beam in sorted(crossing)]


def _ask_first_three(rng: Stream, notes: Notes) -> list[Question]:
    names, shown = notes.names, rng.choice(notes.scene.crossings)
    first, second = pair = _named(shown, names)
    front, behind = (names[beam] for beam in shown)
    naming = Step(f"The beams are {notes.listed(range(len(names)))}, which makes {len(names)}.", notes.labels)
    looking = Step(f"Where they cross, beam {front} runs on unbroken and hides beam {behind}.", [notes.at(shown)])
    return [
        BEAMS.ask(facts.integer(len(names)), [naming]),
        IN_FRONT.ask(facts.label(front, pair), [looking], first=first, second=second),
        CROSSINGS.ask(facts.integer(notes.count), [*notes.crossings, notes.tally]),
    ]


def _judge(notes: Notes, crossings: Sequence[Crossing]) -> tuple[facts.Fact, list[Step]]:
    loop, steps = notes.find_loop(crossings)
    verdict = "Flat beams cannot form a loop, so this is impossible." if loop else "So real beams could lie like this."
    return facts.yes_no(not loop), [*steps, Step(verdict)]


def ask_heap(rng: Stream, scene: heap.Scene) -> list[Question]:
    notes, (first, second) = Notes(scene, scene.names), _named(scene.reversed_crossing, scene.names)
    possible, lifting = _judge(notes, scene.crossings)
    after, lifting_again = _judge(notes, reverse(scene.crossings, scene.reversed_crossing))
    both = {"crossings": facts.integer(notes.count, scene.tolerance), "possible": possible}
    return [
        *_ask_first_three(rng, notes),
        POSSIBLE.ask(possible, [*notes.crossings, *lifting]),
        REVERSED.ask(after, [*notes.crossings, notes.reversal(), *lifting_again], first=first, second=second),
        OPEN_BEAMS.ask(both, [*notes.crossings, notes.tally, *lifting]),
    ]


def ask_trellis(rng: Stream, scene: trellis.Scene) -> list[Question]:
    names, (first, second) = scene.names, _named(scene.reversed_crossing, scene.names)
    notes = Notes(scene, names)
    beams, lifting = notes.find_loop(scene.crossings)
    loop = facts.subset((names[beam] for beam in beams), map(str, sorted(scene.numbers)))
    covering, chaining = notes.find_covering(reverse(scene.crossings, scene.reversed_crossing), scene.buried)
    supposing = [*notes.crossings, notes.reversal(), *chaining]
    return [
        *_ask_first_three(rng, notes),
        LOOP.ask(loop, [*notes.crossings, *lifting]),
        BURIED.ask(facts.integer(covering), supposing, first=first, second=second, beam=names[scene.buried]),
        OPEN_LOOP.ask(
            {"crossings": facts.integer(notes.count), "loop": loop}, [*notes.crossings, notes.tally, *lifting]
        ),
    ]


def heap_glances(scene: heap.Scene, question: Question) -> dict[str, float]:
    """How crowded the picture is may not settle a question about depth."""
    return {"crossings": len(scene.crossings)} if question.template in (POSSIBLE, REVERSED) else {}


def trellis_glances(scene: trellis.Scene, question: Question) -> dict[str, float]:
    """The crossings on one beam may not settle how many cover it."""
    if question.template is not BURIED:
        return {}
    return {"directly in front": sum(behind == scene.buried for _, behind in scene.crossings)}
