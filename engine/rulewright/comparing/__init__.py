"""What differs between two rulesets, in meaning."""
