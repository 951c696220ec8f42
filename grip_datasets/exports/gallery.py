"""`grip gallery`: a static site of a build's pictures and questions. It needs no server and no script."""

from collections.abc import Iterable
from pathlib import Path

from ..documents.web_pages import render_page
from ..generation.registry import card_text
from ..records.arguments import check_images
from ..storage.destination import replacing
from ..storage.sources import open_source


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
    names, listed = source.select(domains), []
    with replacing(Path(dest), answers=answers) as site:
        (site / "images").mkdir()
        for name in names:
            items = []
            for item in source.items(name, images):
                path = f"images/{item.file_name}"
                (site / path).write_bytes(item.picture)
                items.append((path, item.rows))
            domain = {"name": name, "entry": source.keys.manifest.domains[name], "text": card_text(name)}
            levels = dict.fromkeys(row["level"] or "open" for _, rows in items for row in rows)
            page = render_page("gallery_domain.html.j2", items=items, levels=levels, answers=answers, **domain)
            (site / f"{name}.html").write_bytes(page)
            listed.append(domain | {"cover": items[0][0]})
        index = render_page("gallery_index.html.j2", domains=listed, release=source.keys.manifest.release)
        (site / "index.html").write_bytes(index)
