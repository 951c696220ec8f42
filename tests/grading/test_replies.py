"""Replies as models write them."""

import json
from pathlib import Path

import pytest

from grip_datasets import grade

CASES = [json.loads(line) for line in (Path(__file__).parent / "cases.jsonl").read_text("utf-8").splitlines()]
COLOURS = ["teal", "magenta", "orange", "blue", "purple"]


def key(kind, value, **more):
    return [{"name": "answer", "type": kind, "value": value, **more}]


SEVEN = key("integer", 7)
LETTER = key("label", "A", vocabulary=list("ABCD"))
NO = key("label", "no", vocabulary=["yes", "no"])
TEAL = key("label", "teal", vocabulary=COLOURS)
PAIR = key("label", "B wrong area", vocabulary=["A wrong area", "B wrong area", "B needs a flip"])
SET = key("set", ["A", "C"], vocabulary=list("ABCDEF"))
EMPTY = key("set", [], vocabulary=list("ABCDEF"))
ORDER = key("ordering", ["teal", "blue", "orange"], vocabulary=COLOURS)
TIED = key("ordering", [["A", "C"], "B"], vocabulary=list("ABC"))
TIME = key("time", "3:45")
POINT = key("point", [-1.5, 4])
NUMBER = key("number", 7.07, tolerance=0.5)
BOXES = key("boxes", [[0, 0, 100, 100], [200, 0, 300, 100]])

CORRECT = [
    (
        SEVEN,
        ["7", "Seven.", " 7.\n", "There are 7 objects in the picture.", "The answer is 7.", "answer = 7", "ANSWER - 7"],
    ),
    (
        SEVEN,
        ["Answer: 3 + 4 = 7", "Answer: 7 (3 + 4)", "Answer: 7 blocks in 2 stacks", "Answer: 7.0", "Answer: 7, not 6"],
    ),
    (SEVEN, ["<answer>7</answer>", "<answer>\n7\n</answer>", "## Final Answer\n\n7", "**Answer**: 7", "Answer：７"]),  # noqa: RUF001
    (SEVEN, ["6 at first.</think>7", "<|begin_of_box|>7<|end_of_box|>", "Answer: <7>", "{'answer': 7}", "Answer: `7`"]),
    (SEVEN, ['{"answer": 7, "note": "not 8 or 9"}', '{\n "answer": "7",\n "rows": 3\n}', "Answer:\n$$\n7\n$$"]),
    (
        SEVEN,
        ["Answer: 7\nThis answer is based on 3 rows.", "Answer: 6\nActually, it's 7.", "Answer: 7, confidence: 0.9"],
    ),
    (SEVEN, ["I see 3 on the left and 4 on the right.\n\n7", "Rows of 3 and 4. So there are 7.", "7\nConfidence: 1"]),
    (
        SEVEN,
        ["Answer: 7 because there are 3 and 4", "Answer: 7 out of 9", "\\boxed{7} blocks in 2 stacks", "Answer: 7\r\n"],
    ),
    (
        SEVEN,
        [
            "Answer: 7. The blue one is hidden.",
            "Answer: 7\nI am confident in this answer\n",
            "Answer: 7 or so",
            "The total for all 3 stacks would be 7.",
            "\x1b[1mAnswer: 7\x1b[0m",
        ],
    ),
    (key("integer", 0), ["Answer: none", "Answer: zero", "There are no crossings.", "Answer: 0"]),
    (key("integer", 120), ["Answer: one hundred and twenty"]),
    (key("integer", -2), ["Answer: -2", "Answer: minus two", "Answer: χ = −2", "Answer: 2 - 4 = -2"]),
    (
        NUMBER,
        ["Answer: 5√2", "Answer: $\\sqrt{50} \\approx 7.07$", "Answer: ~7 units", "Answer: 7.1 ± 0.5", "Answer: 7m"],
    ),
    (NUMBER, ["Answer: \\frac{15}{2}", "Answer: 7½", "Answer: 7 m/s²", "Answer: \\(7.1\\,\\text{m}\\)"]),
    (LETTER, ["A", "a", "(a)", "Answer: A.", "Answer: A is the one", "Answer: A (B is mirrored)", "Answer: A, not B"]),
    (
        LETTER,
        [
            "Answer: A because B is flipped",
            "Answer: Option A",
            "Answer: A fits",
            "I think it is A.",
            "Answer: __A__",
            "The letter opposite F is A.",
        ],
    ),
    (
        NO,
        [
            "No.",
            "Answer: no, there is no gap",
            "Answer: No, it cannot stand.",
            '{"answer": false}',
            "No, it would not.",
        ],
    ),
    (TEAL, ["Teal", "The teal circle is nearer than the blue one.", "Answer: teal, the blue one is higher up"]),
    (PAIR, ["Answer: B: wrong area", "Answer: Set B (wrong area)", "Answer: B - wrong area"]),
    (SET, ["Answer: C, A", "Answer: AC", '{"answer": ["A", "C"]}', "Answer:\n- A\n- C", "Answer: A and C, but not B"]),
    (SET, ["Answer: A, C. B is reversed.", "Answer: \\{A, C\\}", "Answer: a, c", '{"answer": [\n"A",\n"C"\n]\n}']),
    (EMPTY, ["None", "Answer: []", "Answer: ∅", "Answer: \\emptyset", "Answer: none, since A and B are reversed"]),
    (ORDER, ["teal, blue, orange", "Answer: teal (7), blue (5), orange (2)", "Answer: [teal, blue, orange]"]),
    (ORDER, ["1. Teal\n2. Blue\n3. Orange", "Answer: teal -> blue -> orange", "Answer: teal; blue; orange"]),
    (TIED, ["Answer: C = A > B", "Answer: (A, C), B", '{"answer": [["A", "C"], "B"]}', "Answer: A=C, B"]),
    (TIME, ["3:45", "Answer: 15:45", "Answer: 3:45 PM", "Answer: quarter to four", "The clock shows 3.45."]),
    (POINT, ["(-1.5, 4)", "Answer: [-3/2, 4]", "Answer: y = 4, x = -1.5", "Answer: M = (-1.5,4.0)"]),
    (BOXES, ['```json\n{"answer": 2, "annotation": [[205, 5, 300, 100], [0, 0, 90, 90]]}\n```']),
]
CORRECT += [
    (SEVEN, ["Answer => 7", "Answer: 6\n\nWait, I miscounted. There are 7.", "Answer: 7. I am not sure about one."]),
    (
        SEVEN,
        ["Answer: 7\nThe answer would be 8 if one were hidden.", "Answer: 7\nActually there are 3 above and 4 below."],
    ),
    (key("number", 1250), ["Answer: 1 250 rpm", "Answer: 1.25 \\times 10^{3}"]),
    (key("number", -3.5), ["Answer: - 3.5", "Answer: minus three and a half"]),
    (ORDER, ["Answer: 1. teal, 2. blue, 3. orange", "Answer: teal\nblue\norange"]),
    (ORDER, ["Answer:\n1. Teal: 7 blocks\n2. Blue: 5 blocks\n3. Orange: 2 blocks"]),
    (EMPTY, ["Answer: (none)"]),
    (POINT, ['{"answer": {"x": -1.5, "y": 4}}', "Answer: <(-1.5, 4)>"]),
]
WRONG = [
    (SEVEN, ["Answer: 7.5", "Answer: -7", "Answer: 7\nThe answer should be 8.", "Answer: seventy"]),
    (LETTER, ["Answer: E", "Answer: A mirror image is C"]),
    (SET, ["Answer: A, C, Z", "Answer: none"]),
    (TIED, ["Answer: A, C, B"]),
    (BOXES, ['{"annotation": [[0, 0, 100, 100], [0, 0, 100, 100]], "answer": 2}', '{"annotation": [], "answer": 2}']),
    (BOXES, ['{"annotation": [[0, 0, 100, 100], [200, 0, 300, 100]], "answer": 3}']),
    (BOXES, ['{"annotation": [[0, 0, 100, 49], [200, 0, 300, 100]], "answer": 2}']),
]
UNPARSED = [
    (
        SEVEN,
        ["", None, "Answer: 7-8", "Answer: 7 to 8", "Answer: 7/8", "Answer: 7 (or 8)", "Answer: 7, maybe 8", "7, 8, 9"],
    ),
    (
        SEVEN,
        [
            "Answer: at least 7",
            "Answer: 7 or more",
            "Answer: 7+",
            "Answer: <7",
            "Answer: not 7",
            "Answer: \\boxed{6} or \\boxed{7}",
        ],
    ),
    (SEVEN, ["Answer: 7\nor 8", "Answer: seven or eight", "Answer: 7 cubes, 8 cubes", "6\n7", "Answer: more than 7"]),
    (SEVEN, ["Answer: 7\nAnswer: I cannot tell", "Let me count the 7 stacks", "Answer: 7. It could also be 8."]),
    (key("integer", 1), ["I can't tell which one is meant.", "Answer: the blue one"]),
    (key("number", 5, tolerance=5), ["Answer: <a number; within 5 is right>"]),
    (
        LETTER,
        [
            "Answer: A/B",
            "Answer: anything but A",
            "The face opposite F is A or B.",
            "The left is B and the right is A",
            "<one of: A, C>",
            "Answer: (A) (B) (C) (D)",
            "Answer:\nA\nB\nC\nD",
            "Answer: A; B; C; D",
            "Answer: A and B",
        ],
    ),
    (LETTER, ["Answer: A closer look is needed", "Answer: either A or B", "A B C D", "Answer: A (possibly B)", "N/A"]),
    (NO, ["No idea.", "Answer: yes and no", "Answer: No, I cannot determine that.", "Answer: <one of: yes, no>"]),
    (TEAL, ["Answer: teal or green", "Answer: the teal circle and the blue square", "Answer: not teal"]),
    (SET, ["Answer: A, C or A, B", "Answer: A, C (maybe D)", "Answer: not A, C", "Answer: A, C, none"]),
    (EMPTY, ["Answer: none or A", "Answer:", "Answer: none, A, B, C, D, E, F", "Answer: unknown"]),
    (ORDER, ["Answer: teal, blue, orange or teal, orange, blue"]),
    (TIME, ["Answer: 3:45-3:50", "Answer: between 3:45 and 3:50"]),
    (POINT, ["Answer: (-1.5, 4) or (4, -1.5)", "Answer: (-1.5, 4), (0, 0)"]),
    (BOXES, ['{"answer": 2}', '{"annotation": [[0, 0, 100]], "answer": 2}', '{"annotation": ' + "[" * 3000]),
]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["why"])
def test_reference_cases(case):
    assert grade(case["reply"], case["facts"]).verdict == case["verdict"]


@pytest.mark.parametrize(
    ("reply", "facts", "verdict"),
    [
        pytest.param(reply, facts, verdict, id=str(reply)[:60])
        for verdict, groups in (("correct", CORRECT), ("wrong", WRONG), ("unparsed", UNPARSED))
        for facts, replies in groups
        for reply in replies
    ],
)
def test_more_of_each_kind(reply, facts, verdict):
    assert grade(reply, facts).verdict == verdict


TWO = [
    {"name": "count", "type": "integer", "value": 5},
    {"name": "hidden_count", "type": "integer", "value": 2},
    {"name": "side", "type": "label", "value": "left", "vocabulary": ["left", "right"]},
]


@pytest.mark.parametrize(
    ("reply", "score", "confidence"),
    [
        ("count: 5\nhidden_count: 2\nside: left\nConfidence: 0.8", 1, 0.8),
        ("- **Hidden count:** 2\n- **Count:** five\n- **Side:** Left\n\n**Confidence:** 85%", 1, 0.85),
        ('{"count": 5, "hidden_count": 2, "side": "left", "confidence": 1}', 1, 1),
        ("count: 5, hidden\\_count: 2, side: left\nMy confidence is 9/10.", 1, 0.9),
        ("count: 5\nhidden_count: 2\nside: left\nOn the other side is right where the count is 3.", 1, None),
        ("Answer: 5, 2, left", 1, None),
        ("count: 4\ncount: 5\nhidden_count: 2 or 3\nside: right\nConfidence: high", 1 / 3, None),
        ("count:\nhidden_count: 5\nside: left\nConfidence: 7", 1 / 3, None),
        ("Confidence: <a number from 0 to 1>", 0, None),
        ("Confidence: -0.5", 0, None),
    ],
)
def test_several_facts_earn_partial_credit(reply, score, confidence):
    result = grade(reply, TWO)
    assert (result.score, result.confidence) == (score, confidence)
    assert result.verdict == {1: "correct", 0: "unparsed"}.get(score, "wrong")
