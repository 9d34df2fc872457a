#include "apps/cli/written_files.hpp"

#include <algorithm>
#include <optional>
#include <span>
#include <string_view>

#include "analysis/checks/outline.hpp"

namespace simrun::apps {
namespace {

// A block, or a call of the procedure of that name.
struct StreamStep {
    std::string_view verb;
    std::string_view stream = {};  // its number; empty if it is computed
    const ast::Expression* file = nullptr;
    bool has_exit = false;
};

std::string_view stream_in(const ast::Expression* operand, const Outline& outline) {
    if (operand == nullptr) {
        return "1";
    }
    return std::holds_alternative<ast::Number>(operand->node) ? outline.text(operand->span) : "";
}

// The statements in order. The calls follow, each after a step that stands for any jump.
std::vector<StreamStep> steps_of(const Outline& outline) {
    std::vector<StreamStep> steps;
    for (const ast::Statement* statement : outline.statements()) {
        steps.push_back({statement->verb.text, stream_in(operand_of(*statement, 'B'), outline),
                         operand_of(*statement, 'A'), operand_of(*statement, 'C') != nullptr});
    }
    outline.for_each_expression([&](const ast::Expression& expression) {
        const auto* call = std::get_if<ast::Call>(&expression.node);
        if (call != nullptr && call->arguments.size() == 2 && is_one_of(call->name.text, {"OPEN", "WRITE"})) {
            steps.push_back({"TRANSFER"});
            steps.push_back({call->name.text, stream_in(&call->arguments.front(), outline), &call->arguments.back()});
        }
    });
    return steps;
}

bool may_share_a_stream(const StreamStep& one, const StreamStep& other) {
    return one.stream == other.stream || one.stream.empty() || other.stream.empty();
}

// One stream may serve several files in turn, of which some are only read. The WRITE must then be in line with the
// OPEN.
bool is_written(std::span<const StreamStep> steps, std::size_t place) {
    const StreamStep& open = steps[place];
    const auto writes = [&](const StreamStep& step) { return step.verb == "WRITE" && step.stream == open.stream; };
    const auto opens = [&](const StreamStep& step) { return step.verb == "OPEN" && may_share_a_stream(step, open); };
    if (std::ranges::count_if(steps, opens) == 1) {
        return std::ranges::any_of(steps, writes);
    }
    const std::span<const StreamStep> rest = steps.subspan(place + 1);
    const auto end = std::ranges::find_if(rest, [&](const StreamStep& step) {
        return is_one_of(step.verb, {"TRANSFER", "TERMINATE", "LINK", "GENERATE"}) || opens(step) ||
               (step.verb == "CLOSE" && may_share_a_stream(step, open));
    });
    return std::any_of(rest.begin(), end, writes);
}

}  // namespace

const ast::String* string_in(const ast::Expression& expression) {
    const auto* bracketed = std::get_if<ast::Bracketed>(&expression.node);
    return bracketed != nullptr ? string_in(bracketed->inner.front()) : std::get_if<ast::String>(&expression.node);
}

std::vector<WrittenFile> written_files(const Translation& translation) {
    const Outline outline(translation);
    const std::vector<StreamStep> steps = steps_of(outline);
    std::vector<WrittenFile> files;
    for (std::size_t place = 0; place < steps.size(); ++place) {
        const StreamStep& open = steps[place];
        const ast::String* name = open.verb == "OPEN" && open.file != nullptr ? string_in(*open.file) : nullptr;
        if (name == nullptr || name->text.find_first_not_of(' ') == std::string::npos || open.stream.empty() ||
            !is_written(steps, place)) {
            continue;
        }
        files.push_back(
            {name->text, open.file->span, open.has_exit, std::ranges::any_of(steps, [&](const StreamStep& step) {
                 return step.verb == "CLOSE" && step.has_exit && may_share_a_stream(step, open);
             })});
    }
    return files;
}

}  // namespace simrun::apps
