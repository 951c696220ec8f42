import pytest

from grip_datasets import build
from grip_datasets.generation.registry import builder, domains
from grip_datasets.generation.wording import read_wording
from support import DOMAINS, SECRET, rows_of


def test_the_printed_templates_read_back_as_no_change(grip, tmp_path):
    (tmp_path / "w.toml").write_text(grip("wording").out, "utf-8")
    assert not any(read_wording(tmp_path / "w.toml").values())


def test_own_wording_changes_prompts_and_nothing_else(demo, tmp_path):
    (tmp_path / "w.toml").write_text(
        '[clock_reading]\nhand_angle_later = "<b>|{{Angle}} in {minutes} min?"', "utf-8-sig"
    )
    out = build(tmp_path / "out", DOMAINS, 12, SECRET, wording=tmp_path / "w.toml", workers=1).out
    for ours, default in zip(rows_of(out), rows_of(demo), strict=True):
        changed = {name for name in ours if ours[name] != default[name]}
        assert changed == ({"prompt", "question_id"} if ours["question_type"] == "hand_angle_later" else set())
    assert r"| \<b\>\|{{Angle}} in {minutes} min? |" in (out / "public/cards/clock_reading.md").read_text()


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('[clock]\ntime = "x"', "the nearest is 'clock_reading'"),
        ('[clock_reading]\ntiem = "x"', "the nearest is 'time'"),
        ('[clock_reading]\nhand_angle_later = "Later?"', "lost the placeholder {minutes}"),
        ('[clock_reading]\nhand_angle_later = "{minutes} {minutes.real}"', "unknown placeholder {minutes.real}"),
        ('[clock_reading]\ntime = "a { b"', "unmatched brace"),
        ("[clock_reading]\ntime = 3", "must be text"),
        ("[clock_reading\n", "line 1"),
        ("", "holds no templates"),
    ],
)
def test_a_bad_wording_file_names_its_fault(refused, tmp_path, text, cause):
    (tmp_path / "w.toml").write_text(text)
    assert cause in refused("build", tmp_path / "out", "--wording", tmp_path / "w.toml")


def test_a_retired_question_gets_a_warning(tmp_path, grip):
    domain = next(name for name in domains() if builder(name).retired)
    (tmp_path / "w.toml").write_text(f'[{domain}]\n{builder(domain).retired[0]} = "Old words"')
    result = grip(
        "build", tmp_path / "out", "--domain", domain, "--images", 1, "--wording", tmp_path / "w.toml", "--workers", 1
    )
    assert result.status == 0 and "no longer asked" in result.err
