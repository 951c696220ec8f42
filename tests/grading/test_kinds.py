"""Kinds of reply that are easy to misgrade. `misread.jsonl` holds model-written cases, and here are more of each."""

import json
from pathlib import Path

import pytest

from grip_datasets import grade

CASES = [json.loads(line) for line in (Path(__file__).parent / "misread.jsonl").read_text("utf-8").splitlines()]
COUNT = [{"name": "answer", "type": "integer", "value": 0}]
NUMBER = [{"name": "answer", "type": "number", "value": 0}]
BEARING = [{"name": "answer", "type": "angle", "value": 0, "period": 360}]
LETTER = [{"name": "answer", "type": "label", "value": "A", "vocabulary": list("ABCD")}]
LETTERS = [{"name": "answer", "type": "set", "value": [], "vocabulary": list("ABCD")}]
BOXES = [{"name": "answer", "type": "boxes", "value": []}]
TWO = [{"name": name, "type": "integer", "value": 0} for name in ("visible_tops", "hidden_cubes")]
ONE_BOX = (((1, 2, 30, 40),), 1)

# Each reply with the value that it states, or None where it commits to none.
STATED = {
    "a boxed confidence": [
        (COUNT, "\\boxed{4}\n**Confidence:** $\\boxed{1}$", 4),
        (COUNT, "The count is \\boxed{4}, with a confidence of \\boxed{1}.", 4),
        (COUNT, "\\boxed{4}\n\n### Confidence\n\\boxed{1}", 4),
        (COUNT, "\\boxed{4}\nI am \\boxed{90}% sure.", 4),
        (COUNT, "\\boxed{4}\n\\boxed{\\text{Confidence: } 1}", 4),
        (COUNT, "Confidence: \\boxed{1}", None),
        (COUNT, "Answer: 4\nCertainty: \\boxed{1}", 4),
        (COUNT, "\\boxed{4}\n置信度:\\boxed{1}", 4),
        (COUNT, "Confidence: 0.9\n\\boxed{4}", 4),
        (COUNT, "\\boxed{4} Confidence: 0.9", 4),
    ],
    "a later aside": [
        (COUNT, "Answer: 5\nHad I counted the shadow, the answer is 6.", 5),
        (COUNT, "Answer: 5\nWithout the edge one the answer would be 4.", 5),
        (COUNT, "Answer: 5\nIf it counts, we get \\boxed{6}.", 5),
        (COUNT, "Answer: 5\nThis uses the \\boxed{3} rows.", 5),
        (COUNT, "Answer: 5\n(My previous answer: 4)", 5),
        (COUNT, "Answer: 5\nThe answer could be 6.", None),
        (COUNT, "Answer: 5\nIt could also be 6.", None),
        (COUNT, "Answer: 5\nBackup: 6", None),
        (COUNT, "Answer: 5\nAlternatively, the answer is 6.", None),
        (COUNT, "Answer: 5\nSecond answer: 6\nFinal answer: 6", 6),
        (COUNT, "If the mirror is flipped, the answer is 6.", 6),
        (COUNT, "Answer: 5\nCounting again, the total is \\boxed{6}.", 6),
        (COUNT, "One row is \\boxed{3}, and both rows hold \\boxed{6} cubes.", 6),
        (COUNT, "Answer: the 3 rows hold \\boxed{7}", 7),
        (LETTER, "Answer: D, since $\\boxed{h \\ll B}$", "D"),
        (LETTER, "The wrong answer is D.", None),
    ],
    "a withdrawn answer": [
        (COUNT, "Answer: 5\nNo wait, that's wrong.", None),
        (COUNT, "\\boxed{5}\nOops, I made a mistake. It is 6.", 6),
        (COUNT, "5\nScratch that, I count 6.", 6),
        (COUNT, "Answer: 5\nActually, 6.", 6),
        (COUNT, "Answer: 5\nI apologize, the correct count is 6.", 6),
        (COUNT, "Answer: 5\nEdit: 6", 6),
        (COUNT, "~~Answer: 5~~\n6", 6),
        (COUNT, "Answer: 5\nActually, I'm not sure.", None),
        (COUNT, "Answer: 5\nOn second thought, there are 6.", 6),
        (COUNT, "Answer: 5\nI miscounted at first, and checked twice.", 5),
        (COUNT, "Answer: 5\nTell me if I miscounted.", 5),
        (LETTER, "Answer: B\nA claims a turn. This is incorrect.", "B"),
        (LETTER, "Answer: A\nSorry, A is wrong.", None),
        (TWO, "visible_tops: 7\nhidden_cubes: 2\nSorry, I miscounted: hidden_cubes is 3.", (7, 3)),
        (TWO, "visible_tops: 7\nhidden_cubes: 2\nI take that back.", (None, None)),
    ],
    "reasoning markers": [
        (COUNT, "analysisAnswer: 6 seems right, but", None),
        (COUNT, "analysis of the rows gives 6", 6),
        (COUNT, "<|channel|>analysis<|message|>Answer: 6<|end|><|start|>assistant<|channel|>final<|message|>7", 7),
        (COUNT, "<|START_THINKING|>Answer: 6<|END_THINKING|><|START_RESPONSE|>7<|END_RESPONSE|>", 7),
        (COUNT, "<|open|>think<|sep|>Answer: 6", None),
        (COUNT, "Thinking...\nAnswer: 6\n...done thinking.\n\n7", 7),
        (COUNT, "<mm:think>Answer: 6</mm:think>7", 7),
    ],
    "control tokens": [
        (COUNT, "Answer: 7<|im_end|>\n<|im_start|>user\nAnd now?<|im_end|><|im_start|>assistant\nAnswer: 8", 7),
        (COUNT, "<|im_start|>user\nAnswer: <a whole number><|im_end|><|im_start|>assistant\n7<|im_end|>", 7),
        (COUNT, "Answer: 7</s>8", 7),
        (COUNT, "7<end_of_utterance>", 7),
        (COUNT, "Answer: 7<|pad|>8", 7),
    ],
    "text beside a box": [
        (COUNT, "There are more than \\boxed{5}.", None),
        (COUNT, "$\\boxed{5}$ or more", None),
        (COUNT, "Answer: 4 to \\boxed{5}", None),
        (COUNT, "\\boxed{5}-6", None),
        (COUNT, "It is $\\geq \\boxed{5}$", None),
        (COUNT, "\\boxed{2}^3", 8),
        (COUNT, "Answer: -\\boxed{5}", -5),
        (COUNT, "- \\boxed{5}", 5),
        (LETTER, "\\boxed{A}/\\boxed{B}", None),
        (COUNT, "$\\boxed{7}$, " * 200, 7),
        (LETTERS, "Answer: A, \\boxed{C}", {"A", "C"}),
        (LETTERS, "They are <begin_of_box>A<end_of_box> and <begin_of_box>C<end_of_box>.", {"A", "C"}),
    ],
    "the first value of a sentence": [
        (COUNT, "There are 10 bars. 3 of them are red.", None),
        (COUNT, "There are 10 bars, but only 3 are red.", None),
        (COUNT, "There are 7 objects: 3 red and 4 blue.", 7),
        (COUNT, "Answer: 7, and 3 of them are hidden", 7),
        (COUNT, "The two lines never meet.", None),
        (COUNT, "The 4 x 4 grid has 5 mirrors.", 5),
        (COUNT, "Out of 9 cubes, 4 are hidden.", 4),
        (COUNT, "Row 2 has 5 mirrors.", 5),
        (COUNT, "This 3-D model has 8 cubes.", 8),
        (LETTER, "Shape A is mirrored, so B fits.", "B"),
        (LETTER, "A is mirrored. B is the answer.", "B"),
        (LETTER, "A is mirrored. B is turned.", None),
    ],
    "LaTeX numbers": [
        (NUMBER, "Answer: $-1\\dfrac{1}{4}$", -1.25),
        (NUMBER, "Answer: $\\frac3{4}$", 0.75),
        (NUMBER, "Answer: $\\frac{\\sqrt{16}}{2}$", 2),
        (NUMBER, "Answer: $\\frac{\\pi}{2}$", pytest.approx(1.5708, abs=1e-4)),
        (NUMBER, "Answer: $2^{-1}$", 0.5),
        (NUMBER, "Answer: 2⁴", 16),
        (NUMBER, "Answer: 9 m²", 9),
        (NUMBER, "Answer: 3 + 4", 7),
        (NUMBER, "Answer: 9^999", None),
        (NUMBER, "Answer: 1/0", None),
        (NUMBER, "Answer: $\\frac{1+2}{3}$", None),
        (NUMBER, "Answer: $\\sqrt{9+16}$", None),
        (NUMBER, "Answer: $\\sqrt{9+16} = 5$", 5),
        (NUMBER, "Answer: $\\tan(30)$", None),
    ],
    "doubt in a remark": [
        (COUNT, "Answer: 7, though the left edge is unclear", 7),
        (COUNT, "Answer: 7 (counted by rows or columns)", 7),
        (COUNT, "Answer: 7 (the exact count is hard to tell)", None),
        (COUNT, "Answer: 7 (or a few more)", None),
        (LETTERS, "Answer: A, C (the others may look alike)", {"A", "C"}),
    ],
    "a closing sentence": [
        (COUNT, "Each row has 4, and I looked at every one.\nSo there are 12.\n\nLet me know if you need more!", 12),
        (COUNT, "There are 12 cubes. Hope this helps!", 12),
        (COUNT, "Rows first.\nThus, with 3 rows, we have 3 × 4 = 12 cubes.", 12),
    ],
    "another language": [
        (COUNT, "Answer: 5到6", None),
        (COUNT, "Answer: 不是5", None),
        (COUNT, "Answer: 至少5个", None),
        (COUNT, "Answer: 5个以上", None),
        (COUNT, "Answer: 5 oder 6", None),
        (COUNT, "Answer: 5 または 6", None),
        (COUNT, "一共有三行。答案是7个", 7),
        (LETTER, "Answer: A还是B", None),
        (LETTER, "Answer: A不对", None),
        (TWO, "所以visible_tops：7个，hidden_cubes：2个", (7, 2)),  # noqa: RUF001
    ],
    "tables": [
        (TWO, "| **Visible tops** | 7 | by rows |\n| **Hidden cubes** | 2 | at the back |", (7, 2)),
        (TWO, "visible_tops | hidden_cubes | Confidence\n--- | --- | ---\n7 | 2 | 0.9", (7, 2)),
        (TWO, "| visible_tops | hidden_cubes |\n|-|-|\n| 7 | 2 |\n| 8 | 3 |", (None, None)),
        (COUNT, "| Field | Value |\n|---|---|\n| Final answer | 7 |", 7),
        (COUNT, "| Row | Cubes |\n|---|---|\n| 1 | 3 |\nAnswer: 7", 7),
    ],
    "boxes in other shapes": [
        (BOXES, '{"annotation": [{"x0": 1, "y0": 2, "x1": 30, "y1": 40}], "answer": 1}', ONE_BOX),
        (BOXES, "{'annotation': [(1, 2, 30, 40)], 'answer': 1}", ONE_BOX),
        (BOXES, '{"annotation": [1, 2, 30, 40], "answer": 1}', ONE_BOX),
        (BOXES, '{"bbox_2d": [1, 2, 30, 40], "answer": 1}', ONE_BOX),
        (BOXES, '[{"bbox_2d": [1, 2, 30, 40]}]', None),
    ],
    "bearings": [
        (BEARING, "Answer: 20 degrees south of east", 110),
        (BEARING, "Answer: N30W", 330),
        (BEARING, "Answer: south 10° west", 190),
        (BEARING, "Answer: 30° counterclockwise from north", 330),
        (BEARING, "Answer: 30° clockwise from north", 30),
        (BEARING, "Answer: 135° (south-east)", 135),
        (BEARING, "Answer: 30° north of south", None),
    ],
}


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["why"])
def test_misread_replies(case):
    assert grade(case["reply"], case["facts"]).verdict == case["verdict"]


@pytest.mark.parametrize(
    ("facts", "reply", "stated"),
    [pytest.param(*case, id=f"{kind}: {case[1][:50]}") for kind, cases in STATED.items() for case in cases],
)
def test_the_value_that_a_reply_states(facts, reply, stated):
    values = tuple(fact.value for fact in grade(reply, facts).facts)
    assert values == (stated if len(facts) > 1 else (stated,))
