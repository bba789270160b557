"""The answers to a table's offer. Taking it is an edit. Declining it changes nothing but what is asked."""

from dataclasses import replace

from core.base.text import Text
from rimegui.state.app_state import AppState
from rimegui.state.document import DECLINED_OFFER


def take_offer(state: AppState) -> None:
    if offer := state.document.open_offer:
        stepping = state.recipe.stepping
        description = Text("“{button}”", button=offer.label)
        state.set_stepping(replace(stepping, steps=(*stepping.steps, *offer.steps)), description)


def decline_offer(state: AppState) -> None:
    if offer := state.document.open_offer:
        state.note_view(**{DECLINED_OFFER: offer.options})


def reopen_offer(state: AppState) -> None:
    state.note_view(**{DECLINED_OFFER: None})
