"""What all lists have in common: a window, a style, and the frame of a page (see `pages.py`)."""

import secrets
from dataclasses import dataclass

from marshmallow import Schema

from hanoi_contract.schemas.answer_schema import AnswerSchema, Big, text
from hanoi_contract.schemas.puzzles import Window, WindowFields
from hanoi_contract.schemas.request_fields import Choice, Flag, Name, Text
from hanoi_contract.schemas.request_schema import JsonObject, RequestSchema
from hanoi_core.serving import FORMATS, Style, Template


class StyleFields(Schema):
    """How a list is written."""

    format = Choice("`json` is one page; the others stream the whole window.", FORMATS)
    template = Text(
        "The shape of a move in text and in solutions, with {disk}, {from}, {to}, {size} and "
        "{color} replaced. Default: {disk}{from}{to}."
    )
    header = Flag(
        "CSV has a header row unless false. Solutions as text get two header lines if true."
    )


def style_of(checked: JsonObject) -> Style:
    template = Template(checked["template"]) if "template" in checked else Style.template
    return Style(checked.get("format", "json"), template, checked.get("header"))


class SeedField(Schema):
    """For whatever is drawn at random."""

    seed = Name("The same seed draws the same items, within a release. Default: a random one.")


def seed_of(checked: JsonObject) -> str:
    """Return the request's seed, or a random one if it gave none."""
    return str(checked["seed"]) if "seed" in checked else secrets.token_hex(6)


class ListFields(WindowFields, StyleFields):
    """A window and a style."""


@dataclass(frozen=True)
class Paging:
    """The part of a list that is wanted, and the style in which it is to be written."""

    window: Window
    style: Style
    query: JsonObject
    """All of the request's fields, which the link to the next page repeats."""

    @classmethod
    def of(cls, checked: JsonObject) -> "Paging":
        return cls(Window.of(checked), style_of(checked), checked)


class ListRequest(RequestSchema[Paging], ListFields):
    """For a list that its path names."""

    def build(self, checked: JsonObject) -> Paging:
        return Paging.of(checked)


class PageSchema(AnswerSchema):
    """A page is dumped without its `items`, which a renderer writes far faster."""

    total = Big("Null for searched solutions that have not been counted.", allow_none=True)
    offset = Big()
    next = text("The next page's URL, relative to the server; null at the end.", allow_none=True)
