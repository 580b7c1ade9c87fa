class AirdateError(Exception):
    """A failure that the user can act on. Its message is one plain line that names the cause."""
