// Blocks that read and write data streams. Operand B is the stream, and C is where to go after an error.
#include <optional>
#include <string>
#include <utility>

#include "stdlib-blocks/blocks/common.hpp"
#include "stdlib-blocks/gpss_world.hpp"

namespace simrun::stdlib {
namespace {

class StreamBlock {
protected:
    explicit StreamBlock(Operands& operands)
        : stream_(operands.value('B'), {"the number of the data stream", 1}, 1), exit_(operands.exit('C')) {}

    void describe(Operands& operands, StreamUse::Action action, std::optional<std::string> file = {}) const {
        if (!operands.is_typed()) {
            const auto number = stream_.is_known() ? std::optional(static_cast<double>(stream_.known())) : std::nullopt;
            operands.outline().streams.push_back(
                {action, number, operands.location(), has_exit(), std::move(file), operands.span('A')});
        }
    }

    EntityNumber stream(Run& run) const { return static_cast<EntityNumber>(stream_(run)); }

    [[nodiscard]] bool has_exit() const { return exit_.is_given(); }

    void leave(Run& run, Transaction& active, bool succeeded) const {
        if (!succeeded) {
            exit_.send(run, active);
        }
    }

private:
    IntegerOperand stream_;
    Destination exit_;
};

class Open final : public PassingBlock<Open>, StreamBlock {
public:
    explicit Open(Operands& operands) : StreamBlock(operands), file_(operands.value('A')) {
        describe(operands, StreamUse::Action::open, file_.constant_text());
    }

    void act(Run& run, Transaction& active) const {
        const std::string file = file_.value(run).text();
        leave(run, active, run.data_streams.open(stream(run), file, has_exit()) == StreamError::none);
    }

private:
    Operand file_;
};

class Read final : public PassingBlock<Read>, StreamBlock {
public:
    explicit Read(Operands& operands) : StreamBlock(operands), parameter_(operands.parameter('A')) {}

    void act(Run& run, Transaction& active) const {
        const EntityNumber parameter = parameter_(run);
        const std::optional<std::string> line = run.data_streams.read(stream(run), run.world_faults);
        if (line) {
            active.parameters()[parameter] = Value::string(*line);
        }
        leave(run, active, line.has_value());
    }

private:
    Specifier parameter_;
};

class Write final : public PassingBlock<Write>, StreamBlock {
public:
    explicit Write(Operands& operands)
        : StreamBlock(operands), text_(operands.value('A')), inserts_(operands.keyword('D', {"ON", "OFF"}) != "OFF") {
        describe(operands, StreamUse::Action::write);
    }

    void act(Run& run, Transaction& active) const {
        const std::string text = text_.value(run).text();
        const EntityNumber number = stream(run);
        DataStreams& streams = run.data_streams;
        const StreamError error =
            inserts_ ? streams.insert(number, text, has_exit()) : streams.replace(number, text, has_exit());
        leave(run, active, error == StreamError::none);
    }

private:
    Operand text_;
    bool inserts_;
};

class Seek final : public PassingBlock<Seek>, StreamBlock {
public:
    explicit Seek(Operands& operands) : StreamBlock(operands), line_(operands.quantity('A')) {}

    void act(Run& run, Transaction& /*active*/) const {
        const Count line = line_.whole(run);
        run.data_streams.seek(stream(run), line);
    }

private:
    Operand line_;
};

class Close final : public PassingBlock<Close>, StreamBlock {
public:
    explicit Close(Operands& operands) : StreamBlock(operands), parameter_(operands.parameter('A')) {
        describe(operands, StreamUse::Action::close);
    }

    void act(Run& run, Transaction& active) const {
        const EntityNumber parameter = parameter_if_any(run, parameter_);
        const StreamError error = run.data_streams.close(stream(run), has_exit());
        if (parameter != 0) {
            run.subject().parameters()[parameter] = Value::integer(static_cast<int>(error));
        }
        leave(run, active, error == StreamError::none);
    }

private:
    Specifier parameter_;
};

Signature standalone(std::string verb, std::vector<std::string> operands) {
    return {.verb = std::move(verb), .operands = std::move(operands), .needs_transaction = false};
}

}  // namespace

void add_stream_blocks(Language& language) {
    language.add_block<Open>(standalone("OPEN", {"file", "[stream]", "[exit]"}));
    language.add_block<Read>({"READ", {"parameter", "[stream]", "[exit]"}});
    language.add_block<Write>(standalone("WRITE", {"text", "[stream]", "[exit]", "[ON|OFF]"}));
    language.add_block<Seek>(standalone("SEEK", {"line", "[stream]"}));
    language.add_block<Close>(standalone("CLOSE", {"[parameter]", "[stream]", "[exit]"}));
}

}  // namespace simrun::stdlib
