target_sources(alhena_toolkit PRIVATE distribution.cpp network_plot.cpp page.cpp plots.cpp report.cpp top_links.cpp)
