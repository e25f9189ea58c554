"""Runs faiss's greedy residual quantizer, on one thread, as a peer for olfsim.

  residual.py error TRAIN.npy TEST.npy STAGES CELLS SEEDS   prints the mean test error
  residual.py time TRAIN.npy TEST.npy STAGES CELLS          prints the best seconds to encode TEST
"""

import sys
import time

import faiss
import numpy as np


def train(rows: np.ndarray, stages: int, cells: int, seed: int) -> faiss.ResidualQuantizer:
    quantizer = faiss.ResidualQuantizer(rows.shape[1], stages, cells.bit_length() - 1)
    quantizer.train_type = faiss.ResidualQuantizer.Train_default
    quantizer.max_beam_size = 1
    quantizer.cp.seed = seed
    quantizer.cp.min_points_per_centroid = 1
    quantizer.train(rows)
    return quantizer


def error(quantizer: faiss.ResidualQuantizer, rows: np.ndarray) -> float:
    misses = quantizer.decode(quantizer.compute_codes(rows)).astype(np.float64) - rows
    return float((misses**2).sum(axis=1).mean())


def seconds(quantizer: faiss.ResidualQuantizer, rows: np.ndarray) -> float:
    start = time.perf_counter()
    quantizer.compute_codes(rows)
    return time.perf_counter() - start


def main(job: str, train_path: str, test_path: str, stages: str, cells: str, seeds: str = "1") -> None:
    faiss.omp_set_num_threads(1)
    rows, tests = np.load(train_path), np.load(test_path)
    quantizers = [train(rows, int(stages), int(cells), seed) for seed in range(int(seeds))]
    if job == "error":
        print(np.mean([error(quantizer, tests) for quantizer in quantizers]))
    else:
        print(min(seconds(quantizers[0], tests) for _ in range(3)))


if __name__ == "__main__":
    main(*sys.argv[1:])
