"""Makes a small folder in FSC-147's layout. Its "photos" are discs on textured ground."""

import json
import random

from PIL import Image, ImageDraw

CATEGORIES = {"apples": "darkred", "bottle caps": "navy", "sea shells": "white"}


def make_photo_folder(root, count=36):
    (root / "images_384_VarV2").mkdir(parents=True)
    rng, annotations, lines = random.Random(5), {}, []
    for number in range(count):
        name, category, width = f"{number + 2}.jpg", list(CATEGORIES)[number % 3], rng.choice((384, 512, 680))
        image = Image.frombytes("RGB", (8, 6), rng.randbytes(144)).resize((width, 384))
        points = [[rng.uniform(0, width), rng.uniform(0, 384)] for _ in range(rng.randint(8, 40))]
        for point in points:
            ImageDraw.Draw(image).circle(point, 11, CATEGORIES[category], "black")
        image.save(root / "images_384_VarV2" / name, comment=category)
        annotations[name] = {"H": 768, "W": 2 * width, "box_examples_coordinates": [], "points": points}
        lines.append(f"{name}\t{category}\n")
    (root / "annotation_FSC147_384.json").write_text(json.dumps(annotations))
    (root / "ImageClasses_FSC147.txt").write_text("".join(lines))
    (root / "Train_Test_Val_FSC_147.json").write_text("{}")
    return root
