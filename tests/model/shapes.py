"""A reply of many kinds of change, as large as those of play, for tests of schemas."""

from typing import Annotated, Literal, Union

from pydantic import BaseModel, Field, create_model


def reply_schema(nullable=1):
    """`nullable` of the 18 kinds have a key that may be null."""
    kinds = [
        create_model(
            f"Kind{number}",
            op=(Literal[f"op{number}"], f"op{number}"),
            id=(str, Field(max_length=5000, pattern="^[a-z]+$")),
            size=(Literal["few", "many"], "few"),
            states=(list[str], []),
            **({"to": (str | None, None)} if number < nullable else {}),
        )
        for number in range(17)
    ]

    class Clock(BaseModel):
        op: Literal["clock"]
        ends: "list[Change]" = []

    Change = Annotated[Union[*kinds, Clock], Field(discriminator="op")]
    Clock.model_rebuild()

    class Branch(BaseModel):
        means: str
        changes: list[Change] = []

    class Roll(BaseModel):
        success: Branch = Field(description="If it works.")
        failure: Branch

    class Reply(BaseModel):
        changes: list[Change] = []
        roll: Roll | None = None
        prose: str = ""

    return Reply.model_json_schema()
