"""Groups of features. Each turns a batch of messages into a matrix with a row for each."""
