"""Sources of seed words."""
