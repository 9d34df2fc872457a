#include "output/trainer/operator_desk.hpp"

#include <fmt/format.h>

#include <optional>
#include <sstream>

#include "output/trainer/operator_lines.hpp"
#include "source/file_text.hpp"

namespace simrun::output {

OperatorDesk::OperatorDesk(const Program& model) : environment_(model.environment) {
    for (const WrittenName& input : model.net.operator_inputs) {
        inputs_.insert(model.vocabulary.symbols.text(input.name));
    }
}

void OperatorDesk::add_script(const std::string& file_name, std::string_view bytes) {
    std::istringstream lines(extract_text(bytes, environment_.encoding, environment_.files->encodings()));
    std::size_t number = 0;
    for (std::string line; std::getline(lines, line);) {
        add_scripted(fmt::format("{}:{}", file_name, ++number), line);
    }
}

void OperatorDesk::add_scripted(const std::string& origin, std::string_view text) {
    try {
        if (std::optional<OperatorLine> line = read_operator_line(text, inputs_, true)) {
            scripted_.push_back(std::move(*line));
            ++waiting_;
        }
    } catch (const BadOperatorLine& mistake) {
        throw FileError(fmt::format("{}: {}", origin, mistake.what()));
    }
}

void OperatorDesk::read_live(Run& run, std::string_view text, std::vector<OperatorLine>& lines) {
    try {
        if (std::optional<OperatorLine> line = read_operator_line(text, inputs_, false)) {
            lines.push_back(std::move(*line));
            ++waiting_;
        }
    } catch (const BadOperatorLine& mistake) {
        complain_of_line(run, mistake.what());
    }
}

void OperatorDesk::applied(Run& run, const OperatorLine& line) {
    --waiting_;
    show_applied(run, line);
}

void OperatorDesk::refused(Run& run, const std::string& reason) {
    --waiting_;
    complain_of_line(run, reason);
}

void OperatorDesk::complain_of_line(Run& run, const std::string& reason) {
    run.host.warn(Code::operator_line_ignored,
                  fmt::format("an operator's line at time {} is ignored: {}", run.now(), reason), {});
    show_refusal(run, reason);
}

}  // namespace simrun::output
