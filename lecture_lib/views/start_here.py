"""The view for lesson 00: the whole course in one picture."""

from lecture_lib.views.kit import Pen, View, number, slider
from lecture_lib.views.score_bars import draw_score_bars


def spam_score(message: str, weights: dict[str, float], moved: str) -> View:
    """One weight is on a slider, and the others are as given."""
    words = message.split()

    def moving(pen: Pen, weight: float) -> str:
        now = weights | {moved: weight}
        terms = [(word, now[word], words.count(word)) for word in now]
        score = draw_score_bars(pen, terms, sides=("not spam", "spam"), span=(-5, 5), name_width=90)
        verdict = "a tie" if abs(score) < 1e-9 else "spam" if score > 0 else "not spam"
        return f"“{message}” scores {number(score)}: {verdict}."

    return View(
        alt="A bar for each word of a message. The bars add up to its spam score.",
        moving=moving,
        controls={"weight": slider(f"weight of “{moved}”", weights[moved], -1, 2.5, 0.1)},
        height=150,
    )
