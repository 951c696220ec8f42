"""A curriculum: it takes rewards, and keeps each domain near the rung where the model is right half the time."""

import json
import math
import sys
import weakref
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from contextlib import ExitStack
from pathlib import Path
from statistics import NormalDist, fmean
from typing import Any, NamedTuple, Self

from ..audit.baselines import shipped_baselines
from ..errors import InputError
from ..generation.registry import builder, select_domains
from ..grading import grade
from ..scoring.belief import Belief, Pool
from ..storage.transaction import write_whole, writing_to
from .board import Board

_SPREAD = NormalDist(0, 0.8)  # of the rungs given about a domain's own
_REWARDS_PER_ESTIMATE = 4  # an estimate costs more than a row does
_FORGOTTEN = 0.01  # rewards; a rung with less behind it is dropped
_UNKNOWN_BASELINE = 0.2  # for a plug-in


class _Reward(NamedTuple):
    domain: str
    rung: int | None
    question_type: str | None
    share: float


class Curriculum:
    """Pass it to `stream(difficulty=...)`, and give it each reward through `update` or `trl_reward`.

    Every domain starts at its lowest rung. A reward counts half as much after `half_life` more in its domain.
    """

    def __init__(self, domains: Iterable[str] | str | None = None, *, half_life: float = 40) -> None:
        if not isinstance(half_life, int | float) or not 1 <= half_life < math.inf:
            raise InputError(f"half_life must be a number of rewards, 1 or more, not {half_life!r}")
        names = [name for name in select_domains(domains) if domains or builder(name).photos != "required"]
        self._half_life = half_life
        self._rungs = {name: float(min(builder(name).rungs)) for name in names}
        # By domain and rung: the rewards, their sum and the sum of their blind baselines, each less what is forgotten.
        self._tallies: dict[str, dict[int, list[float]]] = {name: {} for name in names}
        self._rewards = dict.fromkeys(names, 0)
        self._boards: list[weakref.ref[Board]] = []

    @property
    def rungs(self) -> dict[str, float]:
        """The rung about which each domain's rows now lie, for the trainer's log."""
        return dict(self._rungs)

    def update(self, row: Mapping[str, Any], reward: float) -> None:
        """`reward` is from 0 to 1. Of the row it needs `domain` and `rung`."""
        if missing := [name for name in ("domain", "rung") if name not in row]:
            raise InputError(f"the row has no {missing[0]}")
        if self._learn([_Reward(row["domain"], row["rung"], row.get("question_type"), reward)]):
            for board in self._live_boards():
                with board.locked():
                    board.post(self._rungs, board.drawn())

    def trl_reward(
        self, prompts: Any = None, completions: Sequence[Any] = (), completion_ids: Any = None, **columns: Any
    ) -> list[float]:
        """`grip_datasets.rewards.trl_reward`, which also updates the curriculum alike on every process."""
        rewards = [grade(reply, facts).score for reply, facts in zip(completions, columns["facts"], strict=True)]
        names = ("question_id", "domain", "rung", "question_type")
        own = list(zip(zip(*(columns[name] for name in names), strict=True), rewards, strict=True))
        with ExitStack() as stack:
            boards = self._live_boards()
            for board in boards:
                stack.enter_context(board.locked())
            gathered = _from_every_process((own, max((board.drawn() for board in boards), default=0)))
            by_question = defaultdict(list)  # the replies of one group say no more than one question can
            for question, reward in (pair for of_process, _ in gathered for pair in of_process):
                by_question[question].append(reward)
            self._learn([_Reward(name, rung, kind, fmean(of)) for (_, name, rung, kind), of in by_question.items()])
            for board in boards:
                board.post(self._rungs, max(drawn for _, drawn in gathered))
        for name, rung in self._rungs.items() if "log_metric" in columns else ():
            columns["log_metric"](f"rung/{name}", rung)
        return rewards

    def state_dict(self) -> dict[str, Any]:
        """Plain data, as JSON can hold it."""
        domains = {
            name: {
                "rung": self._rungs[name],
                "rewards": self._rewards[name],
                "tallies": {str(rung): list(tally) for rung, tally in tallies.items()},
            }
            for name, tallies in self._tallies.items()
        }
        return {"half_life": self._half_life, "domains": domains}

    def load_state_dict(self, state: Mapping[str, Any]) -> None:
        try:
            saved, half_life = state["domains"], float(state["half_life"])
            rungs = {name: float(of["rung"]) for name, of in saved.items()}
            rewards = {name: int(of["rewards"]) for name, of in saved.items()}
            tallies = {
                name: {int(rung): [float(a), float(b), float(c)] for rung, (a, b, c) in of["tallies"].items()}
                for name, of in saved.items()
            }
        except (KeyError, TypeError, ValueError, AttributeError) as error:
            raise InputError(f"that is not the state of a curriculum ({type(error).__name__}: {error})") from None
        if differing := sorted(rungs.keys() ^ self._rungs.keys()):
            raise InputError(f"that state is of other domains: only one of the two has {differing[0]}")
        self._half_life, self._rungs, self._rewards, self._tallies = half_life, rungs, rewards, tallies
        for board in self._live_boards():
            with board.locked():
                board.post(self._rungs, 0)

    def save(self, path: str | Path) -> None:
        with writing_to(path):
            write_whole(Path(path), json.dumps(self.state_dict(), indent=1).encode())

    @classmethod
    def load(cls, path: str | Path) -> Self:
        try:
            state = json.loads(Path(path).read_bytes())
            names = list(state["domains"])
        except (OSError, ValueError, KeyError, TypeError, RecursionError) as error:
            raise InputError(f"{path} is not a saved curriculum ({type(error).__name__}: {error})") from None
        curriculum = cls(names)
        curriculum.load_state_dict(state)
        return curriculum

    def new_board(self) -> Board:
        """For a stream that follows this curriculum."""
        board = Board(self._rungs)
        self._boards.append(weakref.ref(board))
        return board

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_boards": []}  # a copy leads no stream

    def _live_boards(self) -> list[Board]:
        return [board for ref in self._boards if (board := ref())]

    def _learn(self, rewards: Iterable[_Reward]) -> bool:
        """Whether a rung may have moved."""
        moved = False
        for domain, rung, question_type, share in rewards:
            if not 0 <= (share := _as_float(share)) <= 1:
                raise InputError(f"a reward must be a number from 0 to 1, not {share!r}")
            if domain not in self._tallies or rung is None:  # such as rows off the ladder, mixed in from elsewhere
                continue
            rung, kept = int(rung), 0.5 ** (1 / self._half_life)
            known = shipped_baselines(domain, builder(domain).version).get(rung)
            blind = (
                known["rates"].get(question_type or "", fmean(known["rates"].values())) if known else _UNKNOWN_BASELINE
            )
            tallies = {at: [kept * n for n in of] for at, of in self._tallies[domain].items() if of[0] > _FORGOTTEN}
            tallies[rung] = [a + b for a, b in zip(tallies.get(rung, [0, 0, 0]), (1, share, blind), strict=True)]
            self._tallies[domain] = dict(sorted(tallies.items()))
            self._rewards[domain] += 1
            if self._rewards[domain] % _REWARDS_PER_ESTIMATE == 0:
                self._rungs[domain], moved = self._estimate(domain), True
        return moved

    def _estimate(self, domain: str) -> float:
        """Its reach, but no more than a rung above those that were tried."""
        ladder, tallies = builder(domain).rungs, self._tallies[domain]
        belief = Belief(min(ladder), max(ladder))
        for rung, (asked, right, blind) in tallies.items():
            belief.add(rung, blind / asked, min(right, asked), asked)
        reach = Pool({domain: belief}).posterior(domain).estimate
        return round(float(max(min(ladder), min(reach, max(tallies) + 1, max(ladder)))), 2)


def rung_near(centre: float, rungs: Sequence[int], share: float) -> int:
    """`share`, spread evenly over 0 to 1, gives most rows at the centre and some below and above."""
    return min(max(round(centre + _SPREAD.inv_cdf(0.001 + 0.998 * share)), rungs[0]), rungs[-1])


def _as_float(reward: Any) -> float:
    try:
        return float(reward)
    except (TypeError, ValueError):
        raise InputError(f"a reward must be a number from 0 to 1, not {reward!r}") from None


def _from_every_process(own: Any) -> list[Any]:
    distributed = sys.modules.get("torch.distributed")  # a run on several processes has imported it
    if not (distributed and distributed.is_available() and distributed.is_initialized()):
        return [own]
    gathered: list[Any] = [None] * distributed.get_world_size()
    distributed.all_gather_object(gathered, own)
    return gathered
