"""Moving text. Laying it out is most of matplotlib's time, so live pictures leave that to the
browser, which also has fonts for every script."""

from dataclasses import dataclass
from typing import cast

from matplotlib.artist import Artist
from matplotlib.backend_bases import RendererBase
from matplotlib.backends.backend_svg import RendererSVG
from matplotlib.patheffects import withStroke
from matplotlib.text import Text

from lecture_lib.views.kit.style import PAPER

SVG_ANCHORS = {"left": "start", "center": "middle", "right": "end"}
HALO_WIDTH = 4
MIDDLE_TO_BASELINE = 0.35  # as a share of the font size


@dataclass(eq=False)
class Label(Artist):
    point: tuple[float, float]
    offset: tuple[float, float]
    text: str
    size: float
    color: str
    align: str
    bold: bool
    halo: bool

    def __post_init__(self) -> None:
        super().__init__()

    def draw(self, renderer: RendererBase) -> None:
        scale = cast(float, renderer.points_to_pixels(1.0))
        x, y = self.get_transform().transform(self.point)
        x += scale * self.offset[0]
        y += scale * (self.offset[1] - MIDDLE_TO_BASELINE * self.size)
        weight = "bold" if self.bold else "normal"
        if isinstance(renderer, RendererSVG):
            style = f"font-size:{self.size}px;font-weight:{weight};fill:{self.color}"
            style += f";text-anchor:{SVG_ANCHORS[self.align]}"
            if self.halo:
                style += f";stroke:{PAPER};stroke-width:{HALO_WIDTH};paint-order:stroke"
            place = {"x": f"{x:.1f}", "y": f"{renderer.height - y:.1f}"}
            renderer.writer.element("text", self.text, style=style, **place)
            return
        text = Text(x, y, self.text, size=self.size, color=self.color, weight=weight, ha=self.align)
        if self.halo:
            text.set_path_effects([withStroke(linewidth=HALO_WIDTH, foreground=PAPER)])
        text.set(figure=self.figure, parse_math=False)
        text.draw(renderer)
