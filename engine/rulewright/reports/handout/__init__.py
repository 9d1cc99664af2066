"""The rules as a handout for players."""
