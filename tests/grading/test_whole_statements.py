"""A value counts only when all that stands with it is understood. The replies are model-written."""

import pytest

from grip_datasets import grade


def key(kind, value, **more):
    return [{"name": "answer", "type": kind, "value": value, **more}]


SHAPES = ["triangle", "quadrilateral", "pentagon", "hexagon"]
COLOURS = ["teal", "magenta", "orange", "blue", "purple"]
FIVE, TIME, RATIO = key("integer", 5), key("time", "4:00"), key("number", 2.5)
TURN = key("angle", 90, period=360)
B, ROW = key("label", "B", vocabulary=list("ABCD")), key("label", "3", vocabulary=list("123456"))
LEFT, TEAL = key("label", "left", vocabulary=["left", "right"]), key("label", "teal", vocabulary=COLOURS)
YES, NO = (key("label", word, vocabulary=["yes", "no"]) for word in ("yes", "no"))
FACES = key("set", ["triangle", "hexagon"], vocabulary=SHAPES)
AC, NONE = (key("set", value, vocabulary=list("ABCDEF")) for value in (["A", "C"], []))
ROWS = key("set", ["2", "3", "4"], vocabulary=list("123456"))
ORDER = key("ordering", ["blue", "orange"], vocabulary=COLOURS)
POINT = key("point", [3, -2])


def cases(*groups):
    """Each group is a key, a frame, and what fills the frame, parted by bars."""
    return [
        pytest.param(facts, frame.replace("@", part), id=frame.replace("@", part)[:70])
        for facts, frame, parts in groups
        for part in parts.split("|")
    ]


NO_CREDIT = cases(
    (FIVE, "Answer: @", "5 (above)|5, or above|I see above 5"),
    (B, "Answer: @", "pas B|no es B|não B|non è B|не B|niet B|inte B|B değil|B ではない|B 아님|ليس B|B नहीं|¬B|!= B"),
    (
        B,
        "Answer: @",
        "alles außer B|sauf B|B nicht|B (falsch)|Nicht: B|B ❌|除了B|B oder so ähnlich C|nicht \\boxed{B}",
    ),
    (B, "Answer: @", "other than B|unlike B|next to B|the one after B|B is ruled out|B doesn't fit|B (wrong)|Wrong: B"),
    (
        B,
        "Answer: @",
        "B, no, C|B... wait, C|B (sorry, I mean C)|B - actually C|B (scratch that)|B (C)|B, which is wrong",
    ),
    (B, "@", "The gear beside B turns.|It lies between B and D.|I compared it with B.|I don't think it is B."),
    (B, "@", "B does not match.|It cannot be B.|Es ist nicht B.|The answer is nicht B.|We can rule out B."),
    (B, "@", "Gear B meshes with the driver. Gear C is the fastest.|Let's look at B first.|Start from B."),
    (
        B,
        "@",
        "The gear touching B is large.|The gear that drives B is large.|Gear B has 24 teeth.",
    ),
    (FIVE, "Answer: @", "mindestens 5|au moins 5|más de 5|menos 5|moins 5|минус 5|больше 5|マイナス5|5以上|5 이상|5万"),
    (FIVE, "Answer: @", "5 ou plus|5 o más|5 oder mehr|5 höchstens|5, au moins|5 (ou mais)|5个多|少于5个|5 menos"),
    (FIVE, "Answer: @", "5 at most|5 (at least)|5, or more|5 and up|5 minimum|max 5|upwards of 5|no more than 5|≤5"),
    (FIVE, "Answer: @", "5 dozen|5 thousand|5k|5 squared|twice 5|half of 5|5 minus 1|5 plus the hidden ones|√(5)"),
    (FIVE, "Answer: @", "5 below zero|5 (no wait, 6)|5, I mean 6|5 -> 6|5. Hmm, make that 6|5 (nein, 6)|from 3 - 5"),
    (FIVE, "@", "There are 5 rows. Two of them are full.|There are 5 bars, of which 2 are red.|I looked at 5 rows."),
    (FIVE, "@", "Step 5 is the hardest.|The count exceeds 5.|There are not 5.|There are 5 rows and the total is 12."),
    (FIVE, "@", "<function_calls><invoke name='f'><parameter name='n'>5</parameter></invoke></function_calls>"),
    (FIVE, "@", '[TOOL_CALLS][{"answer": 5}]|{"name": "submit", "arguments": {"answer": 5}}|<tool_call>f(answer=5)'),
    (FIVE, "@", "```python\nanswer = 5\n```|```\nanswer = 5\nprint(answer)\n```|Action: zoom\nAction Input: 5"),
    (FIVE, "@\nThere are 6.", "<tool_result>Answer: 5</tool_result>|```output\nanswer: 5\n```"),
    (FIVE, "@", "<details><summary>Thinking</summary>Answer: 5</details>6|[unused16]Answer: 5|<unused94>Answer: 5"),
    (FIVE, "@", "Here is my thought process:\nThe answer is 5 at a glance. Now|<SUMMARY>There are 5.</SUMMARY>"),
    (FIVE, "Answer: 6\n@\nAnswer: 5", "User: And now?\nAssistant:|Q: And now?|### Human: More?\n### Assistant:"),
    (TIME, "Answer: @", "5 past 4:00|just after 4:00|4:00 minus ten minutes|4 o'clock and 5 minutes|kurz vor 4:00"),
    (TIME, "Answer: @", "a quarter to 4:00|half past 4 o'clock|4:00 + 10 min|half an hour before 4:00"),
    (TURN, "Answer: @", "90° CCW|90 degrees (anticlockwise)|counterclockwise by 90°|90° to the left|90 radians"),
    (TURN, "@", "It turned $\\boxed{90}$ degrees counterclockwise.|Answer: 90° gegen den Uhrzeigersinn"),
    (
        FACES,
        "Answer: triangle, hexagon@",
        ", nonagon| and circles|, square|, etc.|, and others| (and a decagon)|, Kreis",
    ),
    (AC, "Answer: @", "A-C|A to C|A, C and one more|nicht A, C|all but A and C|all except A, C|A: no, C: yes|A, C, G"),
    (AC, "Answer: @", "A ✓, C ✗|A, C (no, only A)|everything besides A and C|A und nicht C"),
    (NONE, "Answer: @", "none except B|not none|none but A"),
    (ROWS, "Answer: @", "2, 3, 4, 9|2-5"),
    (ORDER, "Answer: @", "blue, red, orange|blue > orange > green|blue, orange (in reverse)|blue, orange, lime"),
    (key("name", "apples"), "Answer: @", "keine apples|не apples|anything but apples|unlike apples"),
    (FIVE, "@", "zoom(x=5)|Answer: 5 fewer than 9|Answer: 5 and a half|Answer: 5 (I take that back)|Answer: 5 each"),
    (FIVE, "Answer: @", "5 per row|5 cubes per column|5 dots each|There are 5 holes per layer."),
    (TURN, "Answer: @", "90° ↺|逆时针90°|90° (turned anticlockwise)|90 degrees, measured in an anticlockwise sense"),
    (ORDER, "Answer: @", "blue green orange|blue; orange; green|blue behind orange|blue, orange, ..."),
    (AC, "Answer: @", "A o C|A (yes), C (no)|A, C and the rest"),
    (POINT, "Answer: @", "nicht (3, -2)|left of (3, -2)|anywhere but (3, -2)"),
)
RIGHT = cases(
    (FIVE, "Answer: @", "5 (see above)|5, see below|5 lines cross each other|5 per the diagram|5, 1 per row"),
    (B, "Answer: @", "B (see above)"),
    (FIVE, "Answer: @", "5 crossings|5 grey tiles|5 pips|5 in total|5 (estimated)|5 more|5 times|Total: 5|row 5|all 5"),
    (FIVE, "Answer: @", "5 cubes are not visible|There are 5.|5个|5 (2 + 3)|6 (no, wait, 5)|5, since two overlap"),
    (FIVE, "Answer: @", "The beam is reflected 5 times.|The number of hidden cubes is 5.|5 (no overlaps)|n = 5|5 ✅"),
    (FIVE, "@", "I count 5.|I can see 5 wooden blocks.|The image contains five circles.|Sure! There are 5 dots."),
    (FIVE, "@", "Based on the image, there are a total of 5 holes.|The red line crosses the blue line 5 times."),
    (FIVE, "@", "The lines intersect at 5 points.|There are 5 objects, 2 red and 3 blue.|5 of the 9 bars are red."),
    (
        FIVE,
        "@",
        "There are 5 objects. They are arranged in 2 rows.|The number of cubes that are not visible is 5.|图中有5个",
    ),
    (FIVE, "Row one has 2, and row two has 3.\n\n@ 5", "Réponse :|**Risposta:**|Ответ:|Resposta final:|答え:|정답:"),
    (FIVE, "@", "```python\nanswer = 0\n```\nAnswer: 5|```\nAnswer: 5\n```|<final_answer>5</final_answer>"),
    (FIVE, "@", "<tool_call>{}</tool_call><tool_response>6</tool_response>\n5|Answer: 5\n<tool_call>f(6)</tool_call>"),
    (FIVE, "@", "Question: How many?\nAnswer: 5|Answer: 5\nHuman: More?\nAssistant: 6|USER: Is it 6?\nASSISTANT: 5"),
    (FIVE, "@", "Q: Rows?\nAnswer: 2\nQ: Columns?\nAnswer: 3\nFinal answer: 5|[INST] Is it 6? [/INST] 5"),
    (FIVE, "@", "How many of 9?\n\nEnd your reply with this line:\nAnswer: <a whole number>\n5"),
    (FIVE, "@", "Here is my thought process:\nTwo and three.\nAnswer: 5|<CONCLUSION>There are 5.</CONCLUSION>"),
    (
        FIVE,
        "@",
        'The <point x="1.5" y="2" alt="a">dot</point> count is 5.|Final Answer: The final answer is $\\boxed{5}$.',
    ),
    (FIVE, "@\nQuestion: How many?\nAnswer: 5", "Sure!|Image: a board|System: three gears"),
    (B, "Answer: @", "gear B|B (mirrored)|Candidate B is the rotated copy.|B) the second one|C, no, B|B best matches"),
    (B, "@", "Gear B turns fastest.|The correct option is B.|I would choose B.|The piece that does not fit is B."),
    (
        B,
        "@",
        "The face opposite to A is B.|Option B.|It's B.|My answer: B|B is correct.|The best match is candidate B.",
    ),
    (ROW, "@", "Option 3|The missing panel is number 3.|Answer: panel 3|Answer: #3"),
    (LEFT, "@", "The left side has more dots.|The beam exits on the left.|The light comes from the left.|Left side."),
    (LEFT, "@", "The one on the left is larger.|There are more dots on the left.|The left panel contains more dots."),
    (TEAL, "@", "The teal object appears closest to the camera.|The tallest stack is the teal one.|Teal cylinder."),
    (YES, "@", "Yes, it will clear the wall.|Yes, they do.|Yes it is.|Answer: Yes (stable)|Yes, definitely.|Yes!"),
    (NO, "@", "No, they don't.|No, the tower will topple.|Answer: no (unstable)|No, it's not.|No, not convex."),
    (TIME, "@", "The time shown on the clock is 4:00.|It's four o'clock.|Answer: 10 minutes after 3:50|4:00 p.m."),
    (TIME, "@", "The clock reads 4:00, with the hour hand on the 4.|The image shows a clock displaying 4:00."),
    (TURN, "Answer: @", "90° clockwise|270° counterclockwise|a 90° turn|90 degrees (a right angle)|≈ 90°|090°"),
    (TURN, "@", "The angle measures approximately 90 degrees.|It has been rotated by 90 degrees clockwise."),
    (
        RATIO,
        "Answer: @",
        "5:2|2.5:1|2.5 to 1|2,5|2.5 m/s|2.5 square units|2.5x|2.5 seconds|2.5 N|2.5 times larger|2.5%",
    ),
    (
        RATIO,
        "@",
        "The needle points to 2.5.|The gauge is reading about 2.5.|The distance between A and B is 2.5 units.",
    ),
    (FACES, "Answer: @", "triangles and hexagons|4 triangles, 4 hexagons|The faces are triangles and hexagons."),
    (AC, "Answer: @", "A ✓, B ✗, C ✓|A (yes), B (no), C (yes)|A & C|A, C only|faces A and C|A, C, both at the edge"),
    (AC, "@", "Points A and C lie on the figure.|The matching cells are A and C.|Answer: both A and C"),
    (NONE, "@", "Answer: none of them|None of the cells match.|There are no holes.|Answer: None."),
    (ROWS, "Answer: @", "2-4|rows 2 through 4|2, 3 to 4|row 2, row 3, row 4|2,3,4"),
    (ORDER, "Answer: @", "blue, then orange|From nearest to farthest: blue, orange|blue (nearest), orange (farthest)"),
    (ORDER, "@", "The order is blue, orange.|Answer: blue circle, orange square|Answer: blue, orange (nearest first)"),
    (TURN, "@", "Answer: 90°, not counterclockwise|The left shape is turned 90 degrees.|Answer: 90° (ccw by 270°)"),
    (AC, "Answer: @", "A (fits), B (does not fit), C (fits)|A (B is not), C|A y C"),
    (TIME, "Answer: @", "4:00 (minute hand on 12)"),
    (POINT, "@", "The midpoint is at (3, -2).|Point A is located at (3, -2).|Answer: A(3, -2)|Answer: (3,-2)"),
)


@pytest.mark.parametrize(("facts", "reply"), NO_CREDIT)
def test_a_value_that_is_denied_changed_or_not_the_models_earns_nothing(facts, reply):
    assert grade(reply, facts).verdict != "correct"


@pytest.mark.parametrize(("facts", "reply"), RIGHT)
def test_a_right_reply_is_correct(facts, reply):
    assert grade(reply, facts).verdict == "correct"


def test_a_worked_solution_earns_full_marks():
    steps = (
        "Step 1: gear A has 24 teeth, so it is not the fastest; C (12 teeth) or D could be.\n"
        "Question: which is left? Count: 3 in row 2, and the side is right.\n"
        "If B were flipped the count would be 4. No: B is unclear at first, but 2 + 3 = 5.\n"
    )
    facts = [FIVE[0] | {"name": "count"}, LEFT[0] | {"name": "side"}]
    assert grade(f"{steps}count: 5\nside: left\nConfidence: 1", facts).verdict == "correct"
    assert grade(f"{steps}Answer: B", B).verdict == "correct"
