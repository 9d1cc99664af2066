"""Rules as frozen records. Loading builds them, checking adds facts, and evaluation runs them."""
