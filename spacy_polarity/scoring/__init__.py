"""Matching, shifters and aggregation over arrays."""
