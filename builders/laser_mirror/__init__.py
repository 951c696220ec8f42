"""A numbered grid of diagonal mirrors, with an arrow where a beam enters. The beam itself is not drawn."""

from grip_datasets.generation import Design, Domain

from . import beams, questions, scattered, steered

SCATTERED = Design(
    rungs={
        1: scattered.Settings(size=(4, 4), mirror_share=(0.22, 0.46), least_reflections=(1, 2), exact=True),
        2: scattered.Settings(size=(5, 6), mirror_share=(0.18, 0.28), least_reflections=(1, 3), exact=True),
        3: scattered.Settings(),
        4: scattered.Settings(size=(8, 10), mirror_share=(0.28, 0.38), least_reflections=(4, 8)),
    },
    sample=scattered.sample,
    draw=scattered.draw,
    ask=questions.ask_scattered,
    templates=questions.SCATTERED_TEMPLATES,
    load=beams.load,
    conditions=beams.conditions,
)
STEERED = Design(
    rungs={
        5: steered.Settings(size=(12, 12), pitch=48, reflections=13),
        6: steered.Settings(size=(16, 16), pitch=42, reflections=25),
        7: steered.Settings(size=(21, 21), pitch=36, reflections=48),
        8: steered.Settings(size=(28, 28), pitch=30, reflections=95),
        9: steered.Settings(size=(38, 38), pitch=24, reflections=190),
        10: steered.Settings(size=(50, 50), pitch=20, reflections=380),
    },
    sample=steered.sample,
    draw=steered.draw,
    ask=questions.ask_steered,
    templates=questions.STEERED_TEMPLATES,
    load=beams.load,
    conditions=beams.conditions,
    glances=questions.steered_glances,
)
DOMAIN = Domain(
    family="paths_and_graphs",
    designs=(SCATTERED, STEERED),
    unit="reflections",
    version=2,
    retired=("exit_after_adding", "open_exit_and_mirrors_beside"),
)
