"""Figures and widgets: a small kit, and one file to a topic."""
