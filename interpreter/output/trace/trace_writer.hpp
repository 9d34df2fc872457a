// The forms that a trace can take.
#pragma once

#include <iosfwd>
#include <memory>
#include <string_view>

#include "engine/graph/model.hpp"
#include "engine/run.hpp"
#include "output/trace/chains.hpp"

namespace simrun::output {

class TraceWriter {
public:
    virtual ~TraceWriter() = default;

    // The transaction has entered its current block.
    virtual void move(Time now, const Transaction& transaction) = 0;
    virtual void net_move(Time now, const NetMove& move) = 0;
    // `phase` says at what point of the instant the chains were taken.
    virtual void chains(Time now, std::string_view phase, const Chains& chains) = 0;
};

// The model and the stream must outlive the writer.
std::unique_ptr<TraceWriter> make_text_trace(const Model& model, std::ostream& out, int decimals);
std::unique_ptr<TraceWriter> make_json_trace(const Model& model, std::ostream& out);

}  // namespace simrun::output
