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

// The characters from one position to before another, counted from 0.
std::string_view between(const Text& text, Count first, Count end) {
    const std::string_view rest = text.after(first);
    return rest.substr(0, rest.size() - std::min(rest.size(), text.after(end).size()));
}

std::string_view from(std::string_view text, std::size_t byte) {
    return text.substr(std::min(byte, text.size()));
}

Count length(const Text& text) {
    return text.length();
}

std::string left(const Text& text, Count count) {
    return std::string(between(text, 0, count));
}

std::string right(const Text& text, Count count) {
    return std::string(text.after(text.length() - count));
}

std::string substring(const Text& text, Count position, Count count) {
    const Count first = std::max<Count>(position - 1, 0);
    return std::string(between(text, first, first + count));
}

std::string copies(const std::string& text, Count count) {
    check_string_size(static_cast<double>(text.size()) * static_cast<double>(count));
    std::string result;
    for (; count > 0 && !text.empty(); --count) {
        result += text;
    }
    return result;
}

std::string word(const Text& text, Count number) {
    return std::string(text.word(number));
}

// This search takes linear time, where string::find could take hours on two long strings that nearly match.
Count find(const std::string& needle, const Text& text) {
    const std::string& bytes = text.bytes();
    const auto found =
        boost::algorithm::knuth_morris_pratt_search(bytes.begin(), bytes.end(), needle.begin(), needle.end()).first;
    const bool is_found = needle.empty() || found != bytes.end();
    return is_found ? static_cast<Count>(count_characters({bytes.begin(), found})) + 1 : 0;
}

std::string place(const Text& insert, const Text& text, Count position) {
    const Count gap = std::max<Count>(position - 1 - text.length(), 0);
    check_string_size(static_cast<double>(gap));
    std::string result = left(text, position - 1);
    result.append(gap, ' ');
    result += insert.after(1 - position);
    result += text.after(position - 1 + insert.length());
    return result;
}

std::string align(const Text& insert, const Text& text, Count position) {
    return place(insert, text, position - insert.length() + 1);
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
Count compare(const Text& a, const Text& b) {
    return std::clamp(a.bytes().compare(b.bytes()), -1, 1);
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
