import os
import random
import time

from sorting import merge_sort

# A candidate and the best so far get the same fresh seed, so a change cannot be fitted to one input.
random.seed(int(os.environ.get("JUMAR_SEED", 0)))
items = [random.randrange(10**6) for _ in range(10_000)]
began = time.process_time()
merge_sort(items)
print(f"{(time.process_time() - began) * 1000:.3f} ms")
