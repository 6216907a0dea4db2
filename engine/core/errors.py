"""The one error that is meant for users to read."""


class Invalid(ValueError):
    """Input that has no meaning. The message is a sentence that names the cause."""
