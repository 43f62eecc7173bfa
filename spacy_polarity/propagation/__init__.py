"""Methods that spread seed polarity over a graph."""
