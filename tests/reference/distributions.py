"""Quantiles and densities of the model's two distributions, in 60-digit arithmetic.

    python3 distributions.py > distributions.json        (needs mpmath)
"""

import json

import mpmath as mp

mp.mp.dps = 60


def invert(tail, target, low, high):
    """The x between e^low and e^high at which the decreasing `tail` equals `target`."""
    low, high = mp.mpf(low), mp.mpf(high)
    for _ in range(66):
        middle = (low + high) / 2
        low, high = (middle, high) if tail(mp.exp(middle)) > target else (low, middle)
    return mp.exp(low)


def student_t(nu, level):
    nu = mp.mpf(nu)

    def tails(t):
        if nu < 100:
            return mp.betainc(nu / 2, 0.5, 0, nu / (nu + t * t), regularized=True)
        return 1 - mp.betainc(0.5, nu / 2, 0, t * t / (nu + t * t), regularized=True)

    t = invert(tails, 1 - mp.mpf(level), -12, 400 if nu < 100 else 2.2)
    density = (1 + t * t / nu) ** (-(nu + 1) / 2) / mp.sqrt(nu) / mp.beta(nu / 2, 0.5)
    return [float(v) for v in (nu, level, t, density)]


def inverse_chi_squared(nu, p):
    """With scale 1."""
    shape = mp.mpf(nu) / 2
    low, high = (-400, 8) if nu < 100 else (mp.log(shape) - 60 / mp.sqrt(nu) / 6, mp.log(shape) + 10 / mp.sqrt(nu))

    def upper(g):
        return 1 - g**shape * mp.exp(-g) / mp.gamma(shape + 1) * mp.hyp1f1(1, shape + 1, g, maxterms=10**6)

    g = invert(upper, mp.mpf(p), low, high)
    variance = shape / g
    return [float(v) for v in (nu, p, variance, g**shape * mp.exp(-g) / mp.gamma(shape) / variance)]


def table(rows):
    return "[\n" + ",\n".join(json.dumps(row) for row in rows) + "\n]"


DOFS = [0.05, 0.11, 0.3, 0.99, 1, 1.7, 2, 4.5, 9, 17, 33, 79, 101, 232, 236, 900, 1e4, 1e5, 2e5]
t_rows = [student_t(nu, level) for nu in DOFS + [1e7, 1e9] for level in (1e-4, 0.2, 0.5, 0.8, 0.95, 0.999, 1 - 1e-7)]
noise_rows = [inverse_chi_squared(nu, p) for nu in DOFS + [3e5, 5e6] for p in (1e-6, 0.025, 0.5, 0.975)]
print(f'{{"studentT": {table(t_rows)},\n"inverseChiSquared": {table(noise_rows)}}}')
