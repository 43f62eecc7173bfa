"""Features and learners for message polarity and subjectivity."""
