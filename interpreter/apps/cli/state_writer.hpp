// What --state tells a trainer's front end, as JSON lines.
#pragma once

#include <optional>

#include "engine/graph/model.hpp"
#include "session/trainer.hpp"
#include "source/file_io.hpp"

namespace simrun::apps {

class StateWriter {
public:
    explicit StateWriter(const Model& model) : model_(model) {}

    // "-" is standard output. With no file, nothing is written.
    void open(const std::string& file, AtomicFile::Manner manner);

    void run_begins(const Run& run);
    void show_input(const Run& run, const OperatorLine& line);
    void show_error(const Run& run, const std::string& reason);
    void show_frame(const Run& run, const std::vector<Value>& gauges);
    void run_ends(const Run& run, OperatorPanel::Ending ending);
    void commit();
    void roll_back();

private:
    void publish(std::string_view type, const Run& run, const std::string& members);

    const Model& model_;
    std::optional<AtomicFile> file_;
    bool prints_ = false;
};

}  // namespace simrun::apps
