// The data streams, as procedures. They are the same streams that the blocks use.
#include <string>

#include "entities/run.hpp"
#include "library/families.hpp"
#include "library/procedure.hpp"

namespace simrun {
namespace {

Count open_stream(Run& run, Count stream, const std::string& file) {
    return static_cast<Count>(run.data_streams.open(entity_number(stream, "stream", "Open"), file));
}

Count close_stream(Run& run, Count stream) {
    return static_cast<Count>(run.data_streams.close(entity_number(stream, "stream", "Close")));
}

std::string read_line(Run& run, Count stream) {
    return run.data_streams.read(entity_number(stream, "stream", "Read")).value_or("");
}

Count write_line(Run& run, Count stream, const std::string& text) {
    return static_cast<Count>(run.data_streams.insert(entity_number(stream, "stream", "Write"), text));
}

Count seek_line(Run& run, Count stream, Count line) {
    return run.data_streams.seek(entity_number(stream, "stream", "Seek"), line);
}

}  // namespace

Library stream_procedures() {
    return {
        {"CLOSE", procedure<close_stream>({"stream"})},       {"OPEN", procedure<open_stream>({"stream", "file"})},
        {"READ", procedure<read_line>({"stream"})},           {"SEEK", procedure<seek_line>({"stream", "line"})},
        {"WRITE", procedure<write_line>({"stream", "text"})},
    };
}

}  // namespace simrun
