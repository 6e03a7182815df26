"""The comparison with brute force is in test_viterbi.py."""

import numpy as np
import pytest

from lecture_lib.forward_backward import forward_backward


@pytest.mark.parametrize("length", [1, 8, 1000])
def test_it_agrees_with_hmmlearn(length):
    rng = np.random.default_rng(length)
    peer = pytest.importorskip("hmmlearn.hmm").CategoricalHMM(5, n_features=9)
    peer.startprob_ = rng.dirichlet(np.ones(5))
    peer.transmat_ = rng.dirichlet(np.ones(5), 5)
    peer.emissionprob_ = rng.dirichlet(np.ones(9), 5)
    x = rng.integers(9, size=length)
    log_likelihood, probabilities = peer.score_samples(x[:, None])

    ours = forward_backward(
        *map(np.log, [peer.startprob_, peer.transmat_, peer.emissionprob_.T[x]])
    )
    assert ours.log_likelihood == pytest.approx(log_likelihood, rel=1e-10)
    assert ours.probabilities == pytest.approx(probabilities, abs=1e-8)


def test_a_path_that_falls_far_behind_can_still_be_the_only_one():
    never = -np.inf
    posterior = forward_backward([0, -2000], [[0, never], [never, 0]], [[0, 0], [never, 0]])
    assert posterior.log_likelihood == -2000
    assert posterior.probabilities.tolist() == [[0, 1], [0, 1]]
