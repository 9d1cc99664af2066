"""The bundled rulesets, shipped as data."""
