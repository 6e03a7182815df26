"""Built-in examples, file readers and corpora."""
