"""The templates, and highlighted text for notebooks, as HTML that needs nothing else."""

from collections.abc import Iterable
from functools import cache, partial

import jinja2
from spacy.tokens import Doc, Span
from spacy.util import is_in_jupyter

from ..errors import PolarityError
from .escaping import printable
from .explained import Explained


@cache
def template(name: str) -> jinja2.Template:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader(__package__, "templates"),
        autoescape=True,
        trim_blocks=True,
        lstrip_blocks=True,
        undefined=jinja2.StrictUndefined,
    )
    environment.filters["printable"] = partial(printable, keep="\t\r\n")
    environment.filters["signed"] = _signed
    environment.filters["thousands"] = "{:,}".format
    return environment.get_template(name)


def _signed(value: float) -> str:
    # Adding 0 turns -0.0 into 0.0.
    return f"{round(value, 2) + 0:+.2f}".replace("-", "\u2212")


def render(
    docs: Doc | Span | Iterable[Doc | Span], *, page: bool = False, jupyter: bool | None = None
) -> str | None:
    """Highlight the scored terms, in the manner of `displacy.render`.

    page: Return a whole web page rather than a fragment.
    jupyter: Display the result rather than return it. By default, done in a notebook.
    """
    items = []
    for doc in [docs] if isinstance(docs, Doc | Span) else docs:
        if not isinstance(doc, Doc | Span):
            raise PolarityError(f"Can't render a {type(doc).__name__}. Pass nlp(text) or a Span.")
        offset = doc.start_char if isinstance(doc, Span) else 0
        if (terms := doc._.polarity_explanation) is None:
            raise PolarityError(f"The text {doc.text[:40]!r} has no scores. Pass nlp(text).")
        items.append(Explained(doc.text, terms, doc._.polarity_label, offset=offset))
    html = template("texts.html").render(items=items, page=page)
    if jupyter or (jupyter is None and is_in_jupyter()):
        from IPython.display import HTML, display

        display(HTML(html))
        return None
    return html
