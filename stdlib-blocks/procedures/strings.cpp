// Strings and conversions. Positions start at 1 and count characters, not bytes.
#include <algorithm>
#include <boost/algorithm/searching/knuth_morris_pratt.hpp>
#include <string>
#include <string_view>

#include "source/text.hpp"
#include "stdlib-blocks/procedures/families.hpp"
#include "stdlib-blocks/procedures/procedure.hpp"

namespace simrun::stdlib {
namespace {

constexpr std::string_view spaces = " \t";

std::string_view after(std::string_view text, Count characters) {
    for (; characters > 0 && !text.empty(); --characters) {
        take_character(text);
    }
    return text;
}

std::string first(std::string_view text, Count characters) {
    text.remove_suffix(after(text, characters).size());
    return std::string(text);
}

std::string_view from(std::string_view text, std::size_t byte) {
    return text.substr(std::min(byte, text.size()));
}

Count length(const std::string& text) {
    return static_cast<Count>(count_characters(text));
}

std::string left(const std::string& text, Count count) {
    return first(text, count);
}

std::string right(const std::string& text, Count count) {
    return std::string(after(text, length(text) - count));
}

std::string substring(const std::string& text, Count position, Count count) {
    return first(after(text, position - 1), count);
}

std::string copies(const std::string& text, Count count) {
    check_string_size(static_cast<double>(text.size()) * static_cast<double>(count));
    std::string result;
    for (; count > 0 && !text.empty(); --count) {
        result += text;
    }
    return result;
}

std::string word(const std::string& text, Count number) {
    std::string_view rest = text;
    std::string_view found;
    for (; number > 0; --number) {
        rest = from(rest, rest.find_first_not_of(spaces));
        if (rest.empty()) {
            return {};
        }
        found = rest.substr(0, rest.find_first_of(spaces));
        rest.remove_prefix(found.size());
    }
    return std::string(found);
}

// This search takes linear time, where string::find could take hours on two long strings that nearly match.
Count find(const std::string& needle, const std::string& text) {
    const auto found =
        boost::algorithm::knuth_morris_pratt_search(text.begin(), text.end(), needle.begin(), needle.end()).first;
    const bool is_found = needle.empty() || found != text.end();
    return is_found ? static_cast<Count>(count_characters({text.begin(), found})) + 1 : 0;
}

std::string place(const std::string& insert, const std::string& text, Count position) {
    const Count gap = std::max<Count>(position - 1 - length(text), 0);
    check_string_size(static_cast<double>(gap));
    std::string result = first(text, position - 1);
    result.append(gap, ' ');
    result += after(insert, 1 - position);
    result += after(text, position - 1 + length(insert));
    return result;
}

std::string align(const std::string& insert, const std::string& text, Count position) {
    return place(insert, text, position - length(insert) + 1);
}

std::string trim(const std::string& text) {
    const std::string_view rest = from(text, text.find_first_not_of(spaces));
    return std::string(rest.substr(0, rest.find_last_not_of(spaces) + 1));
}

std::string uppercase(const std::string& text) {
    return to_upper(text);
}

std::string lowercase(const std::string& text) {
    return to_lower(text);
}

// In UTF-8 the order of bytes is the order of character codes.
Count compare(const std::string& a, const std::string& b) {
    return std::clamp(a.compare(b), -1, 1);
}

// The conversion of the argument is all that there is to do.
template <class T>
T converted(T argument) {
    return argument;
}

std::string data_type(const Value& value) {
    if (value.is_number()) {
        return value.is_integer() ? "INTEGER" : "REAL";
    }
    return value.is_string() ? "STRING" : "UNSPECIFIED";
}

class Catenation final : public ValueExpression {
public:
    explicit Catenation(std::vector<Operand> parts) : parts_(std::move(parts)) {}

    Value value(Run& run) const override {
        std::string joined;
        for (const Operand& part : parts_) {
            joined += part.value(run).text();
            check_string_size(static_cast<double>(joined.size()));
        }
        return Value::string(std::move(joined));
    }

private:
    std::vector<Operand> parts_;
};

}  // namespace

Library string_procedures() {
    return {
        {"ALIGN", procedure<align>({"insert", "text", "end position"})},
        {"CATENATE", {{"first", "second"}, make_node<Catenation>}},
        {"COPIES", procedure<copies>({"text", "count"})},
        {"DATATYPE", procedure<data_type>({{"value", LibraryProcedure::Parameter::Type::optional_value}})},
        {"FIND", procedure<find>({"needle", "text"})},
        {"LEFT", procedure<left>({"text", "count"})},
        {"LENGTH", procedure<length>({"text"})},
        {"LOWERCASE", procedure<lowercase>({"text"})},
        {"PLACE", procedure<place>({"insert", "text", "position"})},
        {"POLYCATENATE", {.parameters = {"text"}, .compile = make_node<Catenation>, .variadic = true}},
        {"RIGHT", procedure<right>({"text", "count"})},
        {"STRING", procedure<converted<std::string>>({"value"})},
        {"STRINGCOMPARE", procedure<compare>({"first", "second"})},
        {"SUBSTRING", procedure<substring>({"text", "position", "count"})},
        {"TRIM", procedure<trim>({"text"})},
        {"UPPERCASE", procedure<uppercase>({"text"})},
        {"VALUE", procedure<converted<double>>({"value"})},
        {"WORD", procedure<word>({"text", "number"})},
    };
}

}  // namespace simrun::stdlib
