"""Helpers that build SVG. Elements are built as a tree, so that a label can only ever be text."""

from collections.abc import Iterable
from unicodedata import category
from xml.etree.ElementTree import Element, SubElement, tostring

INK = "#767676"
"""The one grey with a contrast of 4.5 against both white and black."""
DARK = "#14171c"
_PLATE = "#f1efe9"
_LABEL_SIZE = 16
_LABEL_PADDING = 8
_LABEL_HEIGHT = 26


def new_picture(width: float, height: float, title: str, left: float = 0) -> Element:
    """Return the root element of an empty picture, whose left edge is at x = `left`."""
    root = Element("svg", xmlns="http://www.w3.org/2000/svg", role="img")
    size = {
        "viewBox": f"{left:.0f} 0 {width:.0f} {height:.0f}",
        "width": round(width),
        "height": round(height),
    }
    _set_attributes(root, **size, font_family="system-ui, sans-serif", text_anchor="middle")
    add(root, "title", title)
    return root


def with_noun(number: int, noun: str) -> str:
    """Return a number with its noun, such as `1 move` or `7 moves`."""
    return f"{number} {noun}{'' if number == 1 else 's'}"


def add(parent: Element, tag: str, content: str | None = None, /, **attributes: object) -> Element:
    """Add a child element and return it. A keyword such as `font_size` becomes `font-size`."""
    element = SubElement(parent, tag)
    element.text = content
    _set_attributes(element, **attributes)
    return element


def _set_attributes(element: Element, **attributes: object) -> None:
    for name, value in attributes.items():
        element.set(
            name.replace("_", "-"), f"{value:.1f}" if isinstance(value, float) else str(value)
        )


def _width_in_ems(character: str) -> float:
    """Return an upper bound on a character's width in common bold fonts.

    The viewer's font is not known.
    """
    if category(character) in ("Mn", "Me", "Cf"):
        return 0.15
    is_wide = not character.isascii() or character in "MWmw@%"
    return 1.15 if is_wide else 0.8


def label_width(labels: Iterable[str]) -> float:
    """Return the width that the widest label needs, with its padding.

    Labels are never shrunk, so a picture makes way for them.
    """
    return (
        max(sum(map(_width_in_ems, label)) for label in labels) * _LABEL_SIZE + 2 * _LABEL_PADDING
    )


def add_label(parent: Element, label: str, x: float, y: float) -> None:
    """Add a label centred on x and y, on a plate so that it reads on a page of any colour."""
    width = label_width([label])
    corner = {"x": x - width / 2, "y": y - _LABEL_HEIGHT / 2}
    add(parent, "rect", **corner, width=width, height=_LABEL_HEIGHT, rx=7, fill=_PLATE)
    baseline = y + _LABEL_SIZE / 3
    add(parent, "text", label, x=x, y=baseline, font_size=_LABEL_SIZE, font_weight=600, fill=DARK)


def to_bytes(root: Element) -> bytes:
    return tostring(root, "unicode").encode()
