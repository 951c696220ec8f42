"""What maintainers write into a card on the Hub: kept between the markers, and reported anywhere else."""

import re

START, END = "<!-- maintainer:start -->", "<!-- maintainer:end -->"
_NOTE = re.compile(f"{START}.*?{END}", re.DOTALL)
_MOST_SHOWN = 20


def with_notes(card: bytes, theirs: bytes) -> bytes:
    """Our card with the marked text of theirs in place of its empty markers, or at its end."""
    notes, text = "\n\n".join(_NOTE.findall(theirs.decode(errors="replace"))), card.decode()
    if not notes:
        return card
    return (_NOTE.sub(lambda _: notes, text, count=1) if START in text else f"{text}\n{notes}\n").encode()


def other_edits(released: bytes, theirs: bytes) -> list[str]:
    """The lines outside the markers that were added (+) or removed (-) since the release."""
    before, after = (
        dict.fromkeys(filter(str.strip, _NOTE.sub("", card.decode(errors="replace")).splitlines()))
        for card in (released, theirs)
    )
    edits = [f"+ {line}" for line in after if line not in before] + [
        f"- {line}" for line in before if line not in after
    ]
    return edits[:_MOST_SHOWN] + [f"and {len(edits) - _MOST_SHOWN} more"] * (len(edits) > _MOST_SHOWN)
