"""Matplotlib's SVG, made fit to stand inside a page beside other charts."""

import json
import re
from xml.etree import ElementTree

from selector.reports.text import as_typed

FONT = "-apple-system, 'Segoe UI', Roboto, 'Liberation Sans', sans-serif"
FAMILY = re.compile(r"'DejaVu Sans'[^;]*")
LARGEST = 1.4  # pixels to a point: beyond this, its type would outgrow the page's


def tag(tip: str, point: int | None = None) -> str:
    """Given to Matplotlib as a mark's URL. It becomes the mark's tooltip, and the number that a click gives."""
    return json.dumps([as_typed(tip), point])


def _mark(link: ElementTree.Element, clickable: bool) -> None:
    tip, point = json.loads(link.attrib["href"])
    link.tag, link.attrib = "g", {} if point is None else {"data-point": str(point)}
    if clickable and point is not None:
        link.attrib |= {"tabindex": "0", "role": "button", "cursor": "pointer"}
    link.insert(0, title := ElementTree.Element("title"))
    title.text = tip


def inlined(drawn: str, label: str, clickable: bool) -> str:
    """It scales to its box, takes the reader's own type, and has no style sheet or link to reach beyond itself."""
    root = ElementTree.fromstring(drawn)
    for element in list(root.iter()):
        element.tag = element.tag.rpartition("}")[2]
        element.attrib = {name.rpartition("}")[2]: own for name, own in element.attrib.items()}
        element[:] = [child for child in element if not child.tag.endswith(("}metadata", "}style"))]
        if element.tag == "g":
            element.attrib.pop("id", None)  # such as "axes_1", which every chart has
        elif element.tag == "text":
            element.set("style", FAMILY.sub(FONT, element.attrib["style"]))
    for link in list(root.iter("a")):
        _mark(link, clickable)
    box = root.attrib["viewBox"]
    root.attrib = {
        "viewBox": box,
        "role": "group",
        "aria-label": as_typed(label),
        "stroke-linejoin": "round",
        "style": f"display: block; width: 100%; max-width: {LARGEST * float(box.split()[2]):.0f}px; height: auto",
    }
    return ElementTree.tostring(root, "unicode", short_empty_elements=False)
