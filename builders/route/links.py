"""A network as a graph: which stations its routes join, and what removing a colour cuts off."""

from collections.abc import Sequence

Link = tuple[str, tuple[str, str]]  # a route's colour and ends


def ends_alike(links: Sequence[Link], a: str, b: str) -> int:
    """How many routes would join two stations if matching colours were proof."""
    at_a, at_b = ([colour for colour, ends in links if letter in ends] for letter in (a, b))
    return sum(min(at_a.count(colour), at_b.count(colour)) for colour in set(at_a))


def _reaches(links: Sequence[Link], without: str = "") -> dict[str, int]:
    """How many other stations each one can reach."""
    groups = {end: end for _, ends in links for end in ends}
    for colour, (a, b) in links:
        if colour != without and b not in groups[a]:
            joined = groups[a] + groups[b]
            groups.update(dict.fromkeys(joined, joined))
    return {letter: len(group) - 1 for letter, group in groups.items()}


def cuts_of(links: Sequence[Link]) -> dict[tuple[str, str], int]:
    """For each station and colour whose removal cuts it off from another, the stations that it can still reach."""
    whole = _reaches(links)
    return {
        (letter, colour): left
        for colour in dict(links)
        for letter, left in _reaches(links, colour).items()
        if left < whole[letter]
    }


def ends_left(links: Sequence[Link], letter: str, removed: str) -> int:
    return sum(letter in ends and colour != removed for colour, ends in links)


def least_telling_cuts(links: Sequence[Link]) -> dict[tuple[str, str], int]:
    """For each answer, the cuts where counting the station's ends misleads most: many ends for 1, and few for more."""
    cuts = cuts_of(links)
    hint = {cut: ends_left(links, *cut) * (-1 if left == 1 else 1) for cut, left in cuts.items()}
    least = {left: min(hint[cut] for cut in cuts if cuts[cut] == left) for left in set(cuts.values())}
    return {cut: left for cut, left in cuts.items() if hint[cut] == least[left]}


def distances(pairs: Sequence[tuple[str, str]], start: str) -> dict[str, int]:
    """The fewest routes to each letter that can be reached."""
    found, queue = {start: 0}, [start]
    for here in queue:
        for there in neighbours(pairs, here):
            if there not in found:
                found[there] = found[here] + 1
                queue.append(there)
    return found


def neighbours(pairs: Sequence[tuple[str, str]], letter: str) -> list[str]:
    return [b if a == letter else a for a, b in pairs if letter in (a, b)]
