"""Dataset cards. Every figure on them comes from a manifest, and every example from a public seed."""

import hashlib
import json
import re
from collections.abc import Iterable, Mapping, Sequence
from functools import cache, partial
from pathlib import Path
from typing import Any

import jinja2
import yaml

from ..executors import IN_PROCESS, Executor
from ..generation import registry
from ..generation.items import make_item
from ..generation.registry import builder, card_text
from ..records.questions import LEVEL_NAMES
from ..records.rows import SCENE_COLUMNS, SPLITS
from ..storage.folder import Folder
from ..storage.layout import KEYS, LICENCE, MANIFEST, MINI, PUBLIC, README, card_path, shard_prefix, subset_prefix
from ..storage.manifest import FORMAT_VERSION, Entry, Manifest, Manifests, Subset
from ..storage.shards import card_features
from .illustrations import recipe_like
from .tables import markdown_text

_PHOTO_LICENCE = {"license": "other", "license_name": "mit-and-fsc-147", "license_link": LICENCE}


def stage_documents(folder: Folder, manifests: Manifests, domains: Iterable[str], pool: Executor = IN_PROCESS) -> None:
    """Stage the manifests, the main cards, and the cards of these domains, whose examples the pool draws."""
    names = [name for name in domains if is_current(name, manifests.public.domains[name])]
    cards = pool.run(partial(domain_card, name, manifests.public) for name in names)
    for name, card in zip(names, cards, strict=True):
        folder.stage(PUBLIC, card_path(name), card)
    for half, manifest in manifests.by_half().items():
        folder.stage(half, README, main_card(manifest))
        folder.stage(half, MANIFEST, manifest.to_bytes())
        if manifest.uses_photos and not (folder.out / half / LICENCE).exists():
            folder.stage(half, LICENCE, photo_licence())


def photo_licence() -> bytes:
    return _render("licence.md.j2").encode()


def is_current(name: str, entry: Entry) -> bool:
    """Whether the installed generator is the one that made these rows, and so can describe them."""
    made_by = entry.generator_version, entry.format_version
    return name in registry.domains() and (builder(name).version, FORMAT_VERSION) == made_by


def released_card(name: str, manifest: Manifest, stored: Path) -> bytes:
    """A domain's card for the Hub. Rows of another generator keep the card that was built with them."""
    entry = manifest.domains[name]
    if is_current(name, entry):
        return domain_card(name, manifest)
    text = stored.read_text("utf-8").replace('"OUT/public"', f'"{manifest.repo}"')
    text = re.sub(r"with [\d,]+ pictures\.", f"with {entry.images:,} pictures.", text, count=1)
    return re.sub(r"is version \d+ of", f"is version {entry.dataset_version} of", text, count=1).encode()


def main_card(manifest: Manifest) -> bytes:
    entries = dict(sorted(manifest.domains.items()))
    questions = sum(sum(entry.rows.values()) for entry in entries.values())
    header = {
        "pretty_name": "GRIP" if manifest.half == PUBLIC else "GRIP answer keys",
        **(_PHOTO_LICENCE if manifest.uses_photos else {"license": "mit"}),
        "language": ["en"],
        "task_categories": ["visual-question-answering"],
        "tags": ["benchmark", "synthetic", "visual-reasoning"],
        "size_categories": [_size_category(questions)],
        "configs": _configs(manifest, entries),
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
        cover=next((name for name in ("laser_mirror", *entries) if name in entries and entries[name].load_unit), None),
        has_all=any(not entry.uses_photos for entry in entries.values()),
    )
    return f"---\n{yaml.safe_dump(header, sort_keys=False)}---\n\n{body}".encode()


def domain_card(name: str, manifest: Manifest) -> bytes:
    entry, domain = manifest.domains[name], builder(name)
    # Every photo's answer may be held out, so a domain made from photos alone has no example.
    example = None if domain.photos == "required" else make_item(recipe_like(name, entry), 0)
    templates = sorted(domain.templates, key=lambda template: template.level or 6)
    return _render(
        "domain.md.j2",
        name=name,
        manifest=manifest,
        entry=entry,
        text=card_text(name),
        templates=[template for template in templates if template.name in entry.question_types],
        example=example,
        unit=domain.unit,
        rungs=list(domain.rungs),
        plugin=registry.plugin_of(name),
        source=manifest.repo or "OUT/public",
    ).encode()


def card_config(name: str, members: Mapping[str, Entry | Subset], paths: Mapping[str, Any]) -> dict[str, Any]:
    """One entry of a card's `configs`. `paths` gives the file patterns of each split."""
    # `datasets` keys its cache on this text, so a digest in it keeps a rebuilt folder from being served stale.
    digest = hashlib.sha256("".join(entry.digest for entry in members.values()).encode()).hexdigest()[:20]
    data_files = [{"split": split, "path": path} for split, path in paths.items() if path]
    return {"config_name": name, "description": f"content digest {digest}", "data_files": data_files}


def _configs(manifest: Manifest, entries: Mapping[str, Entry]) -> list[dict[str, Any]]:
    def patterns(members: Mapping[str, Entry], split: str) -> list[str]:
        return [f"{shard_prefix(name, split)}*.parquet" for name, entry in members.items() if split in entry.rows]

    def spanning(name: str, members: Mapping[str, Entry], paths: Mapping[str, Any], columns: Sequence[str]) -> Any:
        # Shards of two formats load together only under a declared schema, which gives None for what one lacks.
        mixed = len({entry.format_version for entry in members.values()}) > 1
        return card_config(name, members, paths) | ({"features": card_features(columns)} if mixed else {})

    configs = [
        card_config(name, {name: entry}, {split: f"{shard_prefix(name, split)}*.parquet" for split in entry.rows})
        for name, entry in entries.items()
    ]
    if drawn := {name: entry for name, entry in entries.items() if not entry.uses_photos}:
        paths: dict[str, Any] = {split: patterns(drawn, split) for split in SPLITS}
        if len(drawn) == len(entries):
            paths = {split: found and f"{shard_prefix('*', split)}*.parquet" for split, found in paths.items()}
        configs.append(spanning("all", drawn, paths, manifest.columns))
    if manifest.half == KEYS:
        configs.append(spanning("scenes", entries, {"train": "scenes/*.parquet"}, SCENE_COLUMNS))
    for name, subset in manifest.subsets.items():
        paths = {split: subset.shards(name, split) and f"{subset_prefix(name, split)}*.parquet" for split in SPLITS}
        configs.append(card_config(name, {name: subset}, paths) | ({"default": True} if name == MINI else {}))
    return configs


def _size_category(rows: int) -> str:
    names = {10**3: "n<1K", 10**4: "1K<n<10K", 10**5: "10K<n<100K", 10**6: "100K<n<1M", 10**7: "1M<n<10M"}
    return next((name for limit, name in names.items() if rows < limit), "10M<n<100M")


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
    environment.filters |= {
        "text": markdown_text,
        "json": json.dumps,
        "total": lambda counts: sum(counts.values()),
        "count": "{:,}".format,
        "percent": "{:.0%}".format,
    }
    return environment
