from lsprotocol import types


def tokens_of(editor, file):
    """Each as its text and its type, decoded as the protocol says."""
    params = types.SemanticTokensParams(editor.named(file))
    data = editor.request(types.TEXT_DOCUMENT_SEMANTIC_TOKENS_FULL, params).data
    kinds, line, column, tokens = editor.offers.semantic_tokens_provider.legend.token_types, 0, 0, []
    for at in range(0, len(data), 5):
        down, along, length, kind, _ = data[at : at + 5]
        line, column = line + down, along if down else column + along
        place = types.Range(types.Position(line, column), types.Position(line, column + length))
        tokens.append(f"{editor.within(file, place)} {kinds[kind]}")
    return tokens


def test_colours_fall_on_their_text_however_columns_are_counted(editor, plain_editor, third_editor, files):
    text = 'actions:\r\n  shoot:\r\n    roll: 2d6 + élan\r\n    text: "🎯 {d4} 🎯 {7}"\r\n'
    placeholders = ["{ keyword", "d4 type", "} keyword", "{ keyword", "7 number", "} keyword"]
    for one in (editor, plain_editor, third_editor):
        one.open(files.moves, text)
        assert tokens_of(one, files.moves) == ["2d6 type", "+ operator", "élan variable", *placeholders]


def test_other_yaml_keeps_its_colours(editor, files):
    other = files.add("chart.yaml", "image: nginx\nreplicas: 2\nvalues:\n  size: 2d6 + 1\n")
    editor.open(other)
    assert tokens_of(editor, other) == []
