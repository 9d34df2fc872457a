// What a running model can ask of the world outside it.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "engine/kernel/transaction.hpp"
#include "engine/kernel/world_faults.hpp"
#include "source/code.hpp"

namespace simrun::engine {

// Something that has happened in a net.
struct NetMove {
    enum class Kind { start, end, interrupt, token, event };

    Kind kind;
    const Entity& entity;  // the transition, the place that the token has come to, or the event
    Transaction* token;    // null for an event
};

struct FileText {
    std::string text;
    bool exists = true;
};

class Host {
public:
    virtual ~Host() = default;

    // Prints a line, in order with the reports.
    virtual void print(std::string_view line) = 0;
    // Warns about the current block or command, once however often it is repeated.
    virtual void warn(Code code, const std::string& message, const std::string& help) = 0;
    // The current block or command has met a case in which GPSS World is wrong.
    virtual void tell_of(const WorldFault& fault) = 0;

    // A traced transaction has entered its current block; or any has, while Run::watch_entries() is on.
    virtual void entered(const Transaction& transaction) = 0;
    // Only while Run::watch_entries() is on.
    virtual void net_moved(const NetMove& /*move*/) {}

    // An experiment queues its commands, and waits while they are performed. Within a VARIABLE or another
    // command it cannot wait, so there they are performed at once, with no pause.
    virtual void queue_command(const std::string& /*text*/) {}
    virtual void do_command(const std::string& text) = 0;
    [[noreturn]] virtual void exit() = 0;

    // Real time, counted from any fixed moment.
    virtual double wall_seconds() { return 0; }

    // Data files. A failure gives a warning, and nothing or false. A forbidden file is a run-time error.
    virtual std::optional<FileText> read_file(const std::string& name) = 0;
    virtual bool write_file(const std::string& name, std::string_view text) = 0;
    // Says now what write_file() would say of a file that it cannot write.
    virtual void check_writable(const std::string& /*name*/) {}
    // All the names of one file give the same text. So may names that differ only in letter case.
    virtual std::string identify_file(const std::string& name) { return name; }
    // The existing file that a misspelt name most likely means.
    virtual std::optional<std::string> closest_file(const std::string& /*name*/) { return std::nullopt; }
    // Something that the model wrote will never reach its file, so the program must not end as if all were well.
    virtual void note_lost_data() = 0;
};

}  // namespace simrun::engine
