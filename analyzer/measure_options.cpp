#include "alhena/analyzer/measure_options.hpp"

namespace alhena {

OptionValue::OptionValue(bool flag) : value(std::in_place_type<bool>, flag) {}
OptionValue::OptionValue(std::int64_t number) : value(std::in_place_type<std::int64_t>, number) {}
OptionValue::OptionValue(std::uint64_t number) : value(std::in_place_type<std::uint64_t>, number) {}
OptionValue::OptionValue(double number) : value(std::in_place_type<double>, number) {}
OptionValue::OptionValue(const char* text) : value(std::in_place_type<std::string>, text) {}
OptionValue::OptionValue(std::string text) : value(std::in_place_type<std::string>, std::move(text)) {}
OptionValue::OptionValue(std::vector<std::string> labels)
    : value(std::in_place_type<std::vector<std::string>>, std::move(labels)) {}

OptionValue::OptionValue(const OptionValue&) = default;
OptionValue::OptionValue(OptionValue&&) noexcept = default;
OptionValue& OptionValue::operator=(const OptionValue&) = default;
OptionValue& OptionValue::operator=(OptionValue&&) noexcept = default;
OptionValue::~OptionValue() = default;

}  // namespace alhena
