"""Steps a second of 64 copies of cart-pole under random actions, and of Gymnasium's own. Arguments: the command."""

import statistics
import sys
import time
from typing import Any

import aorsim
import gymnasium

COPIES, ROUNDS, STEPS = 64, 15, 200
# V8 takes about so many steps to compile what they run.
WARM_UP_STEPS = 1500


def rate_of(env: gymnasium.vector.VectorEnv[Any, Any, Any], steps: int = STEPS) -> float:
    actions = [env.action_space.sample() for _ in range(steps)]
    start = time.perf_counter()
    for action in actions:
        env.step(action)
    return COPIES * steps / (time.perf_counter() - start)


ours = aorsim.VectorEnv("cart-pole", COPIES, command=sys.argv[1:])
theirs = gymnasium.make_vec("CartPole-v1", COPIES, vectorization_mode="sync")
for each in (ours, theirs):
    each.reset(seed=1)
    rate_of(each, WARM_UP_STEPS)
rates = [(rate_of(ours), rate_of(theirs)) for _ in range(ROUNDS)]
print(statistics.median(a for a, _ in rates), statistics.median(a / b for a, b in rates))
