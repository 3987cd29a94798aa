"""A small neural network fits a surface by stochastic gradient descent. It prints the log of its error."""

import math
import os
import random

RATE = 0.004  # tune: 0.001..0.3
MOMENTUM = 0.3  # tune: 0.0..0.95
DECAY = 0.01  # tune: 0.00001..0.1
SCALE = 0.4  # tune: 0.1..4.0
BIAS = 0.1  # tune: 0.01..3.0
WARMUP = 200  # tune: 1..400
FINAL = 0.9  # tune: 0.01..1.0
CLIP = 0.3  # tune: 0.1..10.0
JITTER = 0.2  # tune: 0.001..0.5
AVERAGE = 0.5  # tune: 0.001..1.0


def target(x, y):
    return math.sin(2 * x) * y + 0.5 * math.cos(3 * y)


def train(seed, steps=1000, width=12):
    draw = random.Random(seed)
    units = [[draw.gauss(0, spread) for spread in (SCALE, SCALE, BIAS, 0.3)] for _ in range(width)]
    speeds, means = [[0.0] * 4 for _ in units], [unit[:] for unit in units]
    for step in range(steps):
        x, y = draw.uniform(-1.5, 1.5), draw.uniform(-1.5, 1.5)
        wanted = target(x, y) + draw.gauss(0, 0.2)
        x, y = x + draw.gauss(0, JITTER), y + draw.gauss(0, JITTER)
        hidden = [math.tanh(a * x + b * y + c) for a, b, c, _ in units]
        error = max(
            -CLIP, min(CLIP, sum(h * unit[3] for h, unit in zip(hidden, units, strict=True)) - wanted)
        )
        rate = RATE * min(1, (step + 1) / WARMUP) * (1 - (1 - FINAL) * step / steps)
        for h, unit, speed, mean in zip(hidden, units, speeds, means, strict=True):
            back = error * unit[3] * (1 - h * h)
            for n, slope in enumerate((back * x, back * y, back, error * h)):
                speed[n] = MOMENTUM * speed[n] + slope + DECAY * unit[n]
                unit[n] = max(-50, min(50, unit[n] - rate * speed[n]))
                mean[n] += AVERAGE * (unit[n] - mean[n])
    grid = [(i / 4, j / 4) for i in range(-6, 7) for j in range(-6, 7)]
    errors = [sum(d * math.tanh(a * x + b * y + c) for a, b, c, d in means) - target(x, y) for x, y in grid]
    return math.log(sum(e * e for e in errors) / len(errors))


if __name__ == "__main__":
    print(train(int(os.environ["JUMAR_SEED"])))
