"""A weapon's magic plus, which is always written with its sign."""

from designer.rules.book.classes import BONUSES
from designer.ui.text_size import em
from designer.ui.widgets.fields import NumberField


class PlusField(NumberField):
    def __init__(self) -> None:
        super().__init__("Magic plus", BONUSES)
        self.setToolTip("The weapon's magic plus, to hit and to damage")
        self.setFixedWidth(em(3.9))

    def textFromValue(self, value: int) -> str:
        return f"{value:+}"
