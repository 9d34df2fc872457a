// The texts that a model was translated from: its file, each INCLUDE and each typed command.
#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "source/span.hpp"

namespace simrun::source {

struct Position {
    std::size_t line = 1;
    std::size_t column = 1;  // in characters
};

// Copies share their texts, so a view of a text stays valid while any copy lives.
class SourceMap {
public:
    FileId add(std::string name, std::string text, std::optional<Span> included_from = {});

    // An instance of a component is another id for the file that holds its body. So is each copy of a statement that a
    // range repeats. That has the name of the instance around it, which is empty at the top level.
    struct Instance {
        std::string name;
        Span statement;
        std::string copy = {};  // which one it is, as in "K=3"; empty for an instance
    };
    FileId add_instance(FileId file, Instance instance);
    // Null for an ordinary file.
    [[nodiscard]] const Instance* instance(FileId file) const;

    // The ids run from 0 up to this.
    [[nodiscard]] FileId size() const { return static_cast<FileId>(files_.size()); }
    [[nodiscard]] const std::string& name(FileId file) const;
    [[nodiscard]] std::string_view text(FileId file) const;
    [[nodiscard]] std::string_view text(Span span) const;
    [[nodiscard]] std::optional<Span> included_from(FileId file) const;
    [[nodiscard]] Position position(Span span) const;

    // The line on which `span` begins, without its line end.
    [[nodiscard]] Span first_line(Span span) const;

private:
    struct File;
    std::vector<std::shared_ptr<const File>> files_;
    std::vector<std::shared_ptr<const Instance>> instances_;  // by file, up to the last instance
};

}  // namespace simrun::source
