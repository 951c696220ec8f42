"""Stage 1b: keeps the model's own words to this question, and drops prompts, tool traffic, code and made-up turns."""

import re

from .english import pattern

_ELEMENT = (
    r"(?:\w+:)?(?:tool|function)[_-]?(?:call|response|result|use|code|output)s?|function|invoke|interpreter|search|box"
    r"|observation|(?-i:SUMMARY|CAPTION)|details(?= type=|[^<>]{0,200}>\s{0,9}<summary>\W{0,4}(?:th[io]|reas))"
)
_NOT_SPEECH = pattern(  # an element that is never closed runs to the end
    rf"(?s)(?=[<\[{{\n])(?:<({_ELEMENT})(?:[ =][^<>]{{0,200}})?>.*?(?:</\1>|\Z)|(?P<points></?points?\b[^<>]*+>)"
    r"|<\|box_start\|>[^<]*+|(?:\[TOOL_CALLS\]|<\|(?:python_tag|tool.call[\w▁]*+)\|?>).*|\nAction(?: Input)?:[^\n]*+"
    r'|\{\s*+"(?:name|tool\w*|function|action)": ?"[\w.]+",\s*+"(?:arg|param|input|action_input).*?(?:\n\n|\Z))'
)
_FENCE = re.compile(r"(?s)```(?:(?i:json|text|plaintext|markdown|latex|math|yaml)|(?P<code>[\w+]*+))\n(.*?)(?:```|\Z)")
_CODE = re.compile(r"\bprint\(|\+=|^(?:import \w|def \w+\(|for \w+ in [^\n]{1,80}:$)", re.MULTILINE)
_ROLE = pattern(
    r"[\n>](?=[a-z#* ])(?:#{0,3} ?(?:(?P<asks>user|human|system(?=\n))|assistant|(?-i:model)(?=\n))(?::|(?=\n))"
    r"|(?P<question>[#* ]{0,6}(?:(?:next |new )?question|problem|instruction|q) ?\d{0,2}\**:))"
)
_ANSWERS = pattern(r"answer(?:\W{0,3}[:>]| is)|\\boxed|^\W*+(?:\d++|\w|yes|no)\W*+$|(?-i:\n[a-z_]++: \S++\n)")
_FORMAT = re.compile(r"End your reply with [\w ]{1,30}:(?:\n[^\n<]{0,80}<[^\n]{0,400}>\}?)++")


def own_words(text: str) -> str:
    text = "\n" + text.replace("<|user|>", "\nuser\n").replace("<|assistant|>", "\nassistant\n")
    if "<" in text or "{" in text or "[TOOL" in text or "\nAction" in text:
        text = _NOT_SPEECH.sub(lambda found: "" if found["points"] else "\n", text)
    text = _first_turn(_FENCE.sub(lambda fence: "" if fence["code"] or _CODE.search(fence[2]) else fence[0], text))
    echo = _FORMAT.search(text)
    return (text[echo.end() :] if echo and text[echo.end() :].strip() else text).removeprefix("\n")


def _first_turn(text: str) -> str:
    """What the model said before it made up another request. A prompt at the top is passed over."""
    said, start, speaking, questions = list[str](), 0, True, 0
    for role in _ROLE.finditer(text):
        questions += bool(role["question"])
        part = "" if role["question"] and questions > 8 else text[start : role.start() + 1]  # which keeps it linear
        if role["question"]:
            is_new = speaking and _ANSWERS.search(part) and not _FORMAT.search(part)
            if not is_new or ("final answer" in text[role.end() :].lower() and "final answer" not in part.lower()):
                continue
            return "".join([*said, part]) if questions == 1 else ""  # it may be asking itself on the way
        if not speaking and part.strip() and said:
            return "".join(said)
        is_prompt = not said and not role["asks"] and _FORMAT.search(part)
        said += [part] if speaking and part.strip() and not is_prompt else []
        start, speaking = role.end(), not role["asks"]
    return "".join([*said, text[start:] if speaking or not said else ""])
