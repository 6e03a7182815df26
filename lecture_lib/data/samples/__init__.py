"""Small files for trying the readers without a network.

All three are made up. A language model wrote and labelled the messages and the sentences. The
rents are 250 + 11 × area − 22 × distance − 1.5 × age, plus noise; the floor plays no part.
"""

from pathlib import Path

SAMPLES = {
    "labelled": "school_office.csv",
    "table": "rents.csv",
    "tagged": "spanish.txt",
}


def sample_path(name: str) -> Path:
    """The sample of the kind "labelled", "table" or "tagged", or the one with that file name."""
    file = SAMPLES.get(name, name)
    if file not in SAMPLES.values():
        raise ValueError(f"There is no sample {name!r}. Choose from {', '.join(SAMPLES)}.")
    return Path(__file__).with_name(file)
