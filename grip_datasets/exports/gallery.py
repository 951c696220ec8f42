"""`grip gallery`: a static site of a build's pictures and questions. It needs no server."""

from collections.abc import Collection, Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from ..audit.baselines import build_baselines
from ..documents.illustrations import example_recipe
from ..documents.web_pages import render_page
from ..drawing.png import picture_format, picture_size
from ..generation import registry
from ..generation.items import Item, make_item
from ..records.arguments import check_images
from ..records.rows import Row
from ..records.rungs import LADDER, NAMED_RUNGS
from ..storage.destination import replacing
from ..storage.manifest import Entry
from ..storage.sources import open_source
from ..storage.stored import StoredItem


class _Picture(NamedTuple):
    image_id: str
    path: str
    size: tuple[int, int]
    rung: int | None  # None off the ladder
    rows: list[Row]


def write_gallery(
    out: str | Path,
    dest: str | Path,
    *,
    domains: Iterable[str] | None = None,
    images: int = 24,
    answers: bool = False,
    revision: str | None = None,
) -> None:
    check_images(images)
    source = open_source(out, revision)
    if answers:
        source.require_keys()
    entries = source.keys.manifest.domains
    names = sorted(source.select(domains), key=lambda name: entries[name].family)
    listed = [{"name": name, "entry": entries[name], "text": registry.card_text(name)} for name in names]
    shared = {"release": source.release or "unreleased", "answers": answers}
    with replacing(Path(dest), answers=answers) as site:
        (site / "images").mkdir()
        covers = {}
        for place, name in enumerate(names):
            pictures = [_save(site, item) for item in source.items(name, images)]
            examples = list(_ladder_examples(name, entries[name], {picture.rung for picture in pictures}))
            page = render_page(
                "gallery_domain.html.j2",
                pictures=pictures,
                baselines={rung: rates for rung, rates in build_baselines(name, entries[name]).items() if rates},
                examples=[_save(site, item) for item in examples],
                unit=entries[name].load_unit or (_ladder_unit(name) if examples else ""),
                previous=listed[place - 1] if place else None,
                following=listed[place + 1] if place + 1 < len(names) else None,
                **listed[place],
                **shared,
            )
            (site / f"{name}.html").write_bytes(page)
            covers[name] = min(pictures, key=lambda picture: abs((picture.rung or 0) - NAMED_RUNGS["standard"])).path
        (site / "index.html").write_bytes(render_page("gallery_index.html.j2", domains=listed, covers=covers, **shared))


def _save(site: Path, item: StoredItem | Item) -> _Picture:
    path, rows = f"images/{Path(item.image_id).name}.{picture_format(item.picture)}", item.rows
    (site / path).write_bytes(item.picture)
    return _Picture(item.image_id, path, picture_size(item.picture), rows[0]["rung"], rows)


def _ladder_examples(name: str, entry: Entry, shown: Collection[int | None]) -> Iterator[Item]:
    """One item from the public seed for each rung that is not shown, if the generator here is the build's."""
    if name not in registry.domains() or entry.uses_photos or entry.overrides or not _ladder_unit(name):
        return
    if registry.builder(name).version == entry.generator_version:
        recipe = example_recipe(name, LADDER, entry.wording)
        yield from (make_item(recipe, index) for index, rung in enumerate(recipe.rungs) if rung not in shown)


def _ladder_unit(name: str) -> str:
    return registry.builder(name).unit or ""
