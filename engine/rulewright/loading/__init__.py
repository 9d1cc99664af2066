"""From files to the model: YAML nodes with positions, then includes, the schema and house rules."""
