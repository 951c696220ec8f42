"""Redraws the README's picture of all domains: python docs/make_picture.py"""

from pathlib import Path

from PIL import Image

from grip_datasets.documents.cards import EXAMPLE_SEED
from grip_datasets.documents.sheets import contact_sheet
from grip_datasets.generation.items import Recipe, make_item
from grip_datasets.generation.registry import builder, domains

names = [name for name in domains() if builder(name).photos != "required"]
names.sort(key=lambda name: builder(name).family, reverse=True)
pictures = [make_item(Recipe(name, EXAMPLE_SEED, purpose="example"), 1).picture for name in names]
sheet = contact_sheet(pictures, columns=8, cell=210, captions=names)
sheet.quantize(256, Image.Quantize.FASTOCTREE).save(Path(__file__).with_name("domains.png"), optimize=True)
