"""References and rename, from a rule file or from a sheet."""

from functools import cache

from lsprotocol import types

from rulewright.editing.names import Names
from rulewright.editing.sheet_problems import is_a_sheet
from rulewright.lsp.features import Asked


def _names(asked: Asked) -> Names | None:
    return asked.desk.names() if asked.home or is_a_sheet(asked.desk, asked.path) else None


def references(asked: Asked, params: types.ReferenceParams) -> list[types.Location] | None:
    if not (names := _names(asked)):
        return None
    uri_of, columns_of = cache(asked.documents.uri_of), cache(asked.documents.columns_of)
    return [
        types.Location(uri_of(one.path), columns_of(one.path).range(one.start, one.end))
        for one in names.mentions(asked.path, asked.columns.position(params.position))
        if params.context.include_declaration or not one.is_definition
    ]


def prepare_rename(asked: Asked, params: types.PrepareRenameParams) -> types.Range | None:
    if not (names := _names(asked)):
        return None
    mention = names.renamable(asked.path, asked.columns.position(params.position))
    return asked.columns.range(mention.start, mention.end)


def rename(asked: Asked, params: types.RenameParams) -> types.WorkspaceEdit | None:
    if not (names := _names(asked)):
        return None
    return asked.edits(names.rename(asked.path, asked.columns.position(params.position), params.new_name))
