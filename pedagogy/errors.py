"""The one exception for data that cannot be analysed, and the system's reasons in words."""

from pedagogy.locale import N_, _

# The system gives these in English, whatever the reader's language.
REASONS = (
    N_("No such file or directory"),
    N_("Permission denied"),
    N_("Operation not permitted"),
    N_("Is a directory"),
    N_("Not a directory"),
    N_("File exists"),
    N_("File name too long"),
    N_("Invalid argument"),
    N_("No space left on device"),
    N_("Read-only file system"),
)


def reason(error: OSError) -> str:
    """Why the system could not read or write a file."""
    return _(error.strerror) if error.strerror in REASONS else error.strerror or str(error)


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
