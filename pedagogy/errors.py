"""The one exception for data that cannot be analysed."""


class DataError(ValueError):
    """A refusal of the user's data: it names the place and says what to do.

    Its `id`, such as "constant-column", is the same in every language.
    """

    def __init__(self, message: str, id: str = "") -> None:
        super().__init__(message)
        self.id = id

    def _render_traceback_(self) -> list[str]:
        """Show only the message in Jupyter: the fault is in the data, not in the call stack."""
        return [f"DataError: {self}"]
