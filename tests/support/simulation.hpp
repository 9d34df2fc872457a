// A model that runs inside the test, through load() and Session. Its files are in memory, and no process is started.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <sstream>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "analysis/checks/checks.hpp"
#include "apps/options/advice.hpp"
#include "apps/options/options.hpp"
#include "apps/platform/memory_files.hpp"
#include "output/text/text_report.hpp"
#include "session/session.hpp"
#include "source/printable.hpp"
#include "stdlib-blocks/gpss_world.hpp"
#include "support/program.hpp"

namespace simrun::test {

using session::Status;

// The bytes of each file, by its path.
using Folder = std::map<std::string, std::string>;

class Simulation final : session::Output {
public:
    // Loads the file that `options` names.
    Simulation(Folder folder, apps::Options options) : options_(std::move(options)) {
        files_.contents = std::move(folder);
        const std::string text =
            source::extract_text(files_.contents.at(options_.model), options_.encoding, files_.encodings());
        static const compiler::Language language = stdlib::standard_language();
        model_ =
            session::load(apps::environment_of(options_, language, files_), apps::model_text_of(options_, text), *this);
    }
    explicit Simulation(const std::string& text, const engine::Settings& settings = {})
        : Simulation({{"model.gps", text}}, options_with(settings)) {}
    Simulation(const Simulation&) = delete;
    Simulation& operator=(const Simulation&) = delete;
    ~Simulation() override = default;

    [[nodiscard]] const compiler::Program& program() const { return model_; }
    [[nodiscard]] bool can_run() const { return !compiler::has_errors(model_.diagnostics); }

    // Throws if the model has an error.
    session::Session& session() {
        if (!can_run()) {
            throw std::runtime_error(err_);
        }
        session::Output& output = *this;
        return session_ ? *session_ : session_.emplace(model_, options_.settings, output);
    }

    // Does all that the options ask for. The status is the exit code that the simrun program would give.
    Outcome finish() {
        const apps::ExitCode code = perform();
        return {static_cast<int>(code), out_, err_};
    }

    [[nodiscard]] const std::string& out() const { return out_; }
    [[nodiscard]] const std::string& err() const { return err_; }
    [[nodiscard]] const std::vector<source::Code>& codes() const { return codes_; }
    [[nodiscard]] const Folder& folder() const { return files_.contents; }

private:
    static apps::Options options_with(const engine::Settings& settings) {
        apps::Options options;
        options.model = "model.gps";
        options.settings = settings;
        return options;
    }

    apps::ExitCode perform() {
        using enum apps::ExitCode;
        if (!can_run()) {
            return compiler::has_limit(model_.diagnostics) ? limit : translation_error;
        }
        if (options_.check_only) {
            for (const source::Diagnostic& finding : analysis::check_model(model_, model_.diagnostics)) {
                diagnose(finding, model_.vocabulary.sources);
            }
            return done;
        }
        if (model_.start_implied) {
            err_ += "the model has no START, so START 1 is run\n";
        }
        const Status status = session().perform_all();
        session().close();
        if (status == Status::done) {
            return files_.has_lost_data ? usage : done;
        }
        return status == Status::limit_reached ? limit : stopped;
    }

    void print(std::string_view line) override { out_ += source::with_escapes(line, source::Escapes::text) + '\n'; }
    void report(const session::Result& result) override {
        std::ostringstream text;
        const std::string name = options_.model.substr(0, options_.model.rfind('.'));
        output::write_text_report(text, result, {name, ++reports_, "00:00:00"}, options_.style);
        out_ += source::with_escapes(text.str(), source::Escapes::text);
    }
    void diagnose(const source::Diagnostic& diagnostic, const source::SourceMap& sources) override {
        err_ += source::render(diagnostic, sources);
        codes_.push_back(diagnostic.code);
    }
    [[nodiscard]] const std::set<session::Section>& sections() const override { return options_.style.sections; }

    apps::Options options_;
    apps::MemoryFiles files_;
    std::string out_;
    std::string err_;
    std::vector<source::Code> codes_;
    int reports_ = 0;
    compiler::Program model_;
    std::optional<session::Session> session_;
};

}  // namespace simrun::test
