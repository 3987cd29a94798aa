import random

from sorting import merge_sort

for size in (0, 1, 2, 3, 100, 10_000):
    items = [random.randrange(-size, size) for _ in range(size)]
    assert merge_sort(items.copy()) == sorted(items), f"{size} items come out in the wrong order"
