"""The JSON Schema of a rule file, shipped as data."""
