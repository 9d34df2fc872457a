#include "source/shell_word.hpp"

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>
#include <cctype>
#include <string_view>

namespace simrun::source {

std::string quoted_for_shell(const std::string& argument) {
    const auto is_plain = [](unsigned char byte) {
        return std::isalnum(byte) != 0 || std::string_view("-_./=,:+").find(byte) != std::string_view::npos;
    };
    if (!argument.empty() && std::ranges::all_of(argument, is_plain)) {
        return argument;
    }
    return "'" + boost::replace_all_copy(argument, "'", "'\\''") + "'";
}

}  // namespace simrun::source
