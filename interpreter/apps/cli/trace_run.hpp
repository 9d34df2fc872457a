// The trace that the command line asks for, if any, from its options to its file.
#pragma once

#include <memory>
#include <optional>

#include "apps/cli/options.hpp"
#include "output/trace/tracer.hpp"
#include "session/session.hpp"
#include "source/file_io.hpp"

namespace simrun::apps {

class TraceRun {
public:
    // Throws BadRequest if the options do not fit the model, and FileError if the file cannot be made.
    TraceRun(const Model& model, const Options& options);

    void watch(Session& session);
    // Puts the file in place.
    void finish();

private:
    std::optional<AtomicFile> file_;
    std::unique_ptr<TraceWriter> writer_;
    std::optional<Tracer> tracer_;
};

}  // namespace simrun::apps
