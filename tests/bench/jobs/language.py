"""A tiny language model learns a made-up language with Adam. It prints its cross-entropy on unseen text."""

import math
import os
import random

RATE = 0.02  # tune: 0.002..1.0
BETA1 = 0.9  # tune: 0.0..0.99
BETA2 = 0.95  # tune: 0.5..0.9999
EPSILON = 0.01  # tune: 0.00000001..1.0
DECAY = 0.1  # tune: 0.0001..1.0
SCALE = 0.8  # tune: 0.01..2.0
WARMUP = 100  # tune: 1..500
FINAL = 0.5  # tune: 0.01..1.0
SMOOTHING = 0.1  # tune: 0.001..0.5
DROPOUT = 0.2  # tune: 0.001..0.6
LETTERS, WIDTH = 10, 5


def softmax(logits):
    top = max(logits)
    weights = [math.exp(each - top) for each in logits]
    total = sum(weights)
    return [each / total for each in weights]


def write(draw, length):
    """Each letter depends on the two before it."""
    rules = random.Random(0)
    near, far = ([[rules.gauss(0, s) for _ in range(LETTERS)] for _ in range(LETTERS)] for s in (2, 1))
    text = [0, 1]
    for _ in range(length):
        chances = softmax([a + b for a, b in zip(near[text[-1]], far[text[-2]], strict=True)])
        text += draw.choices(range(LETTERS), chances)
    return text


def train(seed, steps=700):
    draw = random.Random(seed)
    rows = [[draw.gauss(0, SCALE) for _ in range(WIDTH)] for _ in range(3 * LETTERS)]
    first, second = ([[0.0] * WIDTH for _ in rows] for _ in range(2))
    updates = [0] * len(rows)

    def predict(text, n, mask):
        used = LETTERS + text[n - 1], 2 * LETTERS + text[n - 2]
        hidden = [(a + b) * m for a, b, m in zip(rows[used[0]], rows[used[1]], mask, strict=True)]
        return used, hidden, softmax([sum(map(float.__mul__, hidden, row)) for row in rows[:LETTERS]])

    text = write(draw, steps)
    for step in range(steps):
        mask = [(draw.random() > DROPOUT) / (1 - DROPOUT) for _ in range(WIDTH)]
        used, hidden, chances = predict(text, step + 2, mask)
        errors = [chance - SMOOTHING / LETTERS for chance in chances]
        errors[text[step + 2]] -= 1 - SMOOTHING
        back = [m * sum(e * rows[k][i] for k, e in enumerate(errors)) for i, m in enumerate(mask)]
        slopes = {k: [e * h for h in hidden] for k, e in enumerate(errors)} | dict.fromkeys(used, back)
        rate = RATE * min(1, (step + 1) / WARMUP) * (1 - (1 - FINAL) * step / steps)
        for k, slope in slopes.items():
            updates[k] += 1
            row, mean, square = rows[k], first[k], second[k]
            early1, early2 = 1 - BETA1 ** updates[k], 1 - BETA2 ** updates[k]
            for i, g in enumerate(slope):
                mean[i] += (1 - BETA1) * (g - mean[i])
                square[i] += (1 - BETA2) * (g * g - square[i])
                row[i] -= rate * (mean[i] / early1 / ((square[i] / early2) ** 0.5 + EPSILON) + DECAY * row[i])
    unseen = write(random.Random("unseen"), 400)
    losses = [-math.log(predict(unseen, n, [1] * WIDTH)[2][unseen[n]] + 1e-9) for n in range(2, len(unseen))]
    return sum(losses) / len(losses)


if __name__ == "__main__":
    print(train(int(os.environ["JUMAR_SEED"])))
