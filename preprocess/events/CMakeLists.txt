find_package(absl REQUIRED)
pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET libxxhash)

add_library(github_events STATIC
  times.cpp event.cpp json_record.cpp json_framer.cpp csv_framer.cpp log_file.cpp digest.cpp old_digest.cpp store.cpp
  table_log.cpp table_rows.cpp
  rules.cpp ties.cpp corpus.cpp tally.cpp identity.cpp relays.cpp estimate.cpp links.cpp machines.cpp output.cpp
  hours.cpp findings.cpp parties.cpp explain.cpp facts.cpp warnings.cpp summary.cpp settings.cpp)
target_include_directories(github_events PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(github_events
  PUBLIC Alhena::app absl::flat_hash_map absl::flat_hash_set
  PRIVATE absl::strings absl::time fmt::fmt simdjson::simdjson PkgConfig::xxhash)
alhena_reuse_headers(github_events)
# With those headers, GCC 12 warns falsely of an overflow here.
set_source_files_properties(json_record.cpp PROPERTIES SKIP_PRECOMPILE_HEADERS ON)
alhena_unite(github_events "corpus|digest|old_digest|store|rules|ties" "tally|identity|relays|links|machines" "times|event|.*_framer|log_file|table_.*")
alhena_unite(github_events COLD "estimate|settings|summary|hours|findings|parties|explain|facts|warnings")
