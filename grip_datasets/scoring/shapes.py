"""The types of a summary. It is plain data, and `grip score --json` prints it as it is."""

from typing import Any, Literal, NotRequired, TypedDict

Interval = list[float]  # the ends of a 95% interval


class Accuracy(TypedDict):
    questions: int
    accuracy: float
    interval: Interval
    baseline: float | None
    unparsed: float
    answered: NotRequired[float]  # of a domain: the share of its questions


class RungResult(TypedDict):
    rung: int
    questions: int
    accuracy: float
    baseline: float
    load: float
    fitted: float


class Reach(TypedDict):
    rung: float | str  # in words where it lies off the ladder
    interval: list[float | None]  # an end that lies off the ladder is None
    load: float | None
    load_interval: list[float | None]
    unit: str
    top: int
    by_rung: list[RungResult]
    curve: list[list[float]]  # every rung, with the fitted accuracy there


class MeanReach(TypedDict):
    rung: float
    interval: Interval
    ceiling: float


class FactCredit(TypedDict):
    questions: int
    credit: float
    interval: Interval
    baseline: float | None


class CalibrationBin(TypedDict):
    replies: int
    confidence: float
    accuracy: float


class OpenQuestions(TypedDict):
    questions: int
    credit: float
    interval: Interval
    facts: dict[str, FactCredit]
    replies: int
    with_confidence: int
    brier: float | None
    calibration_error: float | None
    calibration: list[CalibrationBin]


class Weber(TypedDict):
    trials: int
    fraction: float
    interval: Interval
    at_limit: bool


class CountingError(TypedDict):
    count: int
    replies: int
    mean_error: float
    median_error: float
    mean_absolute_error: float


class NumberSense(TypedDict):
    by_condition: dict[str, dict[str, Accuracy]]
    weber: Weber | None
    counting_error: list[CountingError]


class People(TypedDict):
    count: int
    scores: list[float]  # each one's GRIP score on the questions that they answered, lowest first
    standard_deviation: float | None
    median_seconds_by_rung: dict[str, float]
    timed_answers: int
    median_shown_ms: float | None


class Coverage(TypedDict):
    questions: int
    of: int
    share: NotRequired[float]


class Samples(TypedDict):
    replies: int
    least: int
    most: int


class Tokens(TypedDict):
    replies: int
    input: int
    output: int
    truncated: int


class Usage(Tokens):
    by_rung: dict[str, Tokens]


class Difference(TypedDict):
    """The first minus the second."""

    difference: float
    interval: Interval
    told_apart: bool


class Paired(Difference):
    questions: int
    first: float
    second: float


class Comparison(TypedDict):
    """On the closed questions that both answer. In `overall` every domain counts the same, as in the GRIP score."""

    other: str
    overall: Paired
    by_domain: dict[str, Paired]


class Standing(TypedDict):
    """A model's figures: in a ranking on the questions that all its models share, and apart from it on its own."""

    model: str
    score: float | None
    score_interval: Interval | None
    score_baseline: float | None
    config: str
    questions: int
    partial: bool
    unparsed: float
    levels: dict[str, float]
    against_next: Paired | None
    reason: NotRequired[str]  # why it is not ranked
    against_first: NotRequired[Paired | None]  # where it is not


class Summary(TypedDict):
    """Of replies to a build or a release."""

    replies: str
    keys: str
    release: str | None
    config: str
    questions: int
    score: float | None
    score_interval: Interval | None
    score_baseline: float | None
    closed: Coverage
    partial: bool
    samples: Samples
    not_asked: int
    failed_requests: int
    empty: int
    truncated: int
    outside_config: int
    off_the_ladder: int  # questions from own settings, which count toward no score or reach
    answered: Coverage
    overall: Accuracy
    closed_by_domain: dict[str, Accuracy]
    shared_rungs: list[int] | None  # on a ladder, those that every domain has
    on_shared_rungs: dict[str, Accuracy]  # closed accuracy by domain, like for like
    reach: dict[str, Reach]
    mean_reach: MeanReach | None
    by_family: dict[str, Accuracy]
    by_domain: dict[str, Accuracy]
    by_level: dict[str, Accuracy]
    by_domain_and_level: dict[str, dict[str, Accuracy]]
    by_question_type: dict[str, Accuracy]
    by: dict[str, dict[str, Accuracy]]
    open: OpenQuestions | None
    number_sense: dict[str, NumberSense]
    people: People | None
    # A run folder adds these.
    model: NotRequired[str]
    requests: NotRequired[int]
    tokens: NotRequired[Usage]
    settings: NotRequired[dict[str, Any]]
    # The first of several also has these.
    comparison: NotRequired[Comparison | None]
    ranking: NotRequired[list[Standing]]
    unranked: NotRequired[list[Standing]]
    models: NotRequired[dict[str, "Summary"]]


class Diagnosis(TypedDict):
    from_picture: Reach
    from_description: Reach
    gain: Difference  # in rungs, from the description
    limit: Literal["seeing", "reasoning", "unclear"]


class ReachGap(Difference):
    by_domain: dict[str, Difference]


class ClimbStanding(TypedDict):
    model: str
    mean_reach: MeanReach
    requests: int
    domains: int
    truncated: int
    against_next: ReachGap | None
    reason: NotRequired[str]  # why it is not ranked


class ClimbSummary(TypedDict):
    """Of a run that climbs. It has no accuracy, since a climb holds every model near the middle."""

    model: str
    mean_reach: MeanReach
    reach: dict[str, Reach]
    domains: dict[str, int]  # the version of each one's generator
    partial: bool  # some domains have no reply
    requests: int  # sent, failed ones included
    answered: int
    failed_requests: int
    unparsed: int
    empty: int
    truncated: int
    tokens: Usage
    diagnosis: dict[str, Diagnosis] | None
    mean_reach_from_description: MeanReach | None
    settings: dict[str, Any]
    seed: str
    versions: dict[str, str]
    # The first of several also has these.
    ranking: NotRequired[list[ClimbStanding]]
    unranked: NotRequired[list[ClimbStanding]]
    models: NotRequired[dict[str, "ClimbSummary"]]
