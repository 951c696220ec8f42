"""Dataset cards. Every figure on them comes from a manifest, and every example from a public seed."""

import hashlib
import io
import json
import re
from collections.abc import Iterable, Mapping
from functools import cache
from typing import Any

import jinja2
import yaml
from PIL import Image

from ..generation.items import Recipe, make_item
from ..generation.registry import builder, card_text
from ..records.questions import LEVEL_NAMES
from ..records.rows import SPLITS
from ..storage.folder import Folder
from ..storage.layout import KEYS, MANIFEST, PUBLIC, README, card_path, shard_prefix, sheet_path
from ..storage.manifest import Entry, Manifest, Manifests
from .sheets import contact_sheet

EXAMPLE_SEED = 0
_SHEET_PICTURES = 8


def stage_documents(folder: Folder, manifests: Manifests, domains: Iterable[str]) -> None:
    """Stage the manifests, the main cards, and the cards of these domains."""
    for domain in domains:
        folder.stage(PUBLIC, card_path(domain), domain_card(domain, manifests.public))
    for half, manifest in manifests.by_half().items():
        folder.stage(half, README, main_card(manifest))
        folder.stage(half, MANIFEST, manifest.to_bytes())


def stage_sheet(folder: Folder, recipe: Recipe, images: int) -> None:
    example = _example_recipe(recipe.domain, recipe.difficulty, photos=recipe.photos)
    count = min(_SHEET_PICTURES, images) if recipe.photos else _SHEET_PICTURES
    sheet = contact_sheet([make_item(example, index).picture for index in range(count)])
    file = io.BytesIO()
    sheet.quantize(256, Image.Quantize.FASTOCTREE).save(file, "PNG")
    folder.stage(PUBLIC, sheet_path(recipe.domain), file.getvalue())


def main_card(manifest: Manifest) -> bytes:
    entries = dict(sorted(manifest.domains.items()))
    questions = sum(sum(entry.rows.values()) for entry in entries.values())
    header = {
        "pretty_name": "GRIP" if manifest.half == PUBLIC else "GRIP answer keys",
        "license": "other" if any(entry.uses_photos for entry in entries.values()) else "mit",
        "language": ["en"],
        "task_categories": ["visual-question-answering"],
        "tags": ["benchmark", "synthetic", "visual-reasoning"],
        "size_categories": [_size_category(questions)],
        "configs": _configs(manifest.half, entries),
    }
    local = f"OUT/{manifest.half}"
    body = _render(
        f"{manifest.half}.md.j2",
        manifest=manifest,
        entries=entries,
        texts={name: card_text(name) for name in entries},
        images=sum(entry.images for entry in entries.values()),
        questions=questions,
        source=manifest.repo or local,
        keys_source=(manifest.repo if manifest.half == KEYS else manifest.other_repo) or "OUT",
        example="depth_height" if "depth_height" in entries else next(iter(entries)),
        has_all=any(not entry.uses_photos for entry in entries.values()),
    )
    return f"---\n{yaml.safe_dump(header, sort_keys=False)}---\n\n{body}".encode()


def domain_card(name: str, manifest: Manifest) -> bytes:
    entry, domain = manifest.domains[name], builder(name)
    # Every photo's answer may be held out, so a domain made from photos alone has no example.
    example = (
        None if domain.photos == "required" else make_item(_example_recipe(name, entry.difficulty, entry.wording), 0)
    )
    templates = sorted(domain.templates, key=lambda template: template.level or 6)
    return _render(
        "domain.md.j2",
        name=name,
        manifest=manifest,
        entry=entry,
        text=card_text(name),
        templates=[template for template in templates if template.name in entry.question_types],
        example=example,
        source=manifest.repo or "OUT/public",
    ).encode()


def _example_recipe(
    domain: str, difficulty: str, wording: Mapping[str, list[str]] | None = None, photos: str | None = None
) -> Recipe:
    return Recipe(domain, EXAMPLE_SEED, difficulty, "example", wording or {}, photos)


def card_config(name: str, members: Mapping[str, Entry], paths: Mapping[str, Any]) -> dict[str, Any]:
    """One entry of a card's `configs`. `paths` gives the file patterns of each split."""
    # `datasets` keys its cache on this text, so a digest in it keeps a rebuilt folder from being served stale.
    digest = hashlib.sha256("".join(entry.digest for entry in members.values()).encode()).hexdigest()[:20]
    data_files = [{"split": split, "path": path} for split, path in paths.items() if path]
    return {"config_name": name, "description": f"content digest {digest}", "data_files": data_files}


def _configs(half: str, entries: Mapping[str, Entry]) -> list[dict[str, Any]]:
    def patterns(members: Mapping[str, Entry], split: str) -> list[str]:
        return [f"{shard_prefix(name, split)}*.parquet" for name, entry in members.items() if split in entry.rows]

    configs = [
        card_config(name, {name: entry}, {split: f"{shard_prefix(name, split)}*.parquet" for split in entry.rows})
        for name, entry in entries.items()
    ]
    if drawn := {name: entry for name, entry in entries.items() if not entry.uses_photos}:
        paths: dict[str, Any] = {split: patterns(drawn, split) for split in SPLITS}
        if len(drawn) == len(entries):
            paths = {split: found and f"{shard_prefix('*', split)}*.parquet" for split, found in paths.items()}
        configs.append(card_config("all", drawn, paths))
    if half == KEYS:
        configs.append(card_config("scenes", entries, {"train": "scenes/*.parquet"}))
    return configs


def _size_category(rows: int) -> str:
    names = {10**3: "n<1K", 10**4: "1K<n<10K", 10**5: "10K<n<100K", 10**6: "100K<n<1M", 10**7: "1M<n<10M"}
    return next((name for limit, name in names.items() if rows < limit), "10M<n<100M")


def _as_text(value: object) -> str:
    """Escape a value so that Markdown shows it as it is, on one line."""
    return re.sub(r"[\\`*_\[\]<>|&$~#!]", r"\\\g<0>", " ".join(str(value).split()))


def _render(template: str, **values: Any) -> str:
    return _environment().get_template(template).render(level_names=LEVEL_NAMES, **values)


@cache
def _environment() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("grip_dataset_cards"),
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters |= {"text": _as_text, "json": json.dumps, "count": "{:,}".format, "percent": "{:.0%}".format}
    return environment
