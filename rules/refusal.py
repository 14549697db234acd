class Refusal(Exception):
    """A request that can't be met. The message is for the person who asked, and names the cause."""
