"""What the ratios of whole processes are held to."""

import statistics
from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Goal:
    measure: str
    must: float
    aim: float
    is_share: bool = False  # of another time or size, so that less is better; otherwise a lead over it
    takes_mean: bool = False  # the geometric mean of its ratios counts; otherwise the worst

    def show(self, ratio: float) -> str:
        return f"{ratio:.0%}" if self.is_share else f"{ratio:.2f}×"

    def cells(self, ratios: Sequence[tuple[float, str]]) -> list[str]:
        """Each ratio comes with the name of its row."""
        ratio, where = max(ratios) if self.is_share else min(ratios)
        if self.takes_mean:
            ratio, where = statistics.geometric_mean(each for each, _ in ratios), ""
        must, aim = (ratio <= bound if self.is_share else ratio >= bound for bound in (self.must, self.aim))
        verdict = "meets the aim" if aim else "meets the must" if must else "**misses**"
        return [self.measure, *map(self.show, (self.must, self.aim, ratio)), verdict, str(len(ratios)), where]


TRAVERSAL_MEAN = Goal("bfs, cc, sssp and bc against GAP: geometric mean", 2.5, 4, takes_mean=True)
TRAVERSAL_LEAST = Goal("bfs, cc, sssp and bc against GAP: least", 1, 2)
PAGERANK = {
    kind: Goal(f"pagerank against pr_spmv: {kind}", must, aim)
    for kind, must, aim in (("kronecker", 2.5, 4), ("uniform", 2, 3), ("grid", 1, 2))
}
ANALYZE = Goal("analyze, as a share of one load and three computations", 1.1, 1, is_share=True)
SUBGRAPH = Goal("two hops around a vertex, as a share of bfs and the writing", 1, 1, is_share=True)
TWO_RANKS = Goal("loading on 2 ranks, against the earlier build", 4, 10)
CONVERT = Goal("converting, as a share of the earlier build's loading for bfs", 2, 1, is_share=True)
COMPUTING = Goal("computing, as a share of the earlier build's", 1.1, 1, is_share=True)
MEMORY = Goal("peak memory, as a share of the earlier build's", 1.25, 1, is_share=True)
LOADING_FROM, MEMORY_FROM = (
    {
        form: Goal(f"{what} from {form}, as a share of the earlier build's", must, 1, is_share=True)
        for form in ("the earlier file", "text")
    }
    for what, must in (("loading", 1.1), ("peak memory", 1.25))
)
