// Any text as a model: translated, checked, run within small limits, and reported. Its files are in memory.
#include <atomic>
#include <chrono>
#include <cstdlib>
#include <new>
#include <sstream>
#include <string>
#include <thread>

#include "analysis/checks/checks.hpp"
#include "apps/platform/encodings.hpp"
#include "apps/platform/memory_files.hpp"
#include "fuzz/messages.hpp"
#include "fuzz/target.hpp"
#include "output/text/text_report.hpp"
#include "session/session.hpp"
#include "source/file_text.hpp"
#include "stdlib-blocks/gpss_world.hpp"

namespace simrun::analysis {
namespace {

using namespace std::chrono_literals;

// While a model is tried the machine is small, so a huge matrix fails at once, as it does under `ulimit -v`.
bool& memory_is_short() {
    static bool is_short = false;
    return is_short;
}

// Many models run for ever, and rightly. This is the Ctrl-C that ends them, so one that times out has ignored it.
class Impatience {
public:
    const std::atomic<bool>* begin_run() {
        ticks_ = 0;
        interrupt_ = false;
        return &interrupt_;
    }

private:
    std::atomic<int> ticks_ = 0;
    std::atomic<bool> interrupt_ = false;
    std::jthread ticker_{[this](const std::stop_token& stop) {
        while (!stop.stop_requested()) {
            std::this_thread::sleep_for(10ms);
            interrupt_ = ++ticks_ > 2;
        }
    }};
};

class CheckedOutput final : public Output {
public:
    CheckedOutput() { style_.sections.insert(Section::matrices); }

    void print(std::string_view /*line*/) override {}
    void report(const Result& result) override {
        std::ostringstream text;
        write_text_report(text, result, {}, style_);
    }
    void diagnose(const Diagnostic& diagnostic, const SourceMap& sources) override {
        fuzz::check_message(diagnostic, sources);
    }
    [[nodiscard]] const std::set<Section>& sections() const override { return style_.sections; }

private:
    output::ReportStyle style_;
};

void try_model(const std::string& text) {
    static const Language language = stdlib::standard_language();
    static Impatience impatience;
    apps::MemoryFiles files;
    files.contents = {{"data.txt", "1\n2.5\nthree\n"}, {"part.gps", "Rate EQU 2\n"}, {"model.gps", text}};
    CheckedOutput output;

    const Program model = translate({&language, &files}, {"model.gps", text});
    const SourceMap& sources = model.vocabulary.sources;
    for (const Diagnostic& diagnostic : model.diagnostics) {
        output.diagnose(diagnostic, sources);
    }
    if (has_errors(model.diagnostics)) {
        return;
    }
    for (const Diagnostic& finding : check_model(model, model.diagnostics)) {
        output.diagnose(finding, sources);
    }
    Settings settings;
    settings.as_world = text.size() % 4 == 0;
    settings.max_instant = settings.max_net_instant = 2000;
    settings.max_transactions = 500;
    settings.interrupt = impatience.begin_run();
    Session session(model, settings, output);
    session.perform_all();
    session.close();
}

}  // namespace
}  // namespace simrun::analysis

void* operator new(std::size_t size) {
    constexpr std::size_t largest_allocation = 4 << 20;
    void* const memory = size > largest_allocation && simrun::analysis::memory_is_short() ? nullptr : std::malloc(size);
    return memory != nullptr ? memory : throw std::bad_alloc();
}

void* operator new(std::size_t size, const std::nothrow_t& /*tag*/) noexcept {
    return std::malloc(size);
}

void operator delete(void* memory) noexcept {
    std::free(memory);
}

void operator delete(void* memory, std::size_t /*size*/) noexcept {
    std::free(memory);
}

int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace simrun;
    using namespace simrun::analysis;
    memory_is_short() = true;
    try {
        try_model(extract_text(fuzz::as_text(data, size), "", apps::SystemEncodings()));
    } catch (const FileError&) {       // NOLINT(bugprone-empty-catch): the program reports it, and exits
    } catch (const std::bad_alloc&) {  // NOLINT(bugprone-empty-catch): the same
    }
    memory_is_short() = false;
    return 0;
}
