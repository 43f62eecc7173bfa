"""Recipes that yield a Lexicon."""
