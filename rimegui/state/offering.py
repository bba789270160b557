"""The answers to a table's offer. Taking it is an edit. Declining it changes nothing but what is asked."""

from dataclasses import replace

from core.base.text import Text
from core.prepare.offers.offer import RecipeOffer
from rimegui.state.app_state import AppState
from rimegui.state.document import DECLINED_OFFER, DECLINED_RECIPE_OFFERS


def take_offer(state: AppState) -> None:
    if offer := state.document.open_offer:
        stepping = state.recipe.stepping
        description = Text("“{button}”", button=offer.label)
        state.set_stepping(replace(stepping, steps=(*stepping.steps, *offer.steps)), description)
    elif recipe_offer := state.document.open_recipe_offer:
        take_recipe_offer(state, recipe_offer)


def take_recipe_offer(state: AppState, offer: RecipeOffer) -> None:
    """It is run at once, so that one click shows what it gives."""
    state.run(offer.apply(state.recipe), Text("“{button}”", button=offer.label))


def decline_offer(state: AppState) -> None:
    if offer := state.document.open_offer:
        state.note_view(**{DECLINED_OFFER: offer.options})
    elif recipe_offer := state.document.open_recipe_offer:
        state.note_view(**{DECLINED_RECIPE_OFFERS: [*state.document.declined_recipe_offers, recipe_offer.options]})


def reopen_offer(state: AppState) -> None:
    state.note_view(**{DECLINED_OFFER: None})
