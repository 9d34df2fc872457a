// The data streams, as procedures. They are the same streams that the blocks use.
#include <string>

#include "engine/run.hpp"
#include "stdlib-blocks/procedures/families.hpp"
#include "stdlib-blocks/procedures/procedure.hpp"

namespace simrun::stdlib {
namespace {

// Every use of a stream changes it, if only its position.
DataStreams& streams_of(Run& run) {
    run.check_changeable();
    return run.data_streams;
}

Count open_stream(Run& run, Count stream, const Text& file) {
    return static_cast<Count>(streams_of(run).open(entity_number(stream, "stream", "Open"), file.bytes()));
}

Count close_stream(Run& run, Count stream) {
    return static_cast<Count>(streams_of(run).close(entity_number(stream, "stream", "Close")));
}

std::string read_line(Run& run, Count stream) {
    return streams_of(run).read(entity_number(stream, "stream", "Read"), run.world_faults).value_or("");
}

Count write_line(Run& run, Count stream, const std::string& text) {
    return static_cast<Count>(streams_of(run).insert(entity_number(stream, "stream", "Write"), text));
}

Count seek_line(Run& run, Count stream, Count line) {
    return streams_of(run).seek(entity_number(stream, "stream", "Seek"), line);
}

}  // namespace

Library stream_procedures() {
    using enum LibraryProcedure::Effect;
    constexpr auto quantity = LibraryProcedure::Parameter::Type::quantity;
    const LibraryProcedure::Parameter stream("stream", quantity);
    return {
        {"CLOSE", procedure<close_stream>({stream})},
        {"OPEN", procedure<open_stream>({stream, {"file", quantity}}, opens_stream)},
        {"READ", procedure<read_line>({stream})},
        {"SEEK", procedure<seek_line>({stream, {"line", quantity}})},
        {"WRITE", procedure<write_line>({stream, {"text", quantity}}, writes_stream)},
    };
}

}  // namespace simrun::stdlib
