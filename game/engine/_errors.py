"""Text that can't be read and actions that can't be played are different errors."""


class NotationError(ValueError):
    """The text is not a card, deck, position or action."""


class IllegalActionError(ValueError):
    """The action is well formed, but the rules don't allow it here."""
