"""The workbench in a browser. It needs the `serve` extra."""
