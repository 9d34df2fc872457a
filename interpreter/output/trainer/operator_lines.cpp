#include "output/trainer/operator_lines.hpp"

#include <boost/algorithm/string/replace.hpp>
#include <cmath>

#include "source/number.hpp"
#include "source/text.hpp"

namespace simrun::output {
namespace {

constexpr std::string_view record_mark = "; simrun-record ";
constexpr int record_version = 1;

std::string_view without_outer_spaces(std::string_view text) {
    constexpr std::string_view spaces = " \t\r";
    text.remove_prefix(std::min(text.find_first_not_of(spaces), text.size()));
    return text.substr(0, text.find_last_not_of(spaces) + 1);
}

// Whole numbers are integers however they are spelt, or a record would not replay the same type.
Value read_operator_value(std::string_view text) {
    if (const std::optional<double> number = as_finite_number(text)) {
        return *number == std::trunc(*number) ? Value::integer(*number) : Value::real(*number);
    }
    if (text.size() >= 2 && text.front() == '"' && text.back() == '"') {
        const std::string inside(text.substr(1, text.size() - 2));
        if (boost::replace_all_copy(inside, "\"\"", "").find_first_of("\"\n") == std::string::npos) {
            return Value::string(boost::replace_all_copy(inside, "\"\"", "\""));
        }
    }
    throw BadOperatorLine(fmt::format("the value `{}` is neither a number nor a string in quotes", text));
}

}  // namespace

std::optional<OperatorLine> read_operator_line(std::string_view text, const std::set<std::string>& inputs,
                                               bool needs_time) {
    constexpr std::size_t longest_line = 65536;
    if (text.size() > longest_line) {
        throw BadOperatorLine(fmt::format("the line is longer than {} bytes", longest_line));
    }
    std::optional<std::string_view> rest = without_outer_spaces(text);
    if (rest->starts_with(record_mark) && *rest != record_heading()) {
        throw BadOperatorLine(
            fmt::format("this simrun reads records of version {} only; use a later one", record_version));
    }
    if (rest->empty() || rest->starts_with(';')) {
        return std::nullopt;
    }
    const auto next_field = [&rest] {
        const std::string_view all = rest.value_or("");
        const std::size_t comma = all.find(',');
        rest = comma == std::string_view::npos ? std::nullopt : std::optional(all.substr(comma + 1));
        return without_outer_spaces(all.substr(0, comma));
    };
    OperatorLine line;
    std::string_view field = next_field();
    if (const std::optional<double> time = as_finite_number(field)) {
        if (*time < 0) {
            throw BadOperatorLine("the time is negative");
        }
        line.time = *time;
        field = next_field();
    } else if (needs_time) {
        throw BadOperatorLine("the line must start with a time, as in 2,Open_Valve,1");
    }
    line.name = to_upper(field);
    if (line.name != halt_line && !inputs.contains(line.name)) {
        throw BadOperatorLine(field.empty() ? "the line names no input" : line.name + " is not an operator input");
    }
    if (rest) {
        line.value = read_operator_value(without_outer_spaces(*rest));
    }
    return line;
}

std::string record_heading() {
    return fmt::format("{}{}", record_mark, record_version);
}

std::string write_operator_line(const OperatorLine& line, Time time) {
    if (line.name == halt_line) {
        return fmt::format("{},{}", time, halt_line);
    }
    if (line.value.is_string()) {
        return fmt::format("{},{},\"{}\"", time, line.name, boost::replace_all_copy(line.value.text(), "\"", "\"\""));
    }
    return fmt::format("{},{},{}", time, line.name, line.value.number());
}

}  // namespace simrun::output
