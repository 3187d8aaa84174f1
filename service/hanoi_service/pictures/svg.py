"""Elements are built as a tree, so that a label can only ever be text."""

from unicodedata import east_asian_width
from xml.etree.ElementTree import Element, SubElement, tostring

INK = "#767676"
"""The one grey with a contrast of 4.5 against both white and black."""
DARK = "#14171c"


def picture(width: float, height: float, title: str) -> Element:
    root = Element("svg", xmlns="http://www.w3.org/2000/svg", role="img")
    size = {
        "viewBox": f"0 0 {width:.0f} {height:.0f}",
        "width": round(width),
        "height": round(height),
    }
    _set(root, **size, font_family="system-ui, sans-serif", text_anchor="middle")
    add(root, "title", title)
    return root


def add(parent: Element, tag: str, content: str | None = None, /, **attributes: object) -> Element:
    element = SubElement(parent, tag)
    element.text = content
    _set(element, **attributes)
    return element


def _set(element: Element, **attributes: object) -> None:
    for name, value in attributes.items():
        element.set(
            name.replace("_", "-"), f"{value:.1f}" if isinstance(value, float) else str(value)
        )


def add_label(parent: Element, label: str, x: float, y: float, room: float) -> None:
    """A long label shrinks to fit its room."""
    width = sum(1.05 if east_asian_width(char) in "WF" else 0.68 for char in label)
    add(
        parent,
        "text",
        label,
        x=x,
        y=y,
        font_size=min(18.0, room / width),
        font_weight=600,
        fill=INK,
    )


def to_bytes(root: Element) -> bytes:
    return tostring(root, "unicode").encode()
