"""The banana sentence and vocabularies of David Kauchak's lecture, and a few made-up headlines."""

SENTENCE = 'Clinton said banana repeatedly last week on tv, "banana, banana, banana"'
WORDS = ["banana", "clinton", "said", "california", "across", "tv", "wrong", "capital"]
BIGRAMS = [
    "banana repeatedly",
    "clinton said",
    "said banana",
    "california schools",
    "across the",
    "tv banana",
    "wrong way",
    "capital city",
]


def headlines() -> tuple[list[str], list[str]]:
    """The texts, and a label for each: "food" or "politics"."""
    food = [
        "A banana a day, said the cook",
        "Banana bread needs a ripe banana",
        "Banana split and banana cake win the vote for the best banana dish",
        "Freeze the banana, then blend the banana",
    ]
    politics = [
        "Every vote counts, said the mayor",
        "Vote early and vote by post",
        "The vote on the banana tax leads to vote after vote",
        "The close vote forces the second vote",
    ]
    return food + politics, ["food"] * len(food) + ["politics"] * len(politics)
