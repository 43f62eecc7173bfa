"""The `python -m spacy polarity` commands.

Each public module here adds its own with `@app.command()`. Every `spacy` command imports them all,
so they import anything heavy inside the command.
"""

import importlib
import pkgutil
from typing import Any

import typer
from spacy.cli import app as spacy_app
from typer.core import TyperGroup

from ..errors import PolarityError
from ..report.escaping import printable


class _Commands(TyperGroup):
    def invoke(self, ctx: Any) -> Any:
        try:
            return super().invoke(ctx)
        except BrokenPipeError:
            raise  # As after `| head`. Typer ends quietly.
        except (PolarityError, OSError) as error:
            typer.echo(f"Error: {printable(str(error))}", err=True)
            raise typer.Exit(1) from error


app = typer.Typer(
    name="polarity", cls=_Commands, help="Score, explain and train polarity.", no_args_is_help=True
)
spacy_app.add_typer(app)


@app.callback()
def _group() -> None:
    """Keeps the commands a group, however few there are."""


for _module in pkgutil.iter_modules(__path__):
    if not _module.name.startswith("_"):
        importlib.import_module(f"{__name__}.{_module.name}")
