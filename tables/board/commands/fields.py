from typing import Annotated

from pydantic import AfterValidator, Field

from rules.board.geometry import rounded

_Number = Annotated[float, Field(ge=-1000, le=1000)]
Place = Annotated[tuple[_Number, _Number], AfterValidator(rounded)]
Line = Annotated[tuple[Place, ...], Field(min_length=1, max_length=500)]
