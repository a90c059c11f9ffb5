"""Alhena as a backend of NetworkX. Every `import networkx` runs this file, so it imports nothing."""

FUNCTIONS = """
    adamic_adar_index all_pairs_bellman_ford_path_length all_pairs_dijkstra_path_length all_pairs_shortest_path_length
    ancestors attracting_components average_clustering average_shortest_path_length bellman_ford_path
    bellman_ford_path_length betweenness_centrality bidirectional_dijkstra bidirectional_shortest_path center
    closeness_centrality clustering connected_components core_number degree_centrality descendants
    descendants_at_distance diameter dijkstra_path dijkstra_path_length eccentricity efficiency eigenvector_centrality
    eigenvector_centrality_numpy global_efficiency harmonic_centrality has_cycle has_path hits in_degree_centrality
    is_attracting_component is_connected is_directed_acyclic_graph is_forest is_strongly_connected is_tree
    is_weakly_connected isolates jaccard_coefficient k_core k_crust k_shell katz_centrality katz_centrality_numpy
    leiden_communities node_connected_component number_attracting_components number_connected_components
    number_of_isolates number_strongly_connected_components number_weakly_connected_components out_degree_centrality
    pagerank periphery radius shortest_path_length single_source_bellman_ford_path_length
    single_source_dijkstra_path_length single_source_shortest_path_length single_target_shortest_path_length
    strongly_connected_components transitivity triangles weakly_connected_components wiener_index
"""


def describe() -> dict[str, object]:
    return {
        "backend_name": "alhena",
        "project": "alhena",
        "package": "nx_alhena",
        "short_summary": "Parallel algorithms on CPUs and GPUs.",
        "functions": {name: {} for name in FUNCTIONS.split()},
    }
