"""The signed sparse Graph and its builders."""
