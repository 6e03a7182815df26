"""What is here only for speed or for numerical care. The algorithms can be read without it."""
