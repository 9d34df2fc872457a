// simrun as a library: run models, read their results, and add blocks. docs/library.md is the guide.
// This is the only installed header. Later releases may add to it, but will not break code that uses it.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#pragma GCC visibility push(default)
// The inline namespace keeps these names apart from the interpreter's own.
namespace simrun {
inline namespace v1 {

// ---- Results

// One part of a report, such as the queues. Its fields are those of the JSON format.
struct ReportSection {
    using Cell = std::variant<std::monostate, double, std::string>;

    std::vector<std::string> fields;
    std::vector<std::vector<Cell>> rows;
};

struct Report {
    double start_time = 0;
    double end_time = 0;
    std::map<std::string, ReportSection, std::less<>> sections;

    // As in number("queues", "Line", "average_time"). `name` is an entity's name or a block's label, in any letter
    // case. Throws std::out_of_range unless just one row has that name, and a number in that field.
    [[nodiscard]] double number(std::string_view section, std::string_view name, std::string_view field) const;
};

struct Message {
    enum class Kind { note, warning, error };

    Kind kind = Kind::error;
    std::string text;
    // Empty and 0 if the message is about no place in a model.
    std::string file = {};
    std::size_t line = 0;
    std::size_t column = 0;
    // As the program prints it, with the source line, a caret and the likely fix.
    std::string in_full = {};
};

struct Results {
    // The values are the program's exit codes.
    enum class Status { done = 0, translation_error = 1, bad_request = 2, stopped = 3, limit = 4, interrupted = 130 };

    Status status = Status::done;
    std::vector<Report> reports;       // in order; a run that stops still gives one
    std::vector<std::string> printed;  // the lines of SHOW and the like
    std::vector<Message> messages;
};

// Each does what the program's option of that name does.
struct RunOptions {
    std::vector<std::string> commands = {};  // "START 100"
    std::vector<std::string> set = {};       // "Tellers=3"
    std::uint64_t seed = 1;
    std::string encoding = {};
    // The run ends soon after this becomes true, as at Ctrl-C.
    const std::atomic<bool>* interrupt = nullptr;
    bool as_world = false;
};

// ---- Blocks of your own

struct BlockOperand {
    // A value is any expression. The other two name something that the block can read and write.
    enum class Kind { value, parameter, savevalue };

    std::string name;  // for messages
    Kind kind = Kind::value;
    bool optional = false;
};

// One transaction's entry into a block. Operands go by their letters, and have been evaluated once, from left to right.
// A misuse, such as reading a parameter that was never written, stops the run.
class Visit {
public:
    [[nodiscard]] virtual double now() const = 0;
    [[nodiscard]] virtual std::int64_t transaction() const = 0;

    [[nodiscard]] virtual bool given(char operand) const = 0;
    // The operand's value, or what its parameter or savevalue holds. An omitted operand reads as 0.
    [[nodiscard]] virtual double number(char operand) const = 0;
    [[nodiscard]] virtual std::string text(char operand) const = 0;

    // Writes to the operand's parameter or savevalue.
    virtual void set(char operand, double number) = 0;
    virtual void set(char operand, const std::string& text) = 0;

protected:
    ~Visit() = default;
};

// ---- Running

// The language, with any blocks that were added. Runs share nothing else, so threads may run models on one Simulator
// at once, while none adds a block.
class Simulator {
public:
    Simulator();
    Simulator(Simulator&& other) noexcept;
    Simulator& operator=(Simulator&& other) noexcept;
    ~Simulator();

    // A block that takes no time. A std::exception from `action` stops the run, with its what() as the cause.
    // Throws std::invalid_argument if `verb` is taken or is not a plain word, or if there are more operands than
    // letters.
    void add_block(std::string_view verb, std::vector<BlockOperand> operands, std::function<void(Visit&)> action);
    // A block that then holds the transaction, as ADVANCE does, for the time that `action` returns.
    void add_delay_block(std::string_view verb, std::vector<BlockOperand> operands,
                         std::function<double(Visit&)> action);

    // What is wrong with a model, its file or the options is in the results, and is not thrown.
    [[nodiscard]] Results run_file(const std::filesystem::path& file, const RunOptions& options = {}) const;
    // As if `text` were saved as `file`: messages use that name, and the model may read and write in that folder.
    [[nodiscard]] Results run_text(std::string_view text, const std::filesystem::path& file,
                                   const RunOptions& options = {}) const;

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

}  // namespace v1
}  // namespace simrun
#pragma GCC visibility pop
