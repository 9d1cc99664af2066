"""Results, odds, problems and rules, as text, JSON, CSV, Markdown, plots and pages."""
