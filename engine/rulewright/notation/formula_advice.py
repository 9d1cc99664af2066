"""What to tell an author whose formula stops making sense at some token."""

import json
import re
from collections.abc import Sequence
from itertools import takewhile

from rulewright.notation.tokens import Token
from rulewright.problems import Span
from rulewright.problems.hints import Hint, Rewording, write
from rulewright.problems.wording import quoted

TEXT_HINT = "If this is meant as text, write `{text: ...}`, or give its table `cells: text`."
CELLS_LOOK_LIKE_TEXT = ("The cells of this table are read as formulas, but look like text.", "Add `cells: text` to it.")

_ABOUT_KEEPING = re.compile(
    r"[kd][hl]?[0-9]*|keep|drop|take|best|worst|highest|lowest|with|dis|(dis)?adv(antage)?", re.IGNORECASE
)
_BEFORE_A_WORD = ("==", "!=", "+", "-", "[", "(", ",")
_AFTER_A_WORD = ("==", "!=", "in", "not")
_TWO_NAMES = "put a sign such as `+` or `*` between them; a name has `_` for a space."
_UNCLOSED_QUOTE = ("This quote is never closed.", "Put a quote on both sides of the word, as in `'red'`.")
_SIGNS = {
    "%": (
        "`%` could mean points, a share or a remainder.",
        "Write `x - 25` for points, `x * 0.75` for a share, or `mod(x, 25)` for a remainder.",
    ),
    "=": ("A single `=` does not compare.", write("==", "Write `{}` to ask whether two things are equal.")),
    ",": (
        "A comma here could be a decimal point, a thousands mark or a list.",
        "Write `1.5` for one and a half, and `1000` for a thousand.",
    ),
    "//": ("`//` is not a sign here.", "Write `floor(a / b)` to divide and round down."),
    "!": ("`!` only follows dice, as in `2d6!` or `4d6!kh3`.", "Write `not` for the opposite of a condition."),
    "{": ("Braces belong in text, not in a formula.", TEXT_HINT),
    **{sign: (f"`{sign}` is not a sign here.", write(fix)) for sign, fix in [
        ("&&", "and"), ("&", "and"), ("||", "or"), ("|", "or"), ("=>", ">="), ("=<", "<="), ("<>", "!="),
    ]},
    **dict.fromkeys("'\"‘’“”„", _UNCLOSED_QUOTE),
}  # fmt: skip


def advise(formula: Span, tokens: Sequence[Token], position: int) -> tuple[str, str | None]:
    """The message and the hint for the token at `position`, which cannot follow those before it."""
    token, before = tokens[position], tokens[position - 1] if position else None
    if token.kind == "sign" and token.text in _SIGNS:
        return _SIGNS[token.text]
    if before is None and token.kind == "end":
        return "A formula is missing here.", None
    if before is None:
        return f"A formula cannot start with {quoted(token.text)}.", _start_hint(token)
    if token.kind == "end":
        return f"The formula stops short after {quoted(before.text)}.", "Finish it, or take that last part away."
    if token.text in (")", "]") and before.ends_operand:
        return f"This `{token.text}` has no opening bracket to match.", "Add one, or take this one away."
    if before.ends_operand and (token.kind != "sign" or token.text == "("):
        hint = _hint_for_a_phrase(formula, tokens, position - 1) or _joining_hint(token, before)
        return f"Nothing joins {quoted(before.text)} and {quoted(token.text)}.", hint
    return f"{quoted(token.text)} cannot follow {quoted(before.text)}.", None


def _start_hint(token: Token) -> str | None:
    return "Write the value first: `2 if wet else 0`." if token.text == "if" else None


def _hint_for_a_phrase(formula: Span, tokens: Sequence[Token], first: int) -> str | None:
    """For several names in a row, where a word in quotes could stand."""
    names = list(takewhile(lambda token: token.kind == "name", tokens[first:]))
    before, after = tokens[first - 1].text if first else "", tokens[first + len(names)].text
    if len(names) < 2 or not (before in _BEFORE_A_WORD or after in _AFTER_A_WORD):
        return None
    text, start, end = formula.text, names[0].start, names[-1].end
    mended = f"{text[formula.start : start]}'{text[start:end]}'{text[end : formula.end]}"
    if not start or formula.style == "'":
        mended = json.dumps(mended, ensure_ascii=False)
    return (
        f"If {quoted(text[start:end])} is a choice or an entry, put it in quotes: {quoted(mended)}."
        f" Otherwise, {_TWO_NAMES} {TEXT_HINT}"
    )


def _joining_hint(token: Token, before: Token) -> str:
    if token.kind == "dice" and token.text[0] in "dD":
        return "Write `2d6` without a space, or `dice(n, 6)` for a number of dice that is worked out."
    if before.kind == "dice" and before.end < token.start and _ABOUT_KEEPING.fullmatch(token.text):
        return "Put a sign such as `+` between them. To keep or drop dice, write `2d20kh1` or `4d6dl1`."
    if before.end == token.start and token.kind == "name" and token.text[0] in "dD":
        return "Dice are written like `2d6`, `2d6!`, `4d6kh3` or `dice(2, sides, reroll=1)`."
    if token.text == "(" and before.end == token.start:
        return Hint.of("Write `*` between them to multiply.", Rewording(" * ("))
    if token.kind == "name":
        return _hint_for_a_word(token.text, before)
    if token.text == "(" or before.text == ")":
        return "Write `*` between them to multiply."
    return f"Put a sign such as `+` or `*` between them. {TEXT_HINT}"


def _hint_for_a_word(word: str, before: Token) -> str:
    unit = (
        f"If `{word}` is a unit, leave it out here, and write `unit: {word}` on the input,"
        " or on the effect under the top-level `effects:`."
    )
    if before.kind == "name":
        return f"{_TWO_NAMES.capitalize()} {unit} {TEXT_HINT}"
    return f"{unit} If it is a name, put a sign such as `+` or `*` before it. {TEXT_HINT}"
