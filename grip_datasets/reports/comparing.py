"""Says which of several models is better, if the data tell."""

from ..scoring import ClimbScore, Score
from ..scoring.ranking import compare_as_ranked
from .sentences import reach_verdict, score_verdict
from .words import counted

_NO_RANKING = "These runs do not compare, so none is called better."


def verdict_of(score: Score | ClimbScore) -> str:
    """About the first two of the ranking."""
    if len(score.summary["ranking"]) < 2:
        return _NO_RANKING
    first, second = (standing["model"] for standing in score.summary["ranking"][:2])
    if isinstance(score, ClimbScore):
        gap = score.summary["ranking"][0]["against_next"]
        assert gap
        return reach_verdict(first, second, gap, gap["by_domain"])
    by_name = {model.name: model for model in score.models}
    comparison = compare_as_ranked(by_name[first], by_name[second], score.models)
    assert comparison
    shared = comparison["overall"]["questions"]
    verdict = score_verdict(first, second, comparison["overall"], comparison["by_domain"])
    is_cut = any(len(by_name[standing["model"]].closed) > shared for standing in score.summary["ranking"])
    return verdict + f" The ranking is on the {counted(shared, 'closed question')} that its models share." * is_cut
