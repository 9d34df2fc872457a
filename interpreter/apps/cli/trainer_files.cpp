#include "apps/cli/trainer_files.hpp"

#include <fmt/core.h>

#include <sstream>

#include "apps/cli/trainer_lines.hpp"
#include "source/container.hpp"
#include "source/file_io.hpp"
#include "source/text.hpp"
#include "system/terminal.hpp"

namespace simrun::apps {

TrainerFiles::TrainerFiles(const TrainerOptions& options, const Model& model, const Settings& settings)
    : live_(options.input == "-"), state_(model) {
    for (const WrittenName& input : model.net.operator_inputs) {
        inputs_.insert(model.vocabulary.symbols.text(input.name));
    }
    if (live_ && !model.net.has_frames()) {
        throw FileError("--input - needs a model with an OPERATOR or a WATCH");
    }
    if (live_ && settings.speed == 0) {
        throw FileError("--input - needs a speed above 0");
    }
    if (!live_ && !options.input.empty()) {
        std::istringstream lines(extract_text(read_file(options.input), model.environment.encoding));
        std::size_t number = 0;
        for (std::string line; std::getline(lines, line);) {
            add_scripted(fmt::format("{}:{}", options.input, ++number), line);
        }
    }
    for (const std::string& act : options.acts) {
        add_scripted("--act " + act, act);
    }
    // A front end follows these files while they grow, unless the run never waits.
    const auto manner = settings.speed == 0 ? AtomicFile::Manner::durable : AtomicFile::Manner::followed;
    state_.open(options.state, manner);
    if (!options.record.empty()) {
        record_.emplace(options.record, manner);
        record_->stream() << record_heading() << '\n';
    }
}

void TrainerFiles::add_scripted(const std::string& origin, std::string_view text) {
    try {
        if (std::optional<OperatorLine> line = read_operator_line(text, inputs_, true)) {
            scripted_.push_back(std::move(*line));
            ++waiting_;
        }
    } catch (const BadOperatorLine& mistake) {
        throw FileError(fmt::format("{}: {}", origin, mistake.what()));
    }
}

// One read for each frame, so that a flood of input cannot hold the run up.
void TrainerFiles::read_available() {
    constexpr std::size_t most_unread = 1 << 20;
    if (ended_) {
        return;
    }
    const std::optional<std::string> bytes = take_waiting_input();
    ended_ = !bytes;
    // A line that is this long will be refused anyway.
    unread_.resize(std::min(unread_.size(), most_unread));
    unread_ += bytes.value_or("\n");
}

std::vector<OperatorLine> TrainerFiles::live_lines(Run& run) {
    read_available();
    std::vector<OperatorLine> lines;
    std::size_t begin = 0;
    for (std::size_t end = unread_.find('\n'); end != std::string::npos; end = unread_.find('\n', begin = end + 1)) {
        try {
            if (auto line = read_operator_line(std::string_view(unread_).substr(begin, end - begin), inputs_, false)) {
                lines.push_back(std::move(*line));
                ++waiting_;
            }
        } catch (const BadOperatorLine& mistake) {
            complain_of_line(run, mistake.what());
        }
    }
    unread_.erase(0, begin);
    return lines;
}

void TrainerFiles::run_begins(Run& run) {
    if (record_) {
        record_->stream().flush();
    }
    state_.run_begins(run);
}

void TrainerFiles::applied(Run& run, const OperatorLine& line) {
    --waiting_;
    if (record_) {
        record_->stream() << write_operator_line(line, run.now()) << '\n' << std::flush;
    }
    state_.show_input(run, line);
}

void TrainerFiles::refused(Run& run, const std::string& reason) {
    --waiting_;
    complain_of_line(run, reason);
}

void TrainerFiles::complain_of_line(Run& run, const std::string& reason) {
    run.host.warn(fmt::format("an operator's line at time {} is ignored: {}", run.now(), reason), {});
    state_.show_error(run, reason);
}

void TrainerFiles::finish(Run& run) {
    if (waiting_ > 0) {
        run.host.warn(fmt::format("the run ended at time {}, before {} of the operator's lines {} applied", run.now(),
                                  waiting_, waiting_ == 1 ? "was" : "were"),
                      "give them earlier times, or make the run longer");
    }
    if (record_) {
        record_->commit();
    }
    state_.commit();
}

void TrainerFiles::roll_back() {
    if (record_) {
        record_->roll_back();
    }
    state_.roll_back();
}

}  // namespace simrun::apps
