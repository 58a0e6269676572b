"""Prints the values that src/report/statistics/tests.rs expects. Needs scipy and statsmodels."""

from importlib import import_module

# By name, so that the script type-checks where they are not installed.
numpy = import_module("numpy")
optimize = import_module("scipy.optimize")
stats = import_module("scipy.stats")
multitest = import_module("statsmodels.stats.multitest")
tables = import_module("statsmodels.stats.contingency_tables")


def pairs(count: int) -> list[tuple[int, int]]:
    return [(100 + i * 37 % 101, 90 + i * 53 % 97) for i in range(count)]


def branching_factor(generated: int, steps: int, upper: float) -> float:
    def excess(factor: float) -> float:
        return sum(factor**depth for depth in range(1, steps + 1)) - generated

    return float(optimize.brentq(excess, 0, upper, xtol=1e-14))


def main() -> None:
    print("geometric mean", stats.gmean([3, 70, 1200, 45, 9]))
    for wins, losses in [(9, 1), (3, 3), (0, 6), (40, 61), (5100, 4900)]:
        print("sign", wins, losses, stats.binomtest(wins, wins + losses).pvalue)
    print("McNemar", tables.mcnemar([[30, 12], [3, 5]], exact=True).pvalue)
    print("Holm", multitest.multipletests([0.04, 0.001, 0.03, 0.6, 0.012, 0.7], method="holm")[1])
    tied = [1, -1, 2, 2, 0, 3, -2, 5, 5, 7, 0, 4]
    every_sign = stats.PermutationMethod(n_resamples=numpy.inf)
    print("Wilcoxon, ties", stats.wilcoxon(tied, method=every_sign).pvalue)
    print("Wilcoxon, many ties", stats.wilcoxon([i * 7 % 12 - 5 for i in range(200)]).pvalue)
    for count in [12, 30, 90]:
        logs = numpy.log([first / second for first, second in pairs(count)])
        resampled = stats.bootstrap(
            [logs], numpy.mean, n_resamples=200_000, method="percentile", rng=1
        )
        interval = numpy.exp(resampled.confidence_interval)
        # Rounding lets a ratio tie with its reciprocal, as SciPy's manual advises.
        test = stats.wilcoxon(logs.round(12))
        print("ratio", count, numpy.exp(logs.mean()), interval, test.pvalue)
    for generated, steps, upper in [(52, 5, 3), (7, 1, 8), (3, 5, 1), (3_000_000, 100_000, 1.001)]:
        print("b*", generated, steps, branching_factor(generated, steps, upper))


if __name__ == "__main__":
    main()
