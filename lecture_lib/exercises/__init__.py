"""The checker, and one module for each lesson with its checks, hints and solutions."""
