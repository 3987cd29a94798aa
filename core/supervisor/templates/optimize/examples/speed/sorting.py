from bisect import insort

SHORT = 1  # tune: 1..4096


def merge_sort(items: list[int]) -> list[int]:
    result: list[int] = []
    if len(items) <= SHORT:
        for item in items:
            insort(result, item)
        return result
    left, right = merge_sort(items[: len(items) // 2]), merge_sort(items[len(items) // 2 :])
    while left and right:
        result.append(left.pop() if left[-1] > right[-1] else right.pop())
    return left + right + result[::-1]
