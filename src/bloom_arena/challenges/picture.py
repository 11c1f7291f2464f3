"""One frame, taken apart into shapes of flat colour.

Shapes are found whatever their colour, so that a disc in the right place and the wrong colour misses one
claim. A colour counts if it fills a square of 3 x 3 pixels somewhere. What is left are smoothed edges and
p5's default outline, which go to the shapes beside them, and stray pixels: glows, thin lines and small text.
"""

from functools import cached_property

import numpy as np
import scipy
from numpy.typing import NDArray

from bloom_arena.challenges.colours import BLACK, Colour
from bloom_arena.challenges.findings import NotSeenError
from bloom_arena.challenges.geometry import SIDE, Points, points_in
from bloom_arena.challenges.shapes import Mask, Shape
from bloom_arena.records import counted

MAX_COLOURS = 24
MAX_SHAPES = 2_000
MAX_EDGE = SIDE * SIDE // 4  # pixels. With more, the picture is not made of flat shapes.
MIN_AREA = 6
REACH = 2  # How far a pixel of an edge may be from its shape.
NONE = MAX_COLOURS
PACKED_BLACK = np.array([*BLACK, 255], np.uint8).view(np.uint32)[0]
NEIGHBOURS = np.mgrid[: 2 * REACH + 1, : 2 * REACH + 1].reshape(2, -1)

Bytes = NDArray[np.uint8]


def fitted(pixels: Bytes) -> tuple[tuple[int, int], Bytes]:
    """The canvas's size, and its pixels cut or extended to 600 x 600. Another size then misses one claim."""
    height, width = pixels.shape[:2]
    if height == width and height % SIDE == 0:  # as after pixelDensity(2)
        pixels, width, height = pixels[:: height // SIDE, :: width // SIDE], SIDE, SIDE
    if (width, height) == (SIDE, SIDE):
        return (width, height), np.ascontiguousarray(pixels)
    lacking = [(0, max(0, SIDE - height)), (0, max(0, SIDE - width)), (0, 0)]
    return (width, height), np.pad(pixels[:SIDE, :SIDE], lacking, "edge")


class Picture:
    def __init__(self, tick: int, rgba: Bytes) -> None:
        self.tick = tick
        self.size, rgba = fitted(rgba)
        self.colours, self.indices = _flat_colours(rgba)
        """The colours that it is made of, and by row and column the place of each pixel's in that list."""
        self.black_lines = _black_lines(rgba, self.indices)
        """Where black is too thick for p5's default outline, and too thin to be a shape or the background."""
        self.stray = _share_out_edges(rgba, self.colours, self.indices)
        """Pixels that belong to no shape."""

    @cached_property
    def background(self) -> Colour:
        """Black if that covers a good part, and else the commonest colour along the border."""
        for index, colour in enumerate(self.colours):
            if colour.matches(BLACK) and np.count_nonzero(self.indices == index) > SIDE * SIDE / 10:
                return colour
        border = np.concatenate([self.indices[[0, -1]].ravel(), self.indices[:, [0, -1]].ravel()])
        return self.colours[np.bincount(border).argmax()]

    @cached_property
    def shapes(self) -> list[Shape]:
        """Those on the background, the largest first."""
        return self._shapes_without(self.background)

    @cached_property
    def regions(self) -> list[Shape]:
        """The shapes and the pieces of the background, for a picture that is to cover the canvas."""
        return self._shapes_without(None)

    def largest(self, count: int = 1) -> list[Shape]:
        """That many shapes. With fewer, the claim fails."""
        if len(self.shapes) < count:
            raise NotSeenError(
                f"only {counted(len(self.shapes), 'shape')}" if self.shapes else "no shape", self.tick
            )
        return self.shapes[:count]

    @property
    def shape(self) -> Shape:
        """The largest."""
        return self.largest()[0]

    def coloured(self, colour: Colour) -> list[Shape]:
        """The shapes of a colour, where only that tells their roles apart. With none, the claim fails."""
        if found := [each for each in self.shapes if each.colour.matches(colour)]:
            return found
        raise NotSeenError(f"nothing in {colour}", self.tick)

    def colour_at(self, point: complex) -> Colour:
        x, y = np.clip([int(point.real), int(point.imag)], 0, SIDE - 1)
        return self.colours[self.indices[y, x]]

    def differences(self, other: "Picture") -> Points:
        """Where the colours differ, apart from edges that lie a pixel or two further."""
        alike = np.array([[mine.matches(theirs) for theirs in other.colours] for mine in self.colours])
        pairs = self.indices * np.uint16(len(other.colours)) + other.indices
        return points_in(_inner((~alike).take(pairs)), 1 + 1j)

    def _shapes_without(self, background: Colour | None) -> list[Shape]:
        found = []
        for index, colour in enumerate(self.colours):
            if background and colour.matches(background):
                continue
            mask = self.indices == index
            rows, columns = (np.flatnonzero(mask.any(axis)) for axis in (1, 0))
            if not rows.size:
                continue
            labels, _ = scipy.ndimage.label(mask[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1])
            for label, (down, across) in enumerate(scipy.ndimage.find_objects(labels)[:MAX_SHAPES], 1):
                left, top = int(columns[0]) + across.start, int(rows[0]) + down.start
                found.append(Shape(colour, left, top, labels[down, across] == label))
        return sorted((each for each in found if each.area >= MIN_AREA), key=lambda each: -each.area)


def _flat_colours(rgba: Bytes) -> tuple[list[Colour], Bytes]:
    packed = rgba.view(np.uint32)[..., 0]
    across = (packed[:, :-2] == packed[:, 1:-1]) & (packed[:, 1:-1] == packed[:, 2:])
    down = packed[:-1, 1:-1] == packed[1:, 1:-1]
    flat = across[:-2] & across[1:-1] & across[2:] & down[:-1] & down[1:]
    first_of_run = flat.copy()
    first_of_run[:, 1:] &= ~flat[:, :-1]
    values, counts = np.unique(
        packed[1:-1, 1:-1][np.divmod(np.flatnonzero(first_of_run), SIDE - 2)], return_counts=True
    )
    values = values[np.argsort(-counts, kind="stable")[:MAX_COLOURS]]
    colours = [Colour(*each[:3]) for each in values.view(np.uint8).reshape(-1, 4).tolist()]
    indices = np.full((SIDE, SIDE), NONE, np.uint8)
    for index, (value, colour) in enumerate(zip(values, colours, strict=True)):
        mask = packed == value
        # A thin black line is an outline, which must not cut a shape in two.
        mask = _thick(mask) if colour.matches(BLACK) else mask
        indices -= mask * np.uint8(NONE - index)  # Several times as fast as assigning through the mask.
    return colours or [BLACK], indices


def _black_lines(rgba: Bytes, indices: Bytes) -> Points:
    black = (indices == NONE) & (rgba.view(np.uint32)[..., 0] == PACKED_BLACK)
    return points_in(black[1:, 1:] & black[1:, :-1] & black[:-1, 1:] & black[:-1, :-1], 1 + 1j)


def _share_out_edges(rgba: Bytes, colours: list[Colour], indices: Bytes) -> Points:
    """Gives each pixel without a flat colour the most similar one near it, and returns the stray ones."""
    y, x = np.divmod(np.flatnonzero(indices == NONE), SIDE)
    if len(x) > MAX_EDGE:
        indices[y, x] = 0
        return np.asarray((x + 1j * y)[:: len(x) // 1000])
    near = np.zeros((len(x), NONE + 1), bool)
    padded = np.pad(indices, REACH, constant_values=NONE)
    around = padded.take((y * len(padded) + x)[:, None] + NEIGHBOURS[0] * len(padded) + NEIGHBOURS[1])
    near[np.arange(len(x))[:, None], around] = True
    near = near[:, : len(colours)]
    pixels, flat = rgba[y, x, :3].astype(np.int32), np.array(colours, np.int32)
    indices[y, x] = _most_similar(pixels, flat, near)
    # An edge mixes the colours beside it, and perhaps black, so it is never brighter than they are.
    brightest = np.max([near[:, [index]] * colour for index, colour in enumerate(flat)], axis=0)
    stray = (pixels > brightest + 24).any(axis=1)
    return np.asarray((x + 1j * y)[stray])


def _most_similar(pixels: NDArray[np.int32], flat: NDArray[np.int32], near: Mask) -> NDArray[np.intp]:
    """Edges darken a colour. So a grey pixel is white's or black's, even where red is closer."""
    products, squares = pixels @ flat.T, (flat**2).sum(axis=1)
    brightness = np.clip(products / np.maximum(squares, 1), 0, 1)
    # Both are squared distances, less the pixel's own square: to the colour, and to its closest shade.
    plain, shaded = squares - 2 * products, brightness * (brightness * squares - 2 * products)
    far = ~near * 8 * 255**2
    best, darkest = (shaded + plain / 100 + far).argmin(axis=1), squares.argmin()
    is_darker = (plain + far)[:, darkest] < plain[np.arange(len(best)), best]
    return np.asarray(np.where(is_darker, darkest, best))


def _inner(mask: Mask) -> Mask:
    """The pixels whose eight neighbours are all in the mask. The result lacks the border."""
    across = mask[:, :-2] & mask[:, 1:-1] & mask[:, 2:]
    return across[:-2] & across[1:-1] & across[2:]


def _thick(mask: Mask) -> Mask:
    """The parts that are three pixels wide, or two along the canvas's edge."""
    return ~_inner(~np.pad(_inner(np.pad(mask, 1, "edge")), 1))
