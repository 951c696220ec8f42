import io
import json
import shutil

import pytest
from datasets import get_dataset_config_names, load_dataset
from PIL import Image

from grip_builders.ans_photo_naming.object_names import other_names
from grip_datasets import InputError, build, domains, grade, solve
from grip_datasets.audit.validate import validate
from grip_datasets.building.plan import Request, plan_jobs
from grip_datasets.generation.photos import load_photos
from grip_datasets.records import facts
from support import SECRET, rows_of, snapshot

PHOTO_DOMAINS = ["ans_counting", "ans_matched", "ans_photo_discrimination", "ans_photo_naming"]


@pytest.fixture(scope="module")
def built(photos, tmp_path_factory):
    return build(
        tmp_path_factory.mktemp("out"), [*PHOTO_DOMAINS, "depth_height"], 20, SECRET, photos=photos, workers=1
    ).out


@pytest.fixture
def copy(photos, tmp_path):
    return shutil.copytree(photos, tmp_path / "photos")


def scenes_of(out, domain):
    rows = load_dataset(str(out / "keys"), "scenes", split="train", streaming=True)
    return [json.loads(row["scene"]) for row in rows if row["domain"] == domain]


def test_keys_follow_the_annotations_and_photos_keep_their_shape(built, photos):
    annotations = json.loads((photos / "annotation_FSC147_384.json").read_text())
    categories = dict(line.split("\t") for line in (photos / "ImageClasses_FSC147.txt").read_text().splitlines())
    rows = {name: [row for row in rows_of(built) if row["domain"] == name] for name in PHOTO_DOMAINS}
    for row, scene in zip(rows["ans_photo_naming"], scenes_of(built, "ans_photo_naming"), strict=True):
        image = Image.open(io.BytesIO(row["image"]["bytes"]))
        assert (image.format, image.size) == ("JPEG", (annotations[scene["photo"]]["W"] // 2, 384))
        assert not any(name in row["prompt"] for name in categories.values())
        assert row["answer"] == f"Answer: {categories[scene['photo']]}" and "comment" not in image.info
    pairs = [scene["pair"]["names"] for scene in scenes_of(built, "ans_photo_discrimination")]
    for row, names in zip(rows["ans_photo_discrimination"], pairs, strict=True):
        left, right = (len(annotations[name]["points"]) for name in names)
        assert row["answer"] == f"Answer: {'left' if left > right else 'right'}"
    assert [scene["pair"]["names"] for scene in scenes_of(built, "ans_matched")] == [
        pair for pair in pairs[:10] for _ in "ab"
    ]
    assert [row["question_type"] for row in rows["ans_counting"]].count("photo_count") == 5
    with pytest.raises(InputError, match="no reader"):
        solve(rows["ans_photo_naming"][0])


def test_cards_credit_the_photos_and_all_leaves_them_out(built, photos):
    assert "FSC-147" in (built / "public/cards/ans_matched.md").read_text()
    assert "ans_photo_naming" in get_dataset_config_names(str(built / "public"))
    assert set(load_dataset(str(built / "public"), "all", split="closed", streaming=True)["domain"]) == {"depth_height"}
    assert str(photos) not in json.dumps(scenes_of(built, "ans_photo_naming") + scenes_of(built, "ans_counting"))


def test_validation_notices_keys_that_the_annotations_do_not_support(built, copy, tmp_path):
    out = shutil.copytree(built, tmp_path / "out")
    assert validate(out, workers=1).passed
    classes = copy / "ImageClasses_FSC147.txt"
    classes.write_text(classes.read_text().replace("apples", "pears"))
    for photo in copy.glob("images_384_VarV2/1?.jpg"):
        Image.open(photo).transpose(Image.Transpose.ROTATE_180).save(photo)
    failures = " ".join(validate(out, workers=1, photos=copy).failures())
    assert "pears" in failures and "does not show" in failures


def test_a_public_push_needs_an_explicit_flag(hub, built, grip, refused):
    assert "--allow-photos" in refused("push", built, "--repo", "org/grip")
    assert hub.repos == {}
    assert grip("push", built, "--repo", "org/grip", "--allow-photos").status == 0
    assert grip("push", built, "--repo", "org/private", "--private").status == 0


def test_without_photos_the_configs_are_skipped_or_refused(tmp_path, refused, caplog):
    jobs = plan_jobs(Request(domains(), False, 1, None, None, None), 1, "private", None)
    assert set(domains()) - {job.recipe.domain for job in jobs} == set(PHOTO_DOMAINS[1:])
    assert len(caplog.messages) == 1 and "--photos DIR" in caplog.messages[0]
    assert "add --photos DIR" in refused("build", tmp_path, "--domain", "ans_matched", "--workers", 1)


def test_a_category_file_as_a_spreadsheet_saves_it(copy, photos, tmp_path):
    classes = copy / "ImageClasses_FSC147.txt"
    classes.write_text("Image;Class\r\n\r\n" + classes.read_text().title().replace("\t", "; "), "utf-8-sig")
    a, b = (
        build(tmp_path / name, "ans_photo_naming", 4, 1, photos=f, workers=1).out
        for name, f in (("a", copy), ("b", photos))
    )
    assert snapshot(a) == snapshot(b)


def move_a_point_outside(root):
    path = root / "annotation_FSC147_384.json"
    annotations = json.loads(path.read_text())
    annotations["5.jpg"]["points"][0] = [10, 400]
    path.write_text(json.dumps(annotations))


def test_stray_points_and_repeated_photos_are_mended_and_counted(copy, tmp_path, grip):
    move_a_point_outside(copy)
    folder = copy / "images_384_VarV2"
    original = Image.open(folder / "2.jpg")
    original.resize((original.width * 3 // 4, 288)).resize(Image.open(folder / "8.jpg").size).save(
        folder / "8.jpg", quality=40
    )
    shutil.copy(folder / "2.jpg", folder / "9.jpg")
    result = grip("build", tmp_path / "out", "--domain", "ans_photo_naming", "--photos", copy, "--workers", 1)
    assert (
        "Points outside their photo, moved to its edge" in result.err and "repeat another, left out: 2." in result.err
    )
    photos = load_photos(str(copy))
    assert len(photos) == 34 and (photos["5.jpg"].points[0], photos["5.jpg"].stray_points) == ((10, 384), 1)


@pytest.mark.parametrize(
    ("category", "reply", "verdict"),
    [
        ("sea shells", "Answer: Seashell", "correct"),
        ("strawberries", "The photo shows a pile of ripe strawberry.", "correct"),
        ("geese", "Answer: a goose", "correct"),
        ("cotton balls", "balls", "correct"),
        ("balls", "Answer: tennis balls in a basket", "correct"),
        ("pigeons", "These are birds.", "correct"),
        ("biscuits", "The answer is **cookies**.", "correct"),
        ("boxes", "Answer: box", "correct"),
        ("bottles", "Answer: bottle caps", "wrong"),
        ("apples", "Answer: pineapples", "wrong"),
        ("candy pieces", "Answer: chess pieces", "wrong"),
        ("apples", "Answer: oranges or apples", "unparsed"),
        ("apples", "Answer: pears, oranges, apples", "unparsed"),
        ("apples", "Answer: not apples", "unparsed"),
        ("apples", "I cannot tell if they are apples", "unparsed"),
    ],
)
def test_a_free_name_is_graded_with_synonyms_and_plurals(category, reply, verdict):
    assert grade(reply, facts.dump_facts([facts.name(category, other_names(category))])).verdict == verdict


def truncate(path):
    path.write_bytes(path.read_bytes()[:3000])


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda root: (root / "images_384_VarV2/5.jpg").unlink(), "5.jpg is annotated but missing"),
        (lambda root: truncate(root / "images_384_VarV2/5.jpg"), "5.jpg is corrupt"),
        (lambda root: truncate(root / "annotation_FSC147_384.json"), "not valid JSON"),
        (lambda root: (root / "ImageClasses_FSC147.txt").write_text("2.jpg\tapples"), "no category for 10.jpg"),
        (lambda root: (root / "ImageClasses_FSC147.txt").unlink(), "one file named ImageClasses_*.txt"),
        (lambda root: shutil.rmtree(root), "no folder images_384_VarV2"),
        (lambda root: None, "600 are needed"),
    ],
)
def test_a_bad_photo_folder_names_the_file_or_the_shortfall(copy, tmp_path, refused, damage, cause):
    damage(copy)
    assert cause in refused(
        "build", tmp_path / "out", "--domain", "ans_photo_discrimination", "--photos", copy, "--workers", 1
    )
