"""The algorithms of the course."""
