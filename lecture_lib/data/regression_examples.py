"""Made-up numbers to predict: how easy a text is to read, and the temperature through a day."""

import numpy as np

TEXT_FEATURES = ("long words per sentence", "words per sentence", "pictures")


def rated_texts() -> tuple[np.ndarray, np.ndarray]:
    """A row of `TEXT_FEATURES` for each text, and its readability from 0 (hard) to 100 (easy)."""
    long_words = [1, 1.5, 2, 2.5, 3, 4, 4.5, 5, 6, 6.5, 7, 8]
    words = [9, 16, 11, 20, 13, 22, 12, 18, 25, 15, 21, 24]
    pictures = [1, 0, 2, 1, 3, 1, 4, 2, 3, 5, 3, 5]
    readability = [91, 80, 85, 72, 81, 56, 72, 60, 48, 58, 43, 41]
    return np.column_stack([long_words, words, pictures]), np.array(readability)


def temperatures() -> tuple[tuple[np.ndarray, np.ndarray], tuple[np.ndarray, np.ndarray]]:
    """Hours of the day and degrees Celsius: ten readings to train on, and twelve to hold out."""
    hours = [1, 4, 6, 8.5, 11, 13, 15.5, 18, 20, 23]
    degrees = [12.0, 9.5, 11.7, 15.3, 16.8, 17.0, 18.3, 22.1, 16.1, 13.0]
    other_hours = [2, 3, 5, 7, 9.5, 10.5, 12, 14, 16.5, 19, 21, 22]
    other_degrees = [10.5, 7.6, 9.6, 10.3, 14.9, 18.2, 20.1, 23.1, 21.7, 17.4, 16.2, 13.7]
    return (np.array(hours), np.array(degrees)), (np.array(other_hours), np.array(other_degrees))
