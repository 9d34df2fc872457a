// Parses a model's texts, and puts the statements of each INCLUDE in its place.
#pragma once

#include <cstddef>
#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "compiler/language.hpp"
#include "engine/graph/model.hpp"
#include "parser/parser.hpp"
#include "source/diagnostic.hpp"

namespace simrun::compiler {

// What the parser must know of the language.
SyntaxRules rules_of(const Environment& environment);

// What a translation has found at the path of each INCLUDE. Another of the same model must find the same.
using IncludedFiles = std::map<std::filesystem::path, std::optional<std::string>>;

class Reader {
public:
    // GPSS World allows a depth of 5.
    static constexpr std::size_t max_include_depth = 50;
    // A few files that each include the next one twice would otherwise multiply without end.
    static constexpr std::size_t max_includes = 10'000;
    static constexpr std::size_t max_included_bytes = std::size_t{64} << 20;

    Reader(const Environment& environment, SourceMap& sources, Diagnostics& diagnostics,
           std::shared_ptr<IncludedFiles> included = std::make_shared<IncludedFiles>());

    std::vector<ast::Item> read(std::string name, std::string text);
    std::optional<ast::Expression> read_expression(std::string name, std::string text);

private:
    void splice(FileId file, const std::filesystem::path& folder, std::vector<ast::Item>& items);
    void include(const ast::Statement& statement, const std::filesystem::path& folder, std::vector<ast::Item>& items);
    bool has_too_many_errors();
    const std::optional<std::string>& bytes_at(const std::filesystem::path& path);
    std::string load(const std::filesystem::path& path, const std::string& name);

    const Environment& environment_;
    SourceMap& sources_;
    Diagnostics& diagnostics_;
    SyntaxRules rules_;
    std::shared_ptr<IncludedFiles> included_;
    std::vector<std::filesystem::path> open_files_;
    std::set<const std::string_view*> installed_files_;
    std::size_t includes_ = 0;
    std::size_t included_bytes_ = 0;
    std::size_t counted_ = 0;  // the diagnostics that errors_ covers
    std::size_t errors_ = 0;
    bool exhausted_ = false;
};

}  // namespace simrun::compiler
