"""Redraws the manual's pictures, of all domains and of one ladder: python docs/make_picture.py"""

from pathlib import Path

from PIL import Image

from grip_datasets.documents.illustrations import EXAMPLE_SEED, ladder_strip
from grip_datasets.documents.sheets import contact_sheet
from grip_datasets.generation.items import Recipe, make_item
from grip_datasets.generation.registry import builder, domains

names = [name for name in domains() if builder(name).photos != "required"]
names.sort(key=lambda name: builder(name).family, reverse=True)
pictures = [make_item(Recipe(name, EXAMPLE_SEED, purpose="example"), 1).picture for name in names]
sheet = contact_sheet(pictures, columns=8, cell=210, captions=names)
for name, picture in (("domains", sheet), ("ladder", ladder_strip("route", (2, 4, 6, 8, 10), cell=320))):
    picture.quantize(256, Image.Quantize.FASTOCTREE).save(Path(__file__).with_name(f"{name}.png"), optimize=True)
