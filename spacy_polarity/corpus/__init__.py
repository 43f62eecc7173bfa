"""Unlabelled text: a sample of it, its terms, and where they occur."""
