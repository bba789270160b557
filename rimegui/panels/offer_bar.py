"""Asks whether a log or a long table should become one row for each customer, or be clustered in another way."""

from functools import partial

from PySide6.QtWidgets import QWidget

from core.base.text import Text, tr
from core.prepare.offers.offer import Offer, RecipeOffer
from core.prepare.recipe import Recipe
from core.steps.steps import RollUp
from rimegui.files import asking
from rimegui.files.asking import Button
from rimegui.state.app_state import AppState
from rimegui.state.offering import decline_offer, take_offer
from rimegui.widgets.controls import button, label, literal
from rimegui.widgets.layouts import STRETCH, column, frame, row

_TAKE = Button.Yes
_DECLINE = Button.No


class OfferBar(QWidget):
    """It stays until it is answered. Whoever presses Run without an answer about steps is asked then, once."""

    def __init__(self, state: AppState, parent: QWidget) -> None:
        super().__init__(parent)
        self._state = state
        self.question = label(role="question", wrap=True)
        self.detail = label(wrap=True)
        self.take_button = button("", partial(take_offer, state), "primary")
        self.decline_button = button("", partial(decline_offer, state))
        answers = row(self.take_button, self.decline_button, STRETCH, margin=(0, 4, 0, 0), gap=8)
        box = frame(column(self.question, self.detail, answers, margin=(14, 10, 14, 12), gap=4), "note")
        self.setLayout(row(box, margin=(10, 10, 10, 4)))

        for signal in (state.document_changed, state.view_changed, state.stepping_changed):
            signal.connect(self._refresh)
        state.run_needs_answer.connect(self._ask_before_running)
        self._refresh()

    def _refresh(self) -> None:
        document = self._state.document
        offer = document.open_offer or document.open_recipe_offer
        self.setVisible(offer is not None)
        self.setEnabled(not self._state.is_stepping)
        if offer:
            self.question.setText(str(offer.question))
            self.detail.setText(str(offer.detail))
            self.take_button.setText(literal(offer.label))
            self.decline_button.setText(literal(_declining_label(offer)))

    def _ask_before_running(self, recipe: Recipe, description: Text) -> None:
        state = self._state
        offer = state.document.open_offer
        assert offer
        answer = asking.ask(
            self.window(),
            str(offer.question),
            _TAKE | _DECLINE | Button.Cancel,
            default=_TAKE,
            detail=str(offer.detail),
            labels={
                _TAKE: str(offer.running_label or _taking_label(offer)),
                _DECLINE: str(offer.declining_label or Text("Cluster the lines as they are")),
            },
        )
        # Another table may have arrived behind the question.
        if answer not in (_TAKE, _DECLINE) or state.document.open_offer is not offer:
            return
        if answer == _TAKE:
            take_offer(state)
        else:
            decline_offer(state)
        state.run(recipe, description)


def _declining_label(offer: Offer | RecipeOffer) -> Text:
    return offer.declining_label or Text("Keep the lines as they are")


def _taking_label(offer: Offer) -> str:
    measures = [measure for step in offer.steps if isinstance(step, RollUp) for measure in step.measures]
    only_spreads = all(measure.spread_by for measure in measures)
    return tr("Spread and run") if only_spreads else tr("Roll up and run")
