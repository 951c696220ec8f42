"""What a score says, in sentences. The terminal and the page show the same ones."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from statistics import fmean, median

from ..records.steps import listed
from ..scoring.shapes import Accuracy, ClimbSummary, Difference, NumberSense, OpenQuestions, People, Summary, Usage
from .words import counted, open_span, percent, signed, span

_MOST_NAMED = 5


def score_line(summary: Summary) -> str:
    closed = summary["closed"]
    run = (
        f"config {summary['config']}, {summary['release'] or 'unreleased'}, {counted(summary['questions'], 'question')}"
    )
    partial = f" PARTIAL: {closed['questions']:,} of {closed['of']:,} closed questions." if summary["partial"] else ""
    if summary["score"] is None or summary["score_interval"] is None:
        return f"No GRIP score, since no closed question on the ladder is answered ({run})."
    is_worse = against_blind(summary["score_interval"], summary["score_baseline"]) == "worse"
    return (
        f"GRIP score {percent(summary['score'])} (95% interval {span(summary['score_interval'])}; blind "
        f"{percent(summary['score_baseline'])}) on {run}.{partial}{' That is worse than blind.' * is_worse}"
    )


def against_blind(interval: Sequence[float], blind: float | None) -> str:
    """Better or worse only when the whole interval lies on that side."""
    if blind is None:
        return "unknown"
    return "better" if interval[0] > blind else "worse" if interval[1] < blind else "level"


def overall_line(summary: Summary) -> str:
    overall, answered = summary["overall"], summary["answered"]
    blind = f", against a blind baseline of {percent(overall['baseline'])}" if overall["baseline"] is not None else ""
    kind = "question" if summary["open"] else "closed question"
    return (
        f"Accuracy {percent(overall['accuracy'])} (95% interval {span(overall['interval'])}){blind}. "
        f"Unparsed {percent(overall['unparsed'])}. "
        f"Answered {answered['questions']:,} of {counted(answered['of'], kind)} ({percent(answered['share'])})."
    )


def file_notes(summary: Summary) -> Iterator[str]:
    """What the file held besides plain replies."""
    samples = summary["samples"]
    yield from _people_lines(summary["people"]) if summary["people"] else ()
    if samples["most"] > 1:
        each = " to ".join(dict.fromkeys((str(samples["least"]), str(samples["most"]))))
        yield f"{samples['replies']:,} replies, {each} samples a question, averaged per question."
    if summary["not_asked"]:
        failed = f", {summary['failed_requests']:,} of them failed requests" if summary["failed_requests"] else ""
        yield f"Not asked, and left out: {counted(summary['not_asked'], 'question')} with a blank reply{failed}."
    if summary["empty"]:
        who = "People skipped" if summary["people"] else "The model said nothing in"
        yield f"{who} {_replies(summary['empty'])}, counted as unparsed."
    if summary["truncated"]:
        yield f"{_replies(summary['truncated'])} reached the token limit, graded as written."
    if summary["outside_config"]:
        yield f"Left out: {_replies(summary['outside_config'])} not to {summary['config']}."
    if summary["off_the_ladder"]:
        yield f"Off the ladder, and in no GRIP score or reach: {counted(summary['off_the_ladder'], 'question')}."
    if "tokens" in summary:
        yield from _token_line(summary["tokens"])


def _people_lines(people: People) -> Iterator[str]:
    count, scores, spread = counted(people["count"], "person", "people"), people["scores"], people["standard_deviation"]
    if spread is None:
        yield f"Answered by {count}."
    else:
        yield (
            f"Answered by {count}, each counted once. On the questions that each reached, they score from "
            f"{span([scores[0], scores[-1]])} (median {percent(median(scores))}, standard deviation {percent(spread)})."
        )
    if seconds := people["median_seconds_by_rung"]:
        yield f"Median seconds: {', '.join(f'{taken:.1f} at rung {rung}' for rung, taken in seconds.items())}."
    if people["timed_answers"]:
        timed = counted(people["timed_answers"], "answer")
        yield f"{timed} followed a timed showing, of {people['median_shown_ms']:.0f} ms (median)."


def _replies(count: int) -> str:
    return counted(count, "reply", "replies")


def _token_line(usage: Usage) -> Iterator[str]:
    if usage["input"] or usage["output"]:
        yield f"Tokens: {usage['input']:,} input and {usage['output']:,} output."


def extremes(summary: Summary, count: int = 3) -> dict[str, list[tuple[str, Accuracy]]]:
    """The weakest and the strongest domains by closed accuracy, on rungs that they all have."""
    ordered = sorted(summary["on_shared_rungs"].items(), key=lambda pair: pair[1]["accuracy"])
    mean = fmean([group["accuracy"] for _, group in ordered] or [0])
    weakest = [pair for pair in ordered if pair[1]["accuracy"] < mean - 1e-9]
    strongest = [pair for pair in reversed(ordered) if pair[1]["accuracy"] > mean + 1e-9]
    shared = summary["shared_rungs"]
    where = (
        f" at rung {shared[0]}"
        if shared and len(shared) == 1
        else f" at rungs {shared[0]} to {shared[-1]}"
        if shared
        else ""
    )
    return {f"Weakest{where}": weakest[:count], f"Strongest{where}": strongest[:count]} if weakest else {}


def open_line(result: OpenQuestions) -> str:
    credit = f"Open questions earn {percent(result['credit'])} credit per fact ({span(result['interval'])})."
    if not result["with_confidence"]:
        return f"{credit} No reply states a confidence."
    return (
        f"{credit} Brier score {result['brier']:.3f} and calibration error {result['calibration_error']:.3f}, over the "
        f"{result['with_confidence']:,} of {result['replies']:,} replies that state a confidence."
    )


def number_sense_lines(result: NumberSense) -> Iterator[str]:
    if weber := result["weber"]:
        limit = "; the data do not bound it" if weber["at_limit"] else ""
        yield f"Weber fraction {weber['fraction']:.3f} (95% interval {open_span(weber['interval'], '.3f')}{limit})."
    for low, high in ((1, 4), (5, 10), (11, 30), (31, 100), (101, 1000)):
        if band := [row for row in result["counting_error"] if low <= row["count"] <= high]:
            weights = [row["replies"] for row in band]
            bias = fmean([row["mean_error"] for row in band], weights)
            size = fmean([row["mean_absolute_error"] for row in band], weights)
            yield f"Counting {low} to {high}: mean error {signed(bias, 2)}, mean absolute error {size:.2f}."


def score_verdict(first: str, second: str, gap: Difference, by_domain: Mapping[str, Difference]) -> str:
    return _verdict(first, second, gap, by_domain, lambda value: f"{round(100 * value, 1) + 0.0:.1f}", "points")


def reach_verdict(first: str, second: str, gap: Difference, by_domain: Mapping[str, Difference]) -> str:
    return _verdict(first, second, gap, by_domain, lambda value: f"{round(value, 2) + 0.0:.2f}", "rungs")


def _verdict(
    first: str,
    second: str,
    gap: Difference,
    by_domain: Mapping[str, Difference],
    write: Callable[[float], str],
    unit: str,
) -> str:
    """Which of two is better, by how much, and where each wins. `first` is the one that is ranked higher."""
    size = f"{write(gap['difference'])} {unit} (95% interval {' to '.join(map(write, gap['interval']))})"
    if gap["told_apart"]:
        sentences = [f"{first} is better than {second}, by {size}."]
    else:
        sentences = [f"{first} and {second} cannot be told apart: they differ by {size}."]
    for name, sign in ((first, 1), (second, -1)) if len(by_domain) > 1 else ():
        leads = {domain: sign * of["difference"] for domain, of in by_domain.items() if of["told_apart"]}
        wins = sorted((domain for domain, lead in leads.items() if lead > 0), key=lambda domain: -leads[domain])
        named = wins[:_MOST_NAMED] + [counted(len(wins) - _MOST_NAMED, "other domain")] * (len(wins) > _MOST_NAMED)
        if wins or gap["told_apart"]:
            sentences.append(f"{name} is clearly ahead in {listed(named) if wins else 'no single domain'}.")
    return " ".join(sentences)


def mean_reach_line(summary: ClimbSummary) -> str:
    mean, asked = summary["mean_reach"], len(summary["reach"])
    partial = f" PARTIAL: {asked} of {len(summary['domains'])} domains have a reply." if summary["partial"] else ""
    return (
        f"Mean reach {mean['rung']:.2f} (95% interval {open_span(mean['interval'], '.2f')}) on a scale from 0.5 to "
        f"{mean['ceiling']:.2f}, over {counted(asked, 'domain')}, from {counted(summary['requests'], 'request')}."
        f"{partial}"
    )


def climb_notes(summary: ClimbSummary) -> Iterator[str]:
    if summary["unparsed"]:
        yield f"Unparsed, and counted as wrong: {summary['unparsed']:,} of {_replies(summary['answered'])}."
    if summary["truncated"]:
        yield (
            f"{_replies(summary['truncated'])} reached the token limit (truncated), "
            "so the limit may have stopped the model before its skill did."
        )
    if summary["failed_requests"]:
        yield f"Failed, and left out: {counted(summary['failed_requests'], 'request')}."
    yield from _token_line(summary["tokens"])


def diagnosis_lines(summary: ClimbSummary) -> Iterator[str]:
    if not (diagnosis := summary["diagnosis"]) or not (mean := summary["mean_reach_from_description"]):
        return
    yield f"From descriptions, mean reach is {mean['rung']:.2f} (95% interval {open_span(mean['interval'], '.2f')})."
    for limit, words in (
        ("seeing", "Seeing is the limit"),
        ("reasoning", "Reasoning is the limit"),
        ("unclear", "The data do not tell"),
    ):
        if names := [name for name, found in diagnosis.items() if found["limit"] == limit]:
            yield f"{words} in {listed(names) if len(names) <= _MOST_NAMED else counted(len(names), 'domain')}."
