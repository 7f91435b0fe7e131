"""Arguments that several commands take."""

from typing import Annotated

import typer

Language = Annotated[str, typer.Argument(help="A language's code or name, such as sme.")]
