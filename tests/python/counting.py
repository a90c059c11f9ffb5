"""A plug-in of pytest for NetworkX's suite. It counts the calls that Alhena answers, since one declined passes too."""

import json
import os
from collections import Counter
from pathlib import Path
from typing import Any

import pytest
from nx_alhena.registry import Answer

# These check something that NetworkX's documentation does not promise.
EXPECTED_FAILURES: dict[str, str] = {
    "test_condensation_mapping_and_members": "it numbers strong components in the order of NetworkX's own search",
    "test_expected_stable_across_code_changes_cpm": "it wants NetworkX's own result for a seed, which scores less",
    "test_undirected_selfloops[cpm]": "no loop can change the best partition for CPM; NetworkX's two seeds differ",
    "test_equivalence_non_subset": "it wants the last bit of a sum",
    **{
        f"TestMinimumCycleBasis::test_{name}": "it wants NetworkX's choice among equally short paths"
        for name in ("unweighted_diamond", "weighted_diamond", "petersen_graph", "gh6787_and_edge_attribute_names")
    },
}

answered: Counter[str] = Counter()
answer = Answer.__call__


def counted(self: Answer, *arguments: Any, **keywords: Any) -> Any:
    result = answer(self, *arguments, **keywords)
    answered[self.function.__name__] += 1
    return result


Answer.__call__ = counted  # type: ignore[method-assign]


def pytest_collection_modifyitems(items: list[Any]) -> None:
    for item in items:
        for name, reason in EXPECTED_FAILURES.items():
            if item.nodeid.endswith(name):
                item.add_marker(pytest.mark.xfail(reason=reason))


def pytest_sessionfinish() -> None:
    Path(os.environ["ALHENA_TEST_COUNTS"]).write_text(json.dumps(answered))
