"""Beams that pass over and under one another, in an order that flat beams may or may not allow."""

from grip_datasets.generation import Design, Domain

from . import beams, heap, questions, trellis

HEAP = Design(
    rungs={
        1: heap.Settings(beams=(4, 5), crossings=(3, 4), spread=1, tolerance=0),
        2: heap.Settings(beams=(5, 6), crossings=(4, 6), spread=1, tolerance=0),
        3: heap.Settings(),
        4: heap.Settings(beams=(6, 8), crossings=(7, 12)),
    },
    sample=heap.sample,
    draw=heap.draw,
    ask=questions.ask_heap,
    templates=questions.HEAP_TEMPLATES,
    load=beams.load,
    conditions=beams.conditions,
    glances=questions.heap_glances,
)
TRELLIS = Design(
    rungs={
        5: trellis.Settings(lattice=(14, 12), crossings=(15, 23), loops=(6, 8), numbers=24),
        6: trellis.Settings(lattice=(19, 15), crossings=(31, 43), loops=(8, 10, 12), numbers=44),
        7: trellis.Settings(lattice=(25, 18), crossings=(64, 80), loops=(14, 16, 18), numbers=69),
    },
    sample=trellis.sample,
    draw=trellis.draw,
    ask=questions.ask_trellis,
    templates=questions.TRELLIS_TEMPLATES,
    load=beams.load,
    conditions=beams.conditions,
    glances=questions.trellis_glances,
)
DOMAIN = Domain(family="solids_and_surfaces", designs=(HEAP, TRELLIS), unit="crossings", version=3)
