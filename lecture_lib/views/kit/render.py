"""From artists to pictures: a PNG of the still parts, an SVG of the moving ones, and a snapshot."""

import io
import textwrap
import warnings
from typing import Any

from matplotlib.artist import Artist
from matplotlib.backends.backend_svg import RendererSVG
from matplotlib.figure import Figure
from matplotlib.text import Text
from matplotlib.transforms import Bbox
from PIL import Image

from lecture_lib.views.kit.pen import DPI, Drawing
from lecture_lib.views.kit.style import PAPER, TEXT_SIZE

SHARPNESS = 2  # image pixels to a screen pixel
LETTER_WIDTH = 0.56 * TEXT_SIZE
LINE_HEIGHT = 1.45 * TEXT_SIZE


def to_png(figure: Figure, **options: Any) -> bytes:
    file = io.BytesIO()
    with warnings.catch_warnings():
        # A learner may type in a script that matplotlib's font lacks.
        warnings.filterwarnings("ignore", "Glyph .* missing|Matplotlib currently does not support")
        figure.savefig(
            file, dpi=SHARPNESS * DPI, facecolor=PAPER, metadata={"Software": None}, **options
        )
    # Each text remembers the megabytes that it was drawn on, and views outlive a Run All.
    for text in figure.findobj(Text):
        vars(text)["_renderer"] = None
    return file.getvalue()


def to_svg(drawing: Drawing) -> str:
    file = io.StringIO()
    no_metadata = dict.fromkeys(["Creator", "Date", "Format", "Type"])
    width, height = drawing.figure.bbox.size
    renderer = RendererSVG(width, height, file, metadata=no_metadata)
    for artist, steps in drawing.marks:
        if steps is not None:
            renderer.writer.start("g", {"data-steps": f"{steps.start} {steps.stop}"})
        artist.draw(renderer)
        if steps is not None:
            renderer.writer.end("g")
    renderer.finalize()
    svg = file.getvalue()
    return svg[svg.index("<svg") :]


def add_to_figure(drawing: Drawing, step: int) -> list[Artist]:
    """Make the marks that show at this step part of the figure, on top of its still parts."""
    shown = [artist for artist, steps in drawing.marks if steps is None or step in steps]
    for artist in shown:
        artist.set_zorder(10)
        drawing.figure.add_artist(artist)
    return shown


def snapshot(drawing: Drawing, step: int, caption: str) -> tuple[bytes, int]:
    """The whole picture with its caption below, as a PNG, and its width on the screen."""
    figure = drawing.figure
    width, height = figure.bbox.size
    letters = int(width / LETTER_WIDTH)
    lines = [line for part in caption.splitlines() for line in textwrap.wrap(part, letters)]
    text = Text(12 / width, -4 / height, "\n".join(lines), va="top", linespacing=1.3)
    added = [*add_to_figure(drawing, step), figure.add_artist(text)]
    below = LINE_HEIGHT * len(lines) + 10
    box = Bbox([[0, -below / DPI], [width / DPI, height / DPI]])
    png = to_png(figure, bbox_inches=box, pil_kwargs={"compress_level": 0})  # compressed below
    for artist in added:
        artist.remove()
    return _with_fewer_colours(png), round(width)


def _with_fewer_colours(png: bytes) -> bytes:
    """A third of the size, which keeps a saved notebook small enough to preview online."""
    file = io.BytesIO()
    Image.open(io.BytesIO(png)).convert("RGB").quantize(method=Image.Quantize.FASTOCTREE).save(
        file, "png"
    )
    return file.getvalue()
