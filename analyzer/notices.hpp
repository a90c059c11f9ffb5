// What the library has to tell a user. It prints nothing itself.
#pragma once

#include <functional>
#include <string>

namespace alhena {

// A remark says how the run goes, advice how it could go better, and a warning what may be wrong.
enum class Notice { remark, advice, warning };

// The root hears every line. Other ranks hear most, so show only the root's.
using NoticeListener = std::function<void(Notice, const std::string& line)>;

}  // namespace alhena
