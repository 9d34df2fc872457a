#include "engine/kernel/value.hpp"

#include <algorithm>
#include <charconv>
#include <string_view>

#include "engine/kernel/run_error.hpp"
#include "source/number.hpp"

namespace simrun::engine {
namespace {

std::string_view after_blanks(std::string_view text) {
    return {std::ranges::find_if(text, [](char each) { return each != ' ' && each != '\t'; }), text.end()};
}

Value::LeadingNumber number_leading(std::string_view text) {
    text = after_blanks(text);
    const bool negative = text.starts_with('-');
    if (negative || text.starts_with('+')) {
        text.remove_prefix(1);
    }
    // from_chars would also read "inf" and "nan", which are only words in a model.
    if (text.empty() || (text.front() != '.' && (text.front() < '0' || text.front() > '9'))) {
        return {};
    }
    double number = 0;
    const auto [end, error] = read_double(text.data(), text.data() + text.size(), number);
    if (error == std::errc::result_out_of_range) {
        fail("the number in \"{}\" is out of range", text.substr(0, 40));
    }
    return {negative ? -number : number, after_blanks(text.substr(end - text.data())).empty()};
}

[[noreturn]] void fail_unspecified() {
    throw RunError("an UNSPECIFIED value cannot be used", "give it a value before it is read");
}

}  // namespace

void check_string_size(double bytes) {
    if (bytes > max_string_bytes) {
        throw RunError(fmt::format("a string would be longer than the limit of {} bytes", max_string_bytes),
                       "this limit is fixed; keep a long text as the lines of a data stream", Code::fixed_limit);
    }
}

Value Value::string(std::string text) {
    check_string_size(static_cast<double>(text.size()));
    Value value;
    value.content_.text = new Text(std::move(text));
    value.type_ = Type::string;
    return value;
}

void Value::release(Text* text) {
    if (--text->owners == 0) {
        delete text;
    }
}

Value::LeadingNumber Value::leading_number() const {
    if (!is_string()) {
        fail_unspecified();
    }
    return number_leading(content_.text->bytes());
}

double Value::converted_number() const {
    return leading_number().number;
}

bool Value::spells_integer() const {
    const std::string& text = content_.text->bytes();
    const std::size_t end = text.find_first_not_of("0123456789", text.find_first_not_of(" \t+-"));
    return end == std::string::npos || (text[end] != '.' && number_leading(text.substr(0, end)).number == number());
}

std::string Value::text() const {
    if (is_string()) {
        return content_.text->bytes();
    }
    if (!is_specified()) {
        fail_unspecified();
    }
    return fmt::format("{:.16g}", content_.number + 0.0);  // adding 0 turns -0 into 0
}

}  // namespace simrun::engine
