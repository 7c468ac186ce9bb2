"""Converting Matplotlib's SVG so that it can sit inside a page, beside other charts."""

import json
import re
from xml.etree import ElementTree

from selector.reports.text import as_typed

FONT = "-apple-system, 'Segoe UI', Roboto, 'Liberation Sans', sans-serif"
FAMILY = re.compile(r"'DejaVu Sans'[^;]*")
MAX_SCALE = 1.4  # pixels per point: beyond this, its font would outgrow the page's


def mark_url(tip: str, point: int | None = None) -> str:
    """Encode a mark's tooltip, and the index that a click on it reports, as a URL for Matplotlib to carry."""
    return json.dumps([as_typed(tip), point])


def _link_to_tooltip(link: ElementTree.Element, clickable: bool) -> None:
    tip, point = json.loads(link.attrib["href"])
    link.tag, link.attrib = "g", {} if point is None else {"data-point": str(point)}
    if clickable and point is not None:
        link.attrib |= {"tabindex": "0", "role": "button", "cursor": "pointer"}
    link.insert(0, title := ElementTree.Element("title"))
    title.text = tip


def inlined(svg: str, label: str, clickable: bool) -> str:
    """The SVG, scaled to its container and in the page's font, with no style sheet or link that reaches outside it."""
    root = ElementTree.fromstring(svg)
    for element in list(root.iter()):
        element.tag = element.tag.rpartition("}")[2]
        element.attrib = {name.rpartition("}")[2]: value for name, value in element.attrib.items()}
        element[:] = [child for child in element if not child.tag.endswith(("}metadata", "}style"))]
        if element.tag == "g":
            element.attrib.pop("id", None)  # such as "axes_1", which every chart has
        elif element.tag == "text":
            element.set("style", FAMILY.sub(FONT, element.attrib["style"]))
    for link in list(root.iter("a")):
        _link_to_tooltip(link, clickable)
    box = root.attrib["viewBox"]
    root.attrib = {
        "viewBox": box,
        "role": "group",
        "aria-label": as_typed(label),
        "stroke-linejoin": "round",
        "style": f"display: block; width: 100%; max-width: {MAX_SCALE * float(box.split()[2]):.0f}px; height: auto",
    }
    return ElementTree.tostring(root, "unicode", short_empty_elements=False)
