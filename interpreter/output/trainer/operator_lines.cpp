#include "output/trainer/operator_lines.hpp"

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>
#include <cmath>
#include <optional>

#include "source/number.hpp"
#include "source/spelling.hpp"
#include "source/text.hpp"

namespace simrun::output {
namespace {

constexpr std::string_view record_mark = "; simrun-record ";
constexpr int record_version = 1;
constexpr std::string_view back_word = "/BACK";

std::string_view without_outer_spaces(std::string_view text) {
    constexpr std::string_view spaces = " \t\r";
    text.remove_prefix(std::min(text.find_first_not_of(spaces), text.size()));
    return text.substr(0, text.find_last_not_of(spaces) + 1);
}

// Takes a line apart at its commas, from the left.
class LineFields {
public:
    explicit LineFields(std::string_view text) : rest_(text) {}

    std::string_view next() {
        const std::string_view all = rest_.value_or("");
        const std::size_t comma = all.find(',');
        rest_ = comma == std::string_view::npos ? std::nullopt : std::optional(all.substr(comma + 1));
        return without_outer_spaces(all.substr(0, comma));
    }
    // With any commas that are in it. Nothing if the last field has been taken.
    [[nodiscard]] std::optional<std::string_view> rest() const {
        return rest_ ? std::optional(without_outer_spaces(*rest_)) : std::nullopt;
    }

private:
    std::optional<std::string_view> rest_;
};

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

Instruction read_instruction(const std::string& word, std::optional<std::string_view> operand) {
    const double number = as_finite_number(operand.value_or("")).value_or(-1);
    if (word == "/PAUSE" || word == "/RESUME") {
        if (operand) {
            throw BadOperatorLine(word + " takes no value");
        }
        return {word == "/PAUSE" ? Instruction::Kind::pause : Instruction::Kind::resume};
    }
    if (word == "/SPEED") {
        if (number <= 0) {
            throw BadOperatorLine("/SPEED needs a number above 0, as in /SPEED,60");
        }
        return {Instruction::Kind::speed, number};
    }
    if (word == back_word) {
        if (number < 0) {
            throw BadOperatorLine("/BACK needs a time of 0 or more, as in /BACK,12");
        }
        return {Instruction::Kind::back, number};
    }
    throw BadOperatorLine(word + " is none of /PAUSE, /RESUME, /SPEED, /INJECT and /BACK" +
                          (word.find(' ') != std::string::npos ? "; put a comma in place of the space" : ""));
}

void check_injected_name(const std::string& name, const LineNames& names) {
    if (name.empty()) {
        throw BadOperatorLine("/INJECT needs a place or an event, as in /INJECT,Pump_Fault");
    }
    if (names.places.contains(name) && names.events.contains(name)) {
        throw BadOperatorLine(name + " is both a place and an event; rename one of them");
    }
    if (!names.places.contains(name) && !names.events.contains(name)) {
        std::vector<std::string_view> all(names.places.begin(), names.places.end());
        all.insert(all.end(), names.events.begin(), names.events.end());
        const auto closest = closest_word(name, all);
        throw BadOperatorLine(fmt::format("{} is neither a place nor an event{}", name,
                                          closest ? fmt::format("; did you mean {}?", *closest) : ""));
    }
}

void check_input_name(const std::string& name, const LineNames& names) {
    if (name.empty()) {
        throw BadOperatorLine("the line names no input");
    }
    if (name != halt_line && !names.inputs.contains(name)) {
        if (name == "PAUSE" || name == "RESUME" || name == "SPEED" || name == "INJECT" || name == "BACK") {
            throw BadOperatorLine(fmt::format("{0} is not an operator input; an instructor writes /{0}", name));
        }
        const bool exists = names.places.contains(name) || names.events.contains(name);
        throw BadOperatorLine(fmt::format("{} is not an operator input{}", name,
                                          exists ? fmt::format("; an instructor writes /INJECT,{}", name) : ""));
    }
}

}  // namespace

LineNames::LineNames(const Model& model) {
    const Symbols& symbols = model.vocabulary.symbols;
    for (const WrittenName& input : model.net.operator_inputs) {
        inputs.insert(symbols.text(input.name));
    }
    for (const NetPlan::Place& place : model.net.places) {
        places.insert(symbols.text(place.label.name));
    }
    for (const NetPlan::Event& event : model.net.events) {
        events.insert(symbols.text(event.label.name));
    }
}

TrainerLine read_trainer_line(std::string_view text, const LineNames& names, bool needs_time) {
    constexpr std::size_t longest_line = 65536;
    if (text.size() > longest_line) {
        throw BadOperatorLine(fmt::format("the line is longer than {} bytes", longest_line));
    }
    text = without_outer_spaces(text);
    if (text.starts_with(record_mark) && text != record_heading()) {
        throw BadOperatorLine(
            fmt::format("this simrun reads records of version {} only; use a later one", record_version));
    }
    if (text.empty() || text.starts_with(';')) {
        return {};
    }
    LineFields fields(text);
    const std::string_view first = fields.next();
    const std::optional<double> time = as_finite_number(first);
    const std::string word = to_upper(time ? fields.next() : first);
    if (word.starts_with('/') && word != inject_word) {
        const Instruction instruction = read_instruction(word, fields.rest());
        if (time) {
            throw BadOperatorLine(word + " acts at once, so no time may stand before it");
        }
        return instruction;
    }
    if (!time && needs_time) {
        throw BadOperatorLine("the line must start with a time, as in 2,Open_Valve,1");
    }
    OperatorLine line{.time = time.value_or(0), .name = word, .is_injected = word == inject_word};
    if (line.time < 0) {
        throw BadOperatorLine("the time is negative");
    }
    if (line.is_injected) {
        line.name = to_upper(fields.next());
        check_injected_name(line.name, names);
    } else {
        check_input_name(line.name, names);
    }
    if (const std::optional<std::string_view> value = fields.rest()) {
        line.value = read_operator_value(*value);
    }
    return line;
}

std::string record_heading() {
    return fmt::format("{}{}", record_mark, record_version);
}

std::string write_operator_line(const OperatorLine& line, Time time) {
    if (line.halts()) {
        return fmt::format("{},{}", time, halt_line);
    }
    const std::string name = line.is_injected ? fmt::format("{},{}", inject_word, line.name) : line.name;
    if (line.value.is_string()) {
        return fmt::format("{},{},\"{}\"", time, name, boost::replace_all_copy(line.value.text(), "\"", "\"\""));
    }
    return fmt::format("{},{},{}", time, name, line.value.number());
}

std::string write_back_line(Time time) {
    return fmt::format("{},{}", back_word, time);
}

}  // namespace simrun::output
