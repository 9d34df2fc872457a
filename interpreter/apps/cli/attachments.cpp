#include "apps/cli/attachments.hpp"

#include <fmt/format.h>

#include <iostream>
#include <set>

#include "apps/cli/bounds.hpp"
#include "apps/platform/file_io.hpp"
#include "apps/platform/terminal.hpp"
#include "output/trace/block_names.hpp"
#include "output/trainer/operator_lines.hpp"
#include "output/trainer/state_lines.hpp"
#include "source/path.hpp"

namespace simrun::apps {

// ---- The warm-up

RunVariation::RunVariation(const Program& model, const StudyOptions& options, Settings& settings) {
    const Warmup chosen = plan_single_run(model, options, settings);
    warmup_ = chosen.time;
    if (options.chooses_warmup) {
        std::cerr << fmt::format("simrun: MSER chose a warm-up of {:g}\n", warmup_);
        if (!chosen.has_settled) {
            std::cerr << "simrun: warning: the pilot runs did not reach a steady state; make the run longer\n";
        }
    }
    period_ = Period(warmup_);
}

void RunVariation::finish(Session& session) const {
    if (const std::optional<std::string> shortfall = period_.shortfall(session.run())) {
        std::cerr << "simrun: warning: " << *shortfall << '\n';
    }
}

// ---- The trace

namespace {

// One block, or a range such as 7-9 or Pay-Leave.
void add_traced_blocks(const Program& model, std::string_view text, std::set<BlockNumber>& blocks) {
    const std::size_t dash = text.find('-');
    const BlockNumber first = block_named(model, text.substr(0, dash));
    const BlockNumber last = dash == std::string_view::npos ? first : block_named(model, text.substr(dash + 1));
    if (last < first) {
        throw BadRequest(fmt::format("the range of blocks runs backwards, from {} to {}", first, last));
    }
    for (BlockNumber block = first; block <= last; ++block) {
        blocks.insert(block);
    }
}

TraceFilter trace_filter_of(const Program& model, const TraceOptions& options) {
    TraceFilter filter{.moves = options.moves || !options.chains || !options.blocks.empty(),
                       .chains = options.chains,
                       .from = options.from.value_or(0),
                       .until = options.until.value_or(end_of_time),
                       .transactions = {options.transactions.begin(), options.transactions.end()}};
    const bool is_period = filter.from >= 0 && filter.from <= filter.until;  // false for a NaN too
    if (!is_period) {
        throw BadRequest("--trace-from must be 0 or more, and --trace-until must not be before it");
    }
    for (const std::string& text : options.blocks) {
        add_traced_blocks(model, text, filter.blocks);
    }
    return filter;
}

}  // namespace

TraceRun::TraceRun(const Program& model, const Options& options) {
    if (!options.trace.is_wanted()) {
        return;
    }
    TraceFilter filter = trace_filter_of(model, options.trace);
    if (!options.trace.file.empty()) {
        file_.emplace(path_of(options.trace.file));
    }
    std::ostream& out = file_ ? file_->stream() : std::cout;
    writer_ = options.trace.format == "jsonl" ? make_json_trace(model, out)
                                              : make_text_trace(model, out, options.style.decimals);
    tracer_.emplace(std::move(filter), *writer_, out);
}

void TraceRun::watch(Session& session) {
    if (tracer_) {
        session.observe(*tracer_);
    }
}

void TraceRun::finish() {
    if (file_) {
        file_->commit();
    } else if (tracer_ && !std::cout.flush()) {
        throw FileError("cannot write the trace");
    }
}

// ---- The operator's panel

TrainerFiles::TrainerFiles(const TrainerOptions& options, const Program& model, const Settings& settings)
    : OperatorDesk(model), model_(model), live_(options.input == "-"), prints_state_(options.state == "-") {
    if (live_ && !model.net.has_frames()) {
        throw FileError("--input - needs a model with an OPERATOR or a WATCH");
    }
    if (live_ && settings.speed == 0) {
        throw FileError("--input - needs a speed above 0");
    }
    if (!live_ && !options.input.empty()) {
        add_script(options.input, read_file(path_of(options.input)));
    }
    for (const std::string& act : options.acts) {
        add_scripted("--act " + act, act);
    }
    // A front end follows these files while they grow, unless the run never waits.
    const auto manner = settings.speed == 0 ? AtomicFile::Manner::durable : AtomicFile::Manner::followed;
    if (!options.state.empty() && !prints_state_) {
        state_.emplace(path_of(options.state), manner);
    }
    if (!options.record.empty()) {
        record_.emplace(path_of(options.record), manner);
        record_->stream() << record_heading() << '\n';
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
        read_live(run, std::string_view(unread_).substr(begin, end - begin), lines);
    }
    unread_.erase(0, begin);
    return lines;
}

void TrainerFiles::run_begins(Run& run) {
    if (record_) {
        record_->stream().flush();
    }
    write_state(start_line(model_, run));
}

void TrainerFiles::show_frame(Run& run, const std::vector<Value>& gauges) {
    if (state_ || prints_state_) {
        write_state(state_line(model_, run, gauges));
    }
}

void TrainerFiles::run_ends(Run& run, Ending ending) {
    write_state(end_line(run, ending == Ending::halt && stop_request().is_for_a_limit() ? Ending::limit : ending));
}

void TrainerFiles::write_state(const std::string& line) {
    if (state_) {
        state_->stream() << line << '\n' << std::flush;
    } else if (prints_state_ && !(std::cout << line << '\n' << std::flush)) {
        throw FileError("cannot write the state");
    }
}

void TrainerFiles::show_applied(Run& run, const OperatorLine& line) {
    if (record_) {
        record_->stream() << write_operator_line(line, run.now()) << '\n' << std::flush;
    }
    write_state(input_line(run, line));
}

void TrainerFiles::show_refusal(Run& run, const std::string& reason) {
    write_state(error_line(run, reason));
}

void TrainerFiles::finish(Run& run) {
    if (waiting() > 0) {
        run.host.warn(Code::operator_line_ignored,
                      fmt::format("the run ended at time {}, before {} of the operator's lines {} applied", run.now(),
                                  waiting(), waiting() == 1 ? "was" : "were"),
                      "give them earlier times, or make the run longer");
    }
    if (record_) {
        record_->commit();
    }
    if (state_) {
        state_->commit();
    }
}

void TrainerFiles::roll_back() {
    if (record_) {
        record_->roll_back();
    }
    if (state_) {
        state_->roll_back();
    }
}

}  // namespace simrun::apps
