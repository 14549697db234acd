"""Room on Python's stack of frames, which it takes from the system 16 kB at a time.

It gives each piece back as soon as it is empty. So a loop that happens to call across the end of
one maps and unmaps memory with every call, and under pytest's deep stack that is a tenth of the
tests' time.
"""

_SLOTS = 2**16  # Python rounds such a frame's piece up to twice its size


def make_room_under(function):
    """Give it so large a frame that all it calls fits in the rest of the same piece."""
    function.__code__ = function.__code__.replace(co_stacksize=_SLOTS)
    return function
