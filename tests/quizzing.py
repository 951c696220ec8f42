"""Takes a quiz in a browser, as a person who knows the keys would."""

import json
import re

from grip_datasets.exports import quiz
from grip_datasets.records.facts import load_facts


def questions_in(path):
    return json.loads(re.search(r'id="quiz">(.*?)</script>', path.read_text("utf-8"))[1])["questions"]


def quiz_of(rows, out, dest, monkeypatch):
    """A quiz of just these rows."""
    monkeypatch.setattr(quiz, "pick_mini", lambda half, domain: [row for row in rows if row["domain"] == domain])
    return quiz.write_quiz(out, dest, domains={row["domain"] for row in rows}, images=len(rows)).path


def current(visitor, rows):
    picture = visitor.page.get_attribute("#paper img", "src")
    shown = json.loads(visitor.page.text_content("#quiz"))["questions"]
    text = visitor.page.text_content("#text")
    wanted = next(question["id"] for question in shown if (question["picture"], question["text"]) == (picture, text))
    return next(row for row in rows if row["question_id"] == wanted)


def drag(page, start, end):
    """Between two points in the picture's own pixels."""
    page.locator("#ink").scroll_into_view_if_needed()
    frame = page.locator("#ink").bounding_box()
    scale = frame["width"] / page.locator("#paper img").evaluate("image => image.naturalWidth")
    for (x, y), act in ((start, page.mouse.down), (end, page.mouse.up)):
        page.mouse.move(frame["x"] + x * scale, frame["y"] + y * scale)
        act()


def fill_in(visitor, row):
    """Gives the key through the inputs, as a person who knew it would."""
    groups = visitor.page.locator("fieldset")
    for place, fact in enumerate(load_facts(row["facts"])):
        group, words, numbers = groups.nth(place), [], []
        match fact.type:
            case "label":
                words = [fact.value]
            case "set":
                words = sorted(fact.value) or ["none"]
            case "ordering":
                for rank in fact.value:
                    words += [rank] if isinstance(rank, str) else "|= Tie with the next|".join(rank).split("|")
            case "boxes" if visitor.by_keyboard:
                words = ["Add a box by its edges"] * len(fact.value.boxes)
                numbers = [edge for box in fact.value.boxes for edge in box]
            case "boxes":
                for box in fact.value.boxes:
                    drag(visitor.page, box[2:], box[:2])
            case _:
                numbers = fact.value.split(":") if fact.type == "time" else fact.value
                numbers = numbers if isinstance(numbers, list | tuple) else [numbers]
        for word in words:
            visitor.press(group.get_by_role("button", name=word, exact=True))
        for slot, number in enumerate(numbers):
            visitor.write(group.locator("input").nth(slot), number)
    if row["level"] is None:
        visitor.write(groups.last.locator("input"), 0.7)


def save(visitor, folder):
    path = visitor.download("Save my answers", folder)
    return path, [json.loads(line) for line in path.read_text("utf-8").splitlines()]
