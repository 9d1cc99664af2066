"""The types of scores that are named by a word, and the words that each can be."""

from rulewright.checking.scopes import LISTS, misused, no_such_score
from rulewright.checking.typing.lookups import guarded, table_lookup
from rulewright.checking.typing.typer import Inference, Typer
from rulewright.domains import types
from rulewright.domains.types import BELONGINGS, PEOPLE, UNKNOWN, WORDY, Type
from rulewright.model.forms import When
from rulewright.model.ladders import Ladder
from rulewright.model.scores import IfNamed, NamedScore
from rulewright.model.values import Kind, Table, Thing
from rulewright.notation.syntax import Lookup, Name, Node
from rulewright.problems import Code, Span
from rulewright.problems.wording import quoted


def _words(typer: Typer, place: Span, word: Node) -> list[str] | None:
    """What `word` can be here, which is noted for the next build. None if that is not known."""
    noted, found = typer.found.score_words.setdefault(place.address, {}), typer.read(word)
    if found.kind in types.SHOWABLE:
        found = typer.expect(word, WORDY, found)
    written = quoted(word.span.written)
    if found.kind is Kind.UNKNOWN:
        return None
    if found.kind not in WORDY:
        hint = "To pick by a number, name a value `{by: ..., rows: ...}` with a score in each row."
        if isinstance(word, Name) and typer.found.rules.score_called(word):
            hint = f"To read `{word.span.written}` itself, write it after a dot: `{_dotted(place, word)}`."
        message = f"{written} is {found.kind}, but the name of a score is needed here."
        typer.report.error(word.span, Code.WRONG_TYPE, message, hint)
        return None
    if found.words is None:
        message = f"{written} can be any text, so it is not known which scores it can name."
        hint = "Give the input that it comes from `choices`; or have it come from words that are written out whole."
        typer.report.error(word.span, Code.WRONG_TYPE, message, hint)
        return None
    narrowed = guarded(typer, word)
    words = [*(narrowed.words if narrowed and narrowed.words else found.words).values(), *[""] * found.may_be_empty]
    noted.update(types.Words.of(words))
    return words


def _dotted(place: Span, word: Node) -> str:
    return f"{place.written.rpartition('[')[0].rstrip()}.{word.span.written}"


def _lookup(typer: Typer, node: Lookup) -> Type:
    """Of a character, it is met only in a first build."""
    symbol = typer.symbol(node.table)
    if isinstance(symbol, Table | Ladder) or (isinstance(node.table, Name) and not symbol):
        return table_lookup(typer, node)
    holder = typer.read(node.table)
    if holder.kind not in (*PEOPLE, *BELONGINGS, Kind.UNKNOWN):
        if symbol:
            typer.report.note(misused(node.table.span, symbol, LISTS), node.span)
        else:
            typer.expect(node.table, [Kind.CHARACTER], holder)
    elif holder.kind is Kind.LIST and typer.read(node.key).kind is Kind.NUMBER:
        hint = "Pick an entry with `first(...)`, `one_of(...)` or `where`."
        typer.report.error(node.span, Code.WRONG_TYPE, "The entries of a list cannot be read by number.", hint)
    elif node.column:
        hint = f"Write it like `{node.table.span.written}[{node.key.span.written}]`."
        typer.report.error(node.span, Code.WRONG_ARGUMENTS, "A score has no columns.", hint)
    else:
        _words(typer, node.span, node.key)
    return UNKNOWN


def _named_score(typer: Typer, node: NamedScore) -> Type:
    holder, words = typer.expect(node.who, (*PEOPLE, *BELONGINGS)), _words(typer, node.span, node.word)
    if holder.kind in BELONGINGS:
        return _looked_up(typer, node) if words and node.fields else UNKNOWN
    scores = [typer.found.rules.score_called(field.name) for field in node.fields.values()]
    if lacking := [word for word, score in zip(node.fields, scores, strict=True) if not score]:
        if node.fields[lacking[0]].name.key not in typer.found.rules.lost:
            typer.report.note(no_such_score(typer.found.rules, node.word, lacking), node.span)
    elif words and scores and holder is not UNKNOWN and _are_alike(typer, node.word, list(filter(None, scores))):
        return _looked_up(typer, node)
    return UNKNOWN


def _looked_up(typer: Typer, node: NamedScore) -> Type:
    searches = typer.found.searches
    found, rows = typer.infer(node.meaning), typer.symbol(next(iter(node.meaning.children())))
    # Its rows are made to fit the word, and have no gaps to look for.
    searches[:] = [search for search in searches if search.owner is not rows]
    return found


def _if_named(typer: Typer, node: IfNamed) -> Type:
    _words(typer.where(node.value.test) if isinstance(node.value, When) else typer, node.place, node.word)
    return typer.infer(node.meaning) if node.option else UNKNOWN


def _are_alike(typer: Typer, word: Node, scores: list[Thing]) -> bool:
    kinds = {score: typer.found.types.get(score, UNKNOWN).kind for score in scores}
    if Kind.UNKNOWN in kinds.values():
        return False
    first = scores[0]
    for score in scores:
        if kinds[score] is not kinds[first] and not {kinds[score], kinds[first]} <= set(WORDY):
            both = f"`{first.name}`, which is {kinds[first]}, and `{score.name}`, which is {kinds[score]}"
            hint = "Make them one type, or take one out of the words."
            typer.report.error(word.span, Code.WRONG_TYPE, f"{quoted(word.span.written)} can name {both}.", hint)
            return False
    return True


SCORES: Inference = {Lookup: _lookup, NamedScore: _named_score, IfNamed: _if_named}
