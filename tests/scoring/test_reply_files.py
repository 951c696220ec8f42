"""A file as people have it gives the scores of a clean one, or a message that names the cause."""

import csv
import datetime
import json

import openpyxl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from grip_datasets import grade
from grip_datasets.records.messages import Said, read_response
from grip_datasets.scoring import score
from support import rows_of, write_replies


@pytest.fixture(scope="module")
def rows(demo):
    return rows_of(demo)


def save_table(path, lines, delimiter=",", encoding="utf-8"):
    with path.open("w", encoding=encoding, newline="") as file:
        csv.writer(file, delimiter=delimiter).writerows(lines)
    return path


def save_lines(path, records):
    path.write_text("".join(json.dumps(record) + "\n" for record in records))
    return path


def save_workbook(path, *sheets):
    book = openpyxl.Workbook()
    for lines in sheets:
        sheet = book.create_sheet()
        for line in lines:
            sheet.append(line)
    book.save(path)
    return path


def blocks(text):
    return [{"type": "thinking", "thinking": "Answer: 99", "signature": "s"}, {"type": "text", "text": text}]


def completion(*texts, reason="stop"):
    choices = [
        {"index": 0, "message": {"role": "assistant", "content": text}, "finish_reason": reason} for text in texts
    ]
    return {"id": "c", "object": "chat.completion", "created": 1, "model": "m", "choices": choices}


def responses_body(text):
    said = {"type": "message", "role": "assistant", "content": [{"type": "output_text", "text": text}]}
    thought = {"type": "reasoning", "summary": [{"type": "summary_text", "text": "Answer: 99"}]}
    draft = said | {"content": [{"type": "output_text", "text": "So far the answer is 99"}]}
    return {
        "object": "response",
        "status": "completed",
        "error": None,
        "output": [thought, draft | {"phase": "commentary"}, draft, said],
        "text": {"format": {"type": "text"}},
    }


def openai_line(question_id, body, status=200):
    response = {"status_code": status, "request_id": "r", "body": body}
    return {"id": "batch_req_1", "custom_id": question_id, "response": response, "error": None}


def anthropic_line(question_id, text, reason="end_turn"):
    message = {"id": "m", "type": "message", "role": "assistant", "model": "m", "content": blocks(text)}
    message |= {"stop_reason": reason, "usage": {"input_tokens": 1, "output_tokens": 1}}
    return {"custom_id": question_id, "result": {"type": "succeeded", "message": message}}


def gemini(text, reason="STOP"):
    parts = [{"text": "Answer: 99", "thought": True}, {"text": text[:3]}, {"text": text[3:], "thoughtSignature": "s"}]
    return {"candidates": [{"content": {"role": "model", "parts": parts}, "finishReason": reason}], "modelVersion": "m"}


def bedrock(text, reason="end_turn"):
    content = [{"reasoningContent": {"reasoningText": {"text": "Answer: 99"}}}, *([{"text": text}] if text else [])]
    return {"output": {"message": {"role": "assistant", "content": content}}, "stopReason": reason}


def ollama(text, reason="stop"):
    return {"model": "m", "response": text, "thinking": "Answer: 99", "done": True, "done_reason": reason}


def ollama_chat(text, reason="stop"):
    return {"message": {"role": "assistant", "content": text, "thinking": "Answer: 99"}, "done_reason": reason}


def as_records(shape):
    return lambda path, pairs: save_lines(path, (shape(q, r) for q, r in pairs))


def as_lines(shape, column="reply"):
    return lambda path, pairs: save_lines(path, ({"question_id": q, column: shape(r)} for q, r in pairs))


SAVERS = {
    "plain.csv": lambda path, pairs: save_table(path, [("question_id", "reply"), *pairs]),
    "excel.CSV": lambda path, pairs: save_table(
        path, [("Run 3; final", ""), (), ("Question ID", " Reply ", ""), *pairs, ("", "")], ";", "utf-8-sig"
    ),
    "tabs.tsv": lambda path, pairs: save_table(
        path, [("Prediction", "model", "question_id"), *((r, "m", q.upper()) for q, r in pairs)], "\t"
    ),
    "pandas.csv": lambda path, pairs: save_table(
        path, [("", "question_id", "response"), *((0, q, {"role": "assistant", "content": r}) for q, r in pairs)]
    ),
    "book.xlsx": lambda path, pairs: save_workbook(path, [("Run 3",), (), ("Question ID", "Output"), *pairs]),
    "list.json": lambda path, pairs: path.write_text(
        json.dumps([{"Question_Id": q, "REPLY": r} for q, r in pairs], indent=1)
    ),
    "lines.json": as_lines(str),
    "table.parquet": lambda path, pairs: pq.write_table(
        pa.Table.from_pylist([{"question_id": q, "reply": blocks(r)[::-1]} for q, r in pairs]), path
    ),
    "message.jsonl": as_lines(lambda text: {"role": "assistant", "content": text, "reasoning_content": "Answer: 9"}),
    "chat.jsonl": as_lines(
        lambda text: [{"role": "user", "content": "?"}, {"role": "assistant", "content": blocks(text)}]
    ),
    "blocks.jsonl": as_lines(blocks, "output"),
    "completion.jsonl": as_lines(completion, "response"),
    "openai.jsonl": lambda path, pairs: save_lines(path, (openai_line(q, completion(r)) for q, r in pairs)),
    "responses.jsonl": lambda path, pairs: save_lines(path, (openai_line(q, responses_body(r)) for q, r in pairs)),
    "anthropic.jsonl": lambda path, pairs: save_lines(path, (anthropic_line(q, r) for q, r in pairs)),
    "western.csv": lambda path, pairs: save_table(
        path, [("question_id", "reply"), *((q, f"“90°” – {r}") for q, r in pairs)], ",", "cp1252"
    ),
    "unicode.txt": lambda path, pairs: save_table(path, [("question_id", "reply"), *pairs], "\t", "utf-16"),
    "ollama.jsonl": as_lines(ollama),
    "ollama.csv": lambda path, pairs: save_table(path, [("question_id", "reply"), *((q, ollama(r)) for q, r in pairs)]),
    "ollama_chat.jsonl": as_lines(ollama_chat),
    "gemini.jsonl": as_records(lambda q, r: {"key": q, "response": gemini(r)}),
    "vertex.jsonl": as_records(
        lambda q, r: {"status": "", "request": {"labels": {"question_id": q}}, "response": gemini(r)}
    ),
    "bedrock.jsonl.out": as_records(lambda q, r: {"recordId": q, "modelInput": {}, "modelOutput": bedrock(r)}),
    "lmms.jsonl": as_records(lambda q, r: {"doc_id": 0, "filtered_resps": r, "accuracy": {"question_id": q}}),
}


@pytest.mark.parametrize("name", SAVERS)
def test_every_format_gives_the_same_score(demo, rows, tmp_path, name):
    replies = {
        row["question_id"]: f'I see "one", then; two.\n{row["answer"]}' if place % 3 else "No idea."
        for place, row in enumerate(rows)
    }
    SAVERS[name](tmp_path / name, list(replies.items()))
    clean = score(write_replies(tmp_path / "clean.jsonl", replies), demo).summary
    assert score(tmp_path / name, demo).summary == clean | {"replies": name}


def test_grade_takes_a_message_and_a_models_own_json():
    facts = [{"name": "answer", "type": "integer", "value": 7}]
    assert {grade(reply, facts).verdict for reply in (blocks("7"), completion("7"), {"answer": 7}, 7)} == {"correct"}


def test_failed_requests_are_not_asked_and_a_retry_takes_their_place(demo, rows, tmp_path, grip):
    ids = [row["question_id"] for row in rows]
    lines = [
        {"id": "b", "custom_id": ids[0], "response": None, "error": {"code": "batch_expired", "message": "late"}},
        openai_line(ids[1], {"error": {"message": "Answer: 3"}}, status=400),
        {"custom_id": ids[2], "result": {"type": "errored", "error": {"type": "error", "error": {"message": "x"}}}},
        {"custom_id": ids[3], "result": {"type": "expired"}},
        {"custom_id": ids[4], "result": {"type": "canceled"}},
        anthropic_line(ids[4], rows[4]["answer"]),
        anthropic_line(ids[5], "", reason="max_tokens"),
        openai_line(ids[6], completion(None, reason="length")),
    ]
    path = save_lines(tmp_path / "batch.jsonl", lines)
    summary = score(path, demo).summary
    assert [summary[name] for name in ("questions", "not_asked", "failed_requests", "empty", "truncated")] == [
        3,
        4,
        4,
        2,
        2,
    ]
    assert summary["overall"]["accuracy"] == pytest.approx(1 / 3)
    assert "4 of them failed requests" in grip("score", path, "--keys", demo).out


@pytest.mark.parametrize(("name", "save"), [("part.csv", save_table), ("part.xlsx", save_workbook)])
def test_blank_cells_are_not_asked(demo, rows, tmp_path, grip, name, save):
    cells = [(row["question_id"], row["answer"] if place < 30 else "") for place, row in enumerate(rows)]
    path = save(tmp_path / name, [("question_id", "reply"), *cells])
    summary = score(path, demo).summary
    assert (summary["overall"]["accuracy"], summary["not_asked"], summary["empty"], summary["partial"]) == (
        1,
        114,
        0,
        True,
    )
    assert "Not asked, and left out: 114" in grip("score", path, "--keys", demo).out


def test_samples_are_averaged_per_question_and_do_not_narrow_the_interval(demo, rows, tmp_path, grip):
    once = [{"question_id": row["question_id"], "reply": row["answer"] * (place % 2)} for place, row in enumerate(rows)]
    single, repeated = (score(save_lines(tmp_path / "r.jsonl", once * n), demo).summary for n in (1, 5))
    assert (repeated["overall"], repeated["score_interval"]) == (single["overall"], single["score_interval"])
    assert repeated["samples"] == {"replies": 720, "least": 5, "most": 5}
    first, second = rows[:2]
    uneven = [openai_line(first["question_id"], completion(first["answer"], "", "", "")), once[1]]
    path = save_lines(tmp_path / "r.jsonl", uneven)
    assert second["answer"] == once[1]["reply"] and score(path, demo).summary["overall"]["accuracy"] == (0.25 + 1) / 2
    assert "1 to 4 samples a question" in grip("score", path, "--keys", demo).out


FAILURES = [
    {"reply": "[LMMS_EVAL_REQUEST_FAILED after 5 retries] Error code: 400"},
    {"reply": "[LMMS_EVAL_BUDGET_EXCEEDED]"},
    {"prediction": "Failed to obtain answer via API. Timed out after 3 tries"},
    {"status": "Bad Request: 3", "request": {}, "response": {}},
    {"error": {"code": 3}},
    {"modelInput": {}, "error": {"errorCode": 400}},
    {"reply": completion("upstream said 3", reason="error")},
    {"reply": "upstream said 3", "finish_reason": "error"},
    {"reply": None, "error": "timed out"},
    {"reply": responses_body("3") | {"status": "failed"}},
]


def test_each_sign_of_failure_leaves_its_question_out(demo, rows, tmp_path):
    lines = [*FAILURES, {"reply": rows[len(FAILURES)]["answer"]}]
    path = save_lines(
        tmp_path / "r.jsonl",
        ({"question_id": row["question_id"]} | line for row, line in zip(rows, lines, strict=False)),
    )
    summary = score(path, demo).summary
    assert (summary["failed_requests"], summary["questions"], summary["overall"]["accuracy"]) == (len(FAILURES), 1, 1)


@pytest.mark.parametrize(
    ("response", "cut_off"),
    [
        (ollama("", "length"), True),
        (ollama_chat("", "length"), True),
        (bedrock("", "max_tokens"), True),
        (gemini("", "MAX_TOKENS"), True),
        ({"candidates": [{"finishReason": "SAFETY", "index": 0}]}, False),
        ({"promptFeedback": {"blockReason": "OTHER"}, "usageMetadata": {}}, False),
        (anthropic_line("", "", "model_context_window_exceeded")["result"]["message"], True),
        (responses_body("") | {"status": "incomplete", "incomplete_details": {"reason": "max_output_tokens"}}, True),
        (responses_body("") | {"status": "incomplete", "incomplete_details": {"reason": "content_filter"}}, False),
        (responses_body("") | {"output": responses_body("")["output"][:2]}, False),
    ],
)
def test_a_draft_is_not_what_the_model_said(response, cut_off):
    assert read_response(response) == [Said("", failed=False, cut_off=cut_off)]


def test_an_object_of_facts_is_read_by_their_names():
    facts = [{"name": name, "type": "integer", "value": 7} for name in ("tops", "cubes")]
    assert grade({"tops": 7, "Cubes": 7}, facts).score == 1
    assert grade({"tops": 7, "thinking": "cubes: 7"}, facts).score == 0.5


def test_a_blank_among_samples_is_silence_in_every_format(demo, rows, tmp_path):
    pairs = [(row["question_id"], row["answer"] * (n < at % 4)) for at, row in enumerate(rows) for n in range(4)]
    (tmp_path / "seeds").mkdir()
    for n in range(4):
        SAVERS["plain.csv"](tmp_path / "seeds" / f"{n}.csv", pairs[n::4])
    for name in ("plain.csv", "book.xlsx", "lines.json"):
        SAVERS[name](tmp_path / name, pairs)
    SAVERS["list.json"](tmp_path / "list.json", [(q, r or None) for q, r in pairs])
    for path in tmp_path.iterdir():
        summary = score(path, demo).summary
        assert (summary["overall"]["accuracy"], summary["not_asked"], summary["empty"]) == (0.375, 0, 360), path


def test_sheets_that_share_out_the_questions_are_one_sample(demo, rows, tmp_path):
    for n in range(2):
        pairs = [(row["question_id"], row["answer"] * (at % 2 == n)) for at, row in enumerate(rows)]
        SAVERS["plain.csv"](tmp_path / f"{n}.csv", pairs)
    assert score(tmp_path, demo).summary["overall"]["accuracy"] == 1


def test_the_logs_of_one_lmms_eval_run_are_one_model(demo, rows, tmp_path):
    logs = [tmp_path / f"20260101_120000_samples_grip_{n}.jsonl" for n in range(2)]
    for n, log in enumerate(logs):
        SAVERS["lmms.jsonl"](log, [(row["question_id"], row["answer"]) for row in rows[n::2]])
    (tmp_path / "20260101_120000_results.json").write_text('{"results": {}}')
    for given in (logs, tmp_path):
        result = score(given, demo)
        assert ([model.name for model in result.models], result.summary["questions"]) == ([tmp_path.name], len(rows))


def test_a_folder_pools_its_files(demo, rows, tmp_path):
    for name, reply in (("a.jsonl", rows[0]["answer"]), ("b.jsonl", "")):
        write_replies(tmp_path / name, {rows[0]["question_id"]: reply})
    assert score(tmp_path, demo).summary["overall"]["accuracy"] == 0.5


def test_what_excel_makes_of_typed_answers(demo, rows, tmp_path, refused):
    row = next(row for row in rows if row["question_type"] == "time")
    hour, minute = map(int, json.loads(row["facts"])[0]["value"].split(":"))

    def book(cell, sheets=1):
        return save_workbook(tmp_path / "r.xlsx", *[[("question_id", "reply"), (row["question_id"], cell)]] * sheets)

    assert score(book(datetime.time(hour, minute)), demo).summary["overall"]["accuracy"] == 1
    assert "into a date" in refused("score", book(datetime.date(2026, 3, 4)), "--keys", demo)
    assert "cut off" in refused("score", book("x" * 32767), "--keys", demo)
    assert "all hold replies" in refused("score", book("3", sheets=2), "--keys", demo)


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("r.csv", "question_id,reply\n{id}0,1", "another build"),
        ("r.csv", "question_id,reply\n17,1", "not an id of any domain"),
        (
            "r.csv",
            "question_id,text\n{id},1",
            "no column reply or response or prediction or output (it has: question_id, text)",
        ),
        ("r.csv", "question_id,response,prediction\n{id},1,2", "more than one column response or prediction"),
        ("r.csv", "question_id,reply\n{id},teal, blue", "needs quotes"),
        ("r.csv", 'question_id,reply\n{id},"open', "not valid CSV"),
        ("r.csv", "question_id,reply\n,3", "no question_id"),
        ("r.jsonl", '{"question_id": "{id}", "reply": "\xe9"}', "not UTF-8"),
        ("r.csv", "question_id,reply\n{id}," + "x" * 16_000_001, "line 2 has a cell of over 16,000,000"),
        ("r.jsonl", '{"question_id": "{id}", "reply": {"said": "3", "draft": "4"}}', "with the keys said, draft"),
        ("r.jsonl", '{"question_id": "{id}", "reply": {"output": {"said": "3"}}}', "line 1: the reply is an object"),
        ("r.jsonl", '{"question_id": "{id}", "reply": {"said": "3", "done_reason": "stop"}}', "unknown shape"),
        ("r.jsonl", '{"question_id": "{id}", "reply": [{"type": "plan", "text": "3"}]}', "the type 'plan'"),
        ("r.jsonl", '{"question_id": "{id}", "reply": {"role": "bot", "content": "3"}}', "unknown role 'bot'"),
        ("r.jsonl", '{"key": "{id}", "request": {}}', "score the batch's output file"),
        ("r.jsonl", '{"recordId": "{id}", "modelInput": {}}', "score the batch's output file"),
        ("r.jsonl", '{"doc_id": 0, "filtered_resps": "3"}', "export the tasks again"),
        ("r.csv", "question_id,reply\n{id},", "holds no replies"),
        ("r.csv", "", "holds no replies"),
        ("r.jsonl", '{"id": "{id}", "reply": ""}', "line 1 has no column question_id"),
        ("r.jsonl", '{"question_id": "{id}", "reply": ["3", "4"]}', "give each sample a row"),
        ("r.jsonl", '{"custom_id": "{id}", "method": "POST", "body": {}}', "score the batch's output file"),
        ("r.jsonl", '{"custom_id": "{id}", "result": {"type": "Succeeded"}}', "unknown type 'Succeeded'"),
        ("r.jsonl", '\n{"question_id"', "line 2 is not valid JSON"),
        ("r.jsonl", "[" * 100_000, "nested too deeply"),
        ("r.parquet", "text", "not a whole parquet"),
        ("r.eval", "text", "not a whole Inspect log"),
        ("r.xlsx", "text", "not a whole .xlsx workbook"),
        ("r.xls", "text", "one of these kinds of file"),
    ],
    ids=range(29),
)
def test_a_bad_file_names_its_fault(demo, rows, tmp_path, refused, name, content, cause):
    (tmp_path / name).write_text(content.replace("{id}", rows[0]["question_id"]), "latin-1")
    assert cause in refused("score", tmp_path / name, "--keys", demo)
