#include "apps/platform/dot_program.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <system_error>
#include <utility>

#include "apps/platform/process.hpp"

namespace simrun::apps {
namespace {

// A tangle of jumps can keep dot busy for hours.
constexpr std::chrono::seconds max_layout_time{30};

}  // namespace

std::string DotProgram::plain_layout(const std::string& dot) {
    const auto now = std::chrono::steady_clock::now();
    deadline_ = deadline_.value_or(now + max_layout_time);
    const auto left = std::chrono::ceil<std::chrono::seconds>(*deadline_ - now);
    try {
        ChildResult result = run_child({"dot", "-Tplain"}, dot, std::max(left, std::chrono::seconds(1)));
        switch (result.ending) {
        case ChildResult::Ending::succeeded:
            return std::move(result.output);
        case ChildResult::Ending::not_started:
            throw LayoutError("cannot run the program dot; install Graphviz");
        case ChildResult::Ending::too_slow:
            throw LayoutError(fmt::format("Graphviz found no layout in {} seconds", max_layout_time.count()), true);
        default:
            throw LayoutError("Graphviz's dot failed");
        }
    } catch (const std::system_error& error) {
        throw LayoutError("cannot write a temporary file for Graphviz: " + error.code().message());
    }
}

}  // namespace simrun::apps
