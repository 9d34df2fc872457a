// A report, cut down to what a page can hold and a person can read.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "session/result.hpp"

namespace simrun::apps {

// Of each table of a report.
inline constexpr std::size_t most_rows_shown = 10'000;

struct AbridgedResult {
    explicit AbridgedResult(Result whole);

    Result result;
    std::size_t rows_left_out = 0;
    // About the bytes that it takes as text.
    std::size_t weight = 0;
};

// A very long text is cut, and then ends by saying how much is missing.
std::string abridged_text(std::string_view text);

}  // namespace simrun::apps
