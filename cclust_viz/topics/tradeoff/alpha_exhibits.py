"""The exhibits of one graph as α varies: each chart, with the sentences and formulas for its numbers.

α sets the query rate f(n) = n^α. A guarantee is an upper bound on an algorithm's cost or on its queries.
"""

from cclust_viz.algorithms.acc import ACC
from cclust_viz.algorithms.access import ACCESS, too_few_pairs
from cclust_viz.arrays import pair_count
from cclust_viz.figures.exhibit import Exhibit, Formula
from cclust_viz.mathematics.bounds import ACC_COST_FACTOR, MAX_BOUNDED_NODES, access_cost_factor
from cclust_viz.mathematics.rates import caution, rate, tolerance
from cclust_viz.runs.estimates import Estimate
from cclust_viz.runs.trials import Outcomes
from cclust_viz.story.names import spelled_out
from cclust_viz.topics.tradeoff.alpha_figures import (
    cost_figure,
    frontier_figure,
    queries_figure,
    tradeoff_table,
)
from cclust_viz.topics.tradeoff.by_alpha import RATED, Tradeoff
from cclust_viz.words import amount, counted, percent, times

_STOP_TESTS = {"careful": "our careful stop test", "light": "the authors' light stop test"}


def _runs_note(tradeoff: Tradeoff) -> str:
    """Say how many runs are behind each mean, and what the error bars show."""
    return f"Each mean is over {tradeoff.kwikcluster.runs:,} runs. Bars and ± show 95% confidence intervals."


def _rate_note(tradeoff: Tradeoff, alpha: float) -> str:
    """Say what n and f(n) are for this graph."""
    query_rate = f"{tradeoff.n**alpha:,.2f}".removesuffix(".00")
    return f"The graph has n = {counted(tradeoff.n, 'node')}, and f(n) = {query_rate} is n to the power α."


def _why_access_is_idle(tradeoff: Tradeoff, alpha: float) -> str | None:
    """Explain why ACCESS asks nothing, if its size test stops it at once. Otherwise return None."""
    tolerated = tolerance(tradeoff.curves[ACCESS][alpha].settings)
    if tradeoff.n == 1 or not too_few_pairs(tradeoff.n, tolerated):
        return None
    return (
        f"{spelled_out(ACCESS)} asks nothing here. It is willing to lose {amount(tolerated)} similar pairs, "
        f"and the graph has only {counted(pair_count(tradeoff.n), 'pair')}, which is at most twice as many."
    )


def _asks_and_costs(point: Outcomes) -> str:
    return f"asks {point.queries} queries and costs {point.cost}"


def _frontier_headline(tradeoff: Tradeoff, alpha: float) -> str:
    """Compare the queries and the cost of ACC with those of KwikCluster without a budget."""
    acc = tradeoff.curves[ACC][alpha]
    kwikcluster = tradeoff.kwikcluster
    if kwikcluster.queries.mean:
        asks = f"{percent(acc.queries.mean / kwikcluster.queries.mean)} as many queries as KwikCluster"
    else:
        asks = "nothing"
    headline = (
        f"At α = {alpha:g}, ACC asks {asks}. Its mean cost is {amount(acc.cost.mean)}, "
        f"and KwikCluster's is {amount(kwikcluster.cost.mean)}."
    )
    if acc.cost.mean - acc.cost.margin > tradeoff.m:
        headline += f" Asking nothing costs only {tradeoff.m:,}."
    return headline


def frontier(tradeoff: Tradeoff, alpha: float) -> Exhibit:
    """Chart mean cost against mean queries for every α, and describe the points at the chosen α."""
    acc, access, budgeted = (curve[alpha] for curve in tradeoff.curves.values())
    same_budget = (
        f"ACC may ask at most {counted(budgeted.settings.budget or 0, 'query')}. "
        f"With that budget, KwikCluster {_asks_and_costs(budgeted)}."
    )
    nearest = tradeoff.budgeted_nearest(acc.queries.mean)
    if nearest.queries != budgeted.queries:
        same_budget += f" Where its queries are nearest to ACC's, it {_asks_and_costs(nearest)}."
    paragraphs = [
        f"{spelled_out(ACC)} {_asks_and_costs(acc)}.",
        _why_access_is_idle(tradeoff, alpha) or f"{spelled_out(ACCESS)} {_asks_and_costs(access)}.",
        same_budget,
    ]
    note = (
        "The cost is the number of wrongly placed pairs, and m is the number of similar pairs. "
        f"A larger α means larger samples. The large marks show α = {alpha:g}. {_runs_note(tradeoff)}"
    )
    headline = _frontier_headline(tradeoff, alpha)
    return Exhibit(headline, paragraphs, note, frontier_figure(tradeoff, alpha), tradeoff_table(tradeoff))


def _against_guarantee(cost: Estimate, bound: float) -> str:
    """Compare a mean cost with its guarantee. It counts as above only if its whole interval is above."""
    if cost.mean - cost.margin > bound:
        return f"{cost}, which is above its guarantee of {amount(bound)}"
    if cost.mean + cost.margin > bound:
        return f"{cost}, which is within the margin of error of its guarantee of {amount(bound)}"
    return f"{cost}, or {percent(cost.mean / bound)} of its guarantee of {amount(bound)}"


def _cost_formula(name: str, factor: float, last_term: str, opt: int, bound: float) -> Formula:
    """Write a cost guarantee in three lines: with f(n), with Q, and with this graph's numbers."""
    additive = bound - 3 * opt
    with_rate = rf"3\,\text{{OPT}} + {factor:.3f}\,n^2\!/f(n){last_term}"
    with_queries = rf"3\,\text{{OPT}} + {factor:.3f}\,n^3\!/Q{last_term}"
    with_numbers = rf"3 \cdot \text{{{opt:,}}} + \text{{{amount(additive)}}} = \text{{{amount(bound)}}}"
    lines = rf"\text{{{name}}} &\le {with_rate} \\ &= {with_queries} \\ &\le {with_numbers}"
    return Formula(rf"\begin{{aligned}} {lines} \end{{aligned}}")


def _alphas_up_to(last_alpha: float) -> str:
    return "at every α" if last_alpha == 1 else f"up to α = {last_alpha:g}"


def _where_guarantees_are_useless(tradeoff: Tradeoff) -> str:
    """Say up to which α each cost guarantee is above m, which is the cost of asking nothing."""
    acc_alpha = tradeoff.last_useless_alpha(ACC)
    access_alpha = tradeoff.last_useless_alpha(ACCESS)
    opening = f"Asking nothing costs m = {tradeoff.m:,}, the number of similar pairs."
    if acc_alpha == access_alpha == 1:
        return f"{opening} Both guarantees are above that at every α, so here they promise nothing useful."
    if acc_alpha == access_alpha:
        return f"{opening} Both guarantees are above that {_alphas_up_to(acc_alpha)}."
    return (
        f"{opening} ACC's guarantee is above that {_alphas_up_to(acc_alpha)}, "
        f"and ACCESS's is above it {_alphas_up_to(access_alpha)}."
    )


def _cost_note(tradeoff: Tradeoff, alpha: float) -> str:
    """Define the symbols of the cost guarantees, and say how far the guarantees are known to hold."""
    settings = tradeoff.curves[ACCESS][alpha].settings
    about_opt = "" if tradeoff.opt_is_known else f" For OPT we use its upper bound, {tradeoff.upper:,}."
    return (
        f"{_rate_note(tradeoff, alpha)} ACCESS's factor is (1 + max(2, ln n))/c + 1/e, "
        f"with c = {caution(settings):.3g} for {_STOP_TESTS[settings.stop_test]}.{about_opt} "
        "Both bounds have the poster's form. "
        f"They are checked by computer up to {MAX_BOUNDED_NODES:,} nodes, not proved, "
        "and fail on some far larger graphs. What is proved for every n has a further logarithm. "
        f"One run may exceed a bound on the mean. {_runs_note(tradeoff)}"
    )


def cost_guarantee(tradeoff: Tradeoff, alpha: float, whole: bool) -> Exhibit:
    """Chart the mean costs of ACC and ACCESS beside their guarantees. `whole` zooms out to show them all."""
    acc = tradeoff.curves[ACC][alpha]
    access = tradeoff.curves[ACCESS][alpha]
    acc_bound = tradeoff.cost_bound(acc)
    access_bound = tradeoff.cost_bound(access)
    headline = (
        f"At α = {alpha:g}, ACC's mean cost is {_against_guarantee(acc.cost, acc_bound)}. "
        f"ACCESS's is {_against_guarantee(access.cost, access_bound)}."
    )
    sign = "=" if tradeoff.opt_is_known else "≤"
    paragraphs = [
        "With Q = n·f(n), the poster of ACC's authors gives guarantees of this form:",
        _cost_formula("ACC", ACC_COST_FACTOR, " + n/e", tradeoff.upper, acc_bound),
        _cost_formula("ACCESS", access_cost_factor(access.settings), "", tradeoff.upper, access_bound),
        f"KwikCluster costs {tradeoff.kwikcluster.cost}. "
        f"Its guarantee is 3·OPT {sign} {3 * tradeoff.upper:,}.",
        _where_guarantees_are_useless(tradeoff),
    ]
    figure = cost_figure(tradeoff, alpha, whole)
    return Exhibit(headline, paragraphs, _cost_note(tradeoff, alpha), figure, tradeoff_table(tradeoff))


def _query_headline(acc: Outcomes, alpha: float) -> str:
    """Compare the mean queries of ACC with the number that its guarantee allows."""
    bound = acc.settings.query_bound
    opening = (
        f"At α = {alpha:g}, ACC asks {amount(acc.queries.mean)} queries on average. "
        f"Its guarantee allows {counted(bound, 'query')}"
    )
    if acc.queries.mean:
        return f"{opening}, which is {times(bound / acc.queries.mean)} as many."
    return f"{opening}."


def query_guarantee(tradeoff: Tradeoff, alpha: float) -> Exhibit:
    """Chart the mean queries of ACC and ACCESS beside their guarantees."""
    n = tradeoff.n
    samples = rate(n, alpha)
    acc = tradeoff.curves[ACC][alpha]
    access = tradeoff.curves[ACCESS][alpha]
    acc_bound = acc.settings.query_bound
    access_bound = access.settings.query_bound
    paragraphs = [
        f"Let Q be the number of queries. The largest Q of ACC here was {acc['queries'].max():,}. "
        "In every run of ACC:",
        Formula(rf"Q \le n \lceil f(n) \rceil = \text{{{n:,}·{samples:,} = {acc_bound:,}}}"),
        "For ACCESS, on average:",
        Formula(rf"Q \le n (\lceil f(n) \rceil + 4) = \text{{{n:,}·{samples + 4:,} = {access_bound:,}}}"),
        _why_access_is_idle(tradeoff, alpha) or f"Here ACCESS asks {access.queries} queries.",
        f"KwikCluster asks about each of the n(n − 1)/2 = {counted(pair_count(n), 'pair')} at most once. "
        f"Here it asks {tradeoff.kwikcluster.queries} queries.",
    ]
    note = (
        f"{_rate_note(tradeoff, alpha)} The brackets ⌈ ⌉ round up. "
        "ACC's bound is proved. ACCESS's is only checked by computer, and the proved bound for ACCESS is "
        f"larger. {_runs_note(tradeoff)}"
    )
    if any(point.queries.mean == 0 for algorithm in RATED for point in tradeoff.curves[algorithm].values()):
        note += " A mean of 0 has no place on a log scale, and is not drawn."
    figure = queries_figure(tradeoff, alpha)
    return Exhibit(_query_headline(acc, alpha), paragraphs, note, figure, tradeoff_table(tradeoff))
