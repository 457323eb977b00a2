"""The journal as one web page, which needs no script, network or other file."""

from jinja2 import Environment, PackageLoader, StrictUndefined

from oracle.journal.journal import Journal
from oracle.journal.map import draw
from oracle.store.markdown import lonelog


def render(journal: Journal) -> str:
    templates = Environment(
        loader=PackageLoader("oracle.journal"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    templates.filters["lonelog"] = lonelog
    drawing = draw(journal.map) if journal.map and journal.map["places"] else None
    return templates.get_template("page.html").render(journal=journal, drawing=drawing)
