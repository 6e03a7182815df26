"""Views for lesson 02: one basket of fruit, with labels and without."""

import functools

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.path import Path

from lecture_lib.data.fruit import COLOURS, colour_names
from lecture_lib.kmeans import KMeans, KMeansStep
from lecture_lib.views.kit import Pen, View, choice, slider
from lecture_lib.views.kit.style import BEST, FOCUS, GREY, INK, PAPER

SKINS = {"green": "#8FC95A", "yellow": "#FBE97B", "red": "#C8372D"}  # the fruits' own colours
_ARC = np.linspace(-1, 1, 9)
_CRESCENT = [*zip(_ARC, _ARC**2 - 0.5, strict=True), *zip(-_ARC, _ARC**2 / 2, strict=True)]
MARKERS = {"apple": ("o", 13), "banana": (Path(_CRESCENT), 24)}
LETTERS = "ABCDEF"


def _fruit_axes(ax: Axes) -> Axes:
    ax.set(xlim=(-0.08, 1.08), ylim=(-0.08, 1.08), xlabel="colour, x₁", ylabel="shape, x₂")
    ax.set_xticks([0, 0.5, 1], ["0\ngreen", "0.5\nyellow", "1\nred"])
    ax.set_yticks([0, 1], ["round 0", "long 1"])
    ax.set_aspect("equal")  # so that what looks nearest is nearest
    return ax


def _draw_fruit(pen: Pen, points: np.ndarray, labels: np.ndarray, colours: np.ndarray) -> None:
    for label, (marker, size) in MARKERS.items():
        for colour, skin in SKINS.items():
            x, y = points[(labels == label) & (colours == colour)].T
            pen.line(x, y, skin, marker=marker, markersize=size, linestyle="none", mec=INK, mew=0.7)


def _draw_clusters(
    pen: Pen, points: np.ndarray, labels: np.ndarray, colours: np.ndarray, step: KMeansStep
) -> None:
    (x, y), (to_x, to_y) = points.T, step.centres[step.clusters].T
    pen.segments(x, y, to_x, to_y, GREY, linewidth=1)
    _draw_fruit(pen, points, labels, colours)
    x, y = step.centres.T
    pen.dots(x, y, INK, "D", markersize=17)
    for letter, (x, y) in zip(LETTERS, step.centres, strict=False):
        pen.text(x, y, letter, PAPER, size=14, bold=True)


def _contents(clusters: np.ndarray, labels: np.ndarray, colours: np.ndarray) -> str:
    """What each cluster holds, by what its fruits have in common."""
    parts = []
    for cluster in np.unique(clusters):
        inside = clusters == cluster
        skins = [colour for colour in COLOURS if colour in colours[inside]]
        skin = "" if len(skins) == len(COLOURS) else " or ".join(skins) + " "
        sort = labels[inside][0] if len(set(labels[inside])) == 1 else "fruit"
        parts.append(
            f"{LETTERS[cluster]}: {inside.sum()} {skin}{sort}{'s' * int(inside.sum() > 1)}."
        )
    return "  ".join(parts)


def new_fruit(X: np.ndarray, labels: np.ndarray, centres: dict[str, np.ndarray]) -> View:
    colours = colour_names(X)

    def still(figure: Figure) -> list[Axes]:
        left, right = figure.subplots(1, 2)
        right.set(title="Distance to each centre", xlim=(0, 1.4), ylim=(len(centres) - 0.4, -0.6))
        right.set_yticks(range(len(centres)), list(centres))
        right.set_xlabel("distance")
        return [_fruit_axes(left), right]

    def moving(pen: Pen, bars: Pen, colour: float, shape: float) -> str:
        _draw_fruit(pen, X, labels, colours)
        distances = np.linalg.norm(np.array(list(centres.values())) - [colour, shape], axis=1)
        for row, (label, (x, y)) in enumerate(centres.items()):
            ink, dashes = (BEST, "-") if row == distances.argmin() else (GREY, ":")
            pen.line([colour, x], [shape, y], ink, linestyle=dashes)
            pen.dots(x, y, INK, "D", markersize=11)
            pen.text(
                x, y, f"{label} centre", halo=True, size=14, offset=(0, 36 if y < 0.5 else -36)
            )
            bars.boxes(0, row - 0.25, distances[row], 0.5, ink)
            bars.text(distances[row], row, f"{distances[row]:.2f}", align="left", offset=(8, 0))
        pen.dots(colour, shape, FOCUS, markersize=22, markeredgecolor=INK)
        pen.text(colour, shape, "?", bold=True)
        winner = list(centres)[distances.argmin()]
        return f"The nearest centre is {distances.min():.2f} away. The prediction is: {winner}."

    return View(
        alt="Apples and bananas by colour and shape, and a new fruit's distance to each centre.",
        still=still,
        moving=moving,
        controls={
            "colour": slider("colour of the new fruit", 0.9, 0, 1, 0.05),
            "shape": slider("its shape", 0.6, 0, 1, 0.05),
        },
    )


def kmeans_steps(X: np.ndarray, labels: np.ndarray, starts: dict[str, list[list[float]]]) -> View:
    """The labels only choose how a fruit is drawn: k-means never sees them."""
    colours = colour_names(X)
    runs = {name: list(KMeans(len(start)).steps(X, start=start)) for name, start in starts.items()}

    def still(figure: Figure) -> list[Axes]:
        left, right = figure.subplots(1, 2)
        right.set(xlabel="step", ylabel="cost", xticks=range(max(map(len, runs.values()))))
        right.set_xlim(-0.3, max(map(len, runs.values())) - 0.7)
        right.set_ylim(0, 1.1 * max(run[0].cost for run in runs.values()))
        return [_fruit_axes(left), right]

    def moving(pen: Pen, chart: Pen, steps: list[KMeansStep], at: int) -> str:
        step = steps[at]
        _draw_clusters(pen, X, labels, colours, step)
        chart.line(range(at + 1), [earlier.cost for earlier in steps[: at + 1]], marker="o")
        did = "Assign: each fruit joins its nearest centre."
        if step.action == "move":
            did = "Move: each centre goes to the mean of its fruits."
        elif at == len(steps) - 1:
            did = "Assign: no fruit changes cluster, so k-means stops."
        return f"{did} The cost is {step.cost:.2f}.\n{_contents(step.clusters, labels, colours)}"

    return View(
        alt="k-means step by step: a line joins each fruit to its centre, and the cost falls.",
        still=still,
        moving=moving,
        replay=lambda start: runs[start],
        controls={"start": choice("centres start", starts)},
        height=310,
        interval=1200,
    )


def what_kmeans_finds(X: np.ndarray, labels: np.ndarray) -> View:
    colours = colour_names(X)

    @functools.cache
    def clustered(k: int, weight: float) -> KMeansStep:
        """Lettered in the basket's order, so that the letters hold still under the slider."""
        *_, step = KMeans(k).steps(X * [weight, 1])
        order = list(dict.fromkeys(step.clusters))
        return step._replace(centres=step.centres[order], clusters=np.argsort(order)[step.clusters])

    def still(figure: Figure) -> Axes:
        ax = _fruit_axes(figure.subplots())
        ax.set(xlim=(-0.1, 3.1), ylim=(-0.2, 1.05), xlabel="colour × its weight")
        ax.set_xticks(range(4), list("0123"))
        return ax

    def moving(pen: Pen, k: int, weight: float) -> str:
        step = clustered(k, round(weight, 1))
        _draw_clusters(pen, X * [weight, 1], labels, colours, step)
        if weight > 0.75:  # or the names would overlap
            for colour, x in COLOURS.items():
                pen.text(x * weight, -0.12, colour, GREY, size=14)
        return _contents(step.clusters, labels, colours)

    return View(
        alt="The clusters that k-means finds, as the colour axis is stretched.",
        still=still,
        moving=moving,
        controls={
            "weight": slider("weight of colour", 1, 0.3, 3, 0.1),
            "k": slider("clusters, k", 2, 2, 4, 1),
        },
    )
