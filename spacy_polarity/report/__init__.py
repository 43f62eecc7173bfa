"""Explanations for people to read: in the terminal, in a notebook and as a web page."""
