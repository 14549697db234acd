"""When Python looks for garbage. No table can play while it does.

Young objects are looked through often, and quickly. A look through the old ones takes a tenth of a
second or more and finds little, so it waits for a lull.
"""

import gc
import sys
import threading
import time

LULL = 10  # seconds, in which the process has used no more than...
IDLE = 0.01  # ...this share of a core
LONGEST_WAIT = 600  # seconds, for a lull
GROWTH = 1.25  # since the last look, which makes another due; Python's own rule
_NEVER = 2**30


def start() -> None:
    """Call once the code is loaded. That lives for ever, and is never looked through again."""
    gc.collect()
    gc.freeze()
    gc.set_threshold(10_000, 2, _NEVER)  # the middle generation stays small, and so quick
    threading.Thread(target=_repeat, name="garbage", daemon=True).start()


def _repeat() -> None:
    while True:
        collect_when_due()


def collect_when_due() -> None:
    due_at = GROWTH * sys.getallocatedblocks()
    while sys.getallocatedblocks() < due_at:
        time.sleep(LULL)
    for _ in range(LONGEST_WAIT // LULL):
        used = time.process_time()
        time.sleep(LULL)
        if time.process_time() - used <= IDLE * LULL:
            break
    gc.collect()
