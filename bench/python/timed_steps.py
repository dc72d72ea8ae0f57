"""For python.bench.ts. For each line of input, steps a batch and prints what that took and gave."""

import json
import sys
import time

import numpy as np

import tickloom

file, worlds, workers, steps = sys.argv[1], *map(int, sys.argv[2:])
choices = [(np.arange(worlds) + shift) % 3 for shift in range(3)]

with tickloom.VectorEnv(file, worlds, workers=workers) as envs:
    envs.reset(seed=0)
    for _ in sys.stdin:
        start = time.perf_counter()
        for step in range(steps):
            observations, *_rest = envs.step(choices[step % 3])
        milliseconds = 1000 * (time.perf_counter() - start)
        print(json.dumps([milliseconds, observations.ravel().tolist()]), flush=True)
